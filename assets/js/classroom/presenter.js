// The presenter's side of a room. It is projected, so it shows nothing that the students may not see.

import { changed, el, setText } from "../dom.js";
import { Board } from "./board.js";
import { button, sceneLink } from "./card.js";
import { invitation, questionChooser } from "./dialogs.js";
import { questionView } from "./question.js";
import { keepAsking, newestOnly } from "./requests.js";

const JUST_OPENED = "#invite";

export function offerRoom(scene) {
  const offer = button("Open a room", async () => {
    offer.disabled = true;
    const { code, error } = await scene.ask("room.open");
    offer.disabled = false;
    if (error) scene.dispatchEvent(new CustomEvent("failure", { detail: error }));
    else location.assign(sceneLink(scene.frame.query, code) + JUST_OPENED);
  }, { class: "primary" });
  return offer;
}

/** The next steps of a round. The first is the usual one. */
function stepsOf(round, moveOn, scene, room) {
  const step = (label, stage) => [label, () => moveOn(stage)];
  const showScene = async () => {
    if (round.kind === "drawing") await moveOn("finished");
    if (round.lab === scene.lab) scene.replace(round.fields);
    else location.assign(sceneLink(new URLSearchParams({ lab: round.lab, ...round.fields }), room));
  };
  const steps = {
    open: [step("Reveal", "revealed"), step("Close voting", "closed"), step("Cancel", "finished")],
    closed: [step("Reveal", "revealed"), step("Reopen", "open"), step("Cancel", "finished")],
    revealed: [round.fields && [round.kind === "drawing" ? "Explore this sample" : "Show the scene", showScene], step("Done", "finished")],
  }[round.stage];
  return steps.filter(Boolean).map(([label, action], position) => button(label, action, { class: position ? null : "primary" }));
}

function drawingView({ stage }) {
  const task = "Here is a sample without its fits. On your phone, place the line that parts the classes best.";
  return el("div", {}, el("h2", {}, "Draw the boundary"), stage !== "revealed" && el("p", {}, task));
}

function shareScene(scene, channel, board, report) {
  const send = newestOnly(channel, "room.present", ({ error }) => error && report(error));
  const share = () => scene.frame && !board.active && !document.hidden && send({ lab: scene.lab, fields: scene.frame.fields });
  scene.addEventListener("frame", share);
  channel.addEventListener("open", share);
  document.addEventListener("visibilitychange", share); // of several tabs, the one in view presents
  share();
}

export function present({ scene, channel, card, room, home, results }) {
  let lasting = ""; // a problem of the room's own, such as a full disk
  const report = (problem) => card.report(problem || lasting);
  const command = async (kind, body) => report((await scene.ask(kind, body)).error);
  const board = new Board(scene, channel, report);
  channel.standIn = (kind, body) => board.answer(kind, body);
  shareScene(scene, channel, board, report);

  const invite = invitation(channel, home, room);
  const choose = questionChooser((exercise) => command("room.ask", { exercise }));
  const [joined, answers] = [el("b"), el("p", { class: "answers", role: "status" })];
  const leave = el("a", { href: "?", onclick: () => (leave.href = sceneLink(scene.frame.query)) }, "Leave");
  const rounds = el("div", { class: "steps" }, choose && button("Ask a question", choose), button("Draw the boundary", () => command("room.draw")));
  document.body.classList.add("presenting");
  card.bar.append(
    el("p", {}, el("b", { class: "code" }, room), el("span", {}, joined, " joined")),
    button("QR code", invite.open),
    rounds,
    el("p", { class: "links" }, el("a", { href: `${results}?room=${room}`, download: true }, "Results (CSV)"), leave),
  );
  if (location.hash === JUST_OPENED) {
    history.replaceState(history.state, "", location.search);
    invite.open();
  }

  keepAsking(channel, "room.watch", {}, (state) => {
    const { round } = state;
    lasting = state.error ?? state.problem;
    if (changed(joined, lasting)) report();
    if (state.error) return;
    setText(joined, String(state.joined));
    invite.count(state.joined);
    setText(answers, `${state.answers} ${state.answers === 1 ? "answer" : "answers"}${round?.stage === "closed" ? ", closed" : ""}`);
    if (!changed(card, [round?.number, round?.stage])) return;
    card.stage(round, rounds.firstChild);
    board.show(round);
    if (!round) return;
    const moveOn = (stage) => command("room.move_on", { round: round.number, stage });
    const steps = el("div", { class: "steps" }, answers, stepsOf(round, moveOn, scene, room));
    card.round.replaceChildren(round.kind === "drawing" ? drawingView(round) : questionView(round, scene), steps);
    steps.querySelector("button").focus({ preventScroll: true });
    scrollTo(0, 0);
  });
}
