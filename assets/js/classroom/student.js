// A student's side of a room: following, voting and drawing.

import { changed, el, setText } from "../dom.js";
import { Board } from "./board.js";
import { button } from "./card.js";
import { Following, remembered } from "./following.js";
import { markChoice, questionView } from "./question.js";
import { keepAsking, newestOnly } from "./requests.js";

const LINE_RESTS_MS = 250; // before it is sent

/** A random name, which is all that ties a vote to this browser. Plain http has no crypto.randomUUID. */
function browserName() {
  const key = "boundarylab-browser";
  const random = () => [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return remembered("localStorage", key) || remembered("localStorage", key, random());
}

/** Returns its line of status, which can take the focus. */
function showBar(bar, room, following) {
  const status = el("span", { role: "status", tabindex: -1 });
  const comeBack = () => {
    following.set(true);
    status.focus({ preventScroll: true });
  };
  const back = button("Back to the presenter", comeBack, { class: "primary" });
  const show = () => {
    setText(status, following.on ? "Following the presenter" : "On your own");
    back.hidden = following.on;
    bar.classList.toggle("following", following.on);
  };
  following.addEventListener("change", show);
  bar.append(el("p", {}, el("b", {}, `Room ${room}`), " ", status), back);
  show();
  return status;
}

function drawingView({ stage, errors }) {
  const own = errors && `Your line's error is ${errors[0]} on these points${errors[1] ? ` and ${errors[1]} on new ones` : ""}.`;
  const text = stage === "revealed" ? own || "Here are the class's lines." : "Move the two points until the line parts the classes as well as it can.";
  return el("div", {}, el("h2", { tabindex: -1 }, "Draw the boundary"), el("p", {}, text));
}

function receiptFor({ kind, stage }, answered) {
  const thing = kind === "drawing" ? "line" : "answer";
  if (stage === "open") return answered ? `Your ${thing} is in. You can still change it.` : `Your ${thing} is anonymous.`;
  return stage === "closed" ? `Voting has closed.${answered ? ` Your ${thing} is in.` : ""}` : "";
}

export function attend({ scene, channel, card, room }) {
  const browser = browserName();
  const report = (problem) => card.report(problem);
  const following = new Following(scene, channel, room, report);
  const receipt = el("p", { class: "receipt", role: "status" });
  let round = null;
  let unconfirmed = null; // the answer that is on its way
  let resting;

  const showAnswer = () => {
    markChoice(card.round, unconfirmed?.answer ?? round.own);
    setText(receipt, unconfirmed ? "Sending…" : receiptFor(round, round.own !== null));
  };
  const send = newestOnly(channel, "room.vote", ({ error }, sent) => {
    if (sent.round !== round?.number) return;
    if (sent === unconfirmed) unconfirmed = null;
    if (!error && round.stage === "open") round.own = sent.answer;
    report(error);
    showAnswer();
  });
  const vote = (answer, delay = 0) => {
    unconfirmed = { browser, round: round.number, answer };
    clearTimeout(resting);
    resting = setTimeout(send, delay, unconfirmed);
    showAnswer();
  };
  const board = new Board(scene, channel, report, (line) => vote(line, LINE_RESTS_MS));
  channel.standIn = (kind, body) => board.answer(kind, body) ?? following.answer(kind, body);

  const status = showBar(card.bar, room, following);
  keepAsking(channel, "room.watch", { browser }, (state) => {
    report(state.error);
    if (state.error) return;
    const [isNew, wasDrawing] = [state.round && state.round.number !== round?.number, board.active];
    round = state.round;
    card.stage(round, status);
    board.show(round);
    following.paused = board.active;
    if (wasDrawing && !board.active) following.catchUp();
    if (!round) return;
    if (isNew) unconfirmed = null;
    if (changed(card, [round.number, round.stage])) {
      card.round.replaceChildren(round.kind === "drawing" ? drawingView(round) : questionView(round, scene, vote), receipt);
      card.round.querySelector("h2").focus({ preventScroll: true });
      scrollTo(0, 0);
    }
    showAnswer();
  });
}
