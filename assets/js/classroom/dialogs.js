// The presenter's two dialogs: the invitation that fills the screen, and the list of questions.

import { el, setText } from "../dom.js";
import { button } from "./card.js";

export function invitation(channel, home, room) {
  const link = `${home}?room=${room}`;
  const qr = el("img", { alt: `QR code for ${link}` });
  const joined = el("b");
  const typed = home.replace(/^http:\/\//, "").replace(/^([^/]*)\/app$/, "$1"); // the root leads to the app
  const dialog = el(
    "dialog",
    { class: "invitation", "aria-label": "Join the room" },
    qr,
    el(
      "div",
      {},
      el("p", {}, "Scan the code, or go to"),
      el("p", { class: "address", style: `--letters: ${typed.length}` }, typed),
      el("p", {}, "and join room"),
      el("p", { class: "code" }, room),
      el("p", { role: "status" }, joined, " joined"),
      button("Back to the lab", () => dialog.close(), { class: "primary" }),
    ),
  );
  document.body.append(dialog);
  channel.ask("room.qr").then(({ svg }) => svg && (qr.src = `data:image/svg+xml,${encodeURIComponent(svg)}`));
  return { open: () => dialog.showModal(), count: (count) => setText(joined, String(count)) };
}

/** A function that offers the lesson's predictions and quiz questions, or null if it has none. */
export function questionChooser(ask) {
  const exercises = [...document.querySelectorAll(".exercise:has(.option)")];
  if (!exercises.length) return null;
  const entry = (exercise) => {
    const title = [...exercise.querySelector("h3").cloneNode(true).childNodes];
    const kind = el("small", {}, exercise.matches(".try") ? "Prediction" : "Quiz");
    const choose = () => {
      dialog.close();
      ask(Number(exercise.id.replace("exercise-", "")));
    };
    return el("li", {}, button([kind, el("span", {}, title)], choose));
  };
  const list = el("ul");
  const heading = el("h2", { id: "chooser-title" }, "Ask the room");
  const dialog = el("dialog", { class: "chooser", "aria-labelledby": heading.id }, heading, list, button("Cancel", () => dialog.close()));
  document.body.append(dialog);
  return () => {
    list.replaceChildren(...exercises.map(entry)); // by now their formulas are typeset
    dialog.showModal();
  };
}
