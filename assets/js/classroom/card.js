// Where a room shows on the page: a bar that is always there, and below it the present round.

import { pageFields } from "../address.js";
import { byId, el, setText } from "../dom.js";

export const button = (label, onclick, attributes = {}) => el("button", { type: "button", onclick, ...attributes }, label);

/** A link to a scene, in this room or in none. It keeps a look that the present link asked for. */
export function sceneLink(query, room) {
  const page = Object.entries({ look: pageFields.get("look"), room }).filter(([, value]) => value);
  return `?${[query, String(new URLSearchParams(page))].filter(Boolean).join("&")}`;
}

export class RoomCard {
  round = el("section", { class: "round", "aria-label": "Put to the room", hidden: true });
  #problem = el("p", { class: "notice", role: "alert", hidden: true });

  constructor(bar) {
    this.bar = bar;
    const phone = matchMedia("(max-width: 700px)");
    const place = () => (phone.matches ? byId("stage") : byId("readouts").parentElement).prepend(bar, this.#problem, this.round);
    phone.addEventListener("change", place);
    place();
  }

  report(problem) {
    this.#problem.hidden = !problem;
    setText(this.#problem, problem ?? "");
  }

  /** Lay the page out for a round, or for none. If its end takes away what has the focus, `refuge` gets that. */
  stage(round, refuge) {
    const losesFocus = !round && !this.round.hidden && document.activeElement.closest(".round, .handle");
    this.round.hidden = !round;
    if (!round) this.round.replaceChildren();
    Object.assign(document.body.dataset, { round: round?.kind ?? "none", stage: round?.stage ?? "none" });
    if (losesFocus) refuge.focus({ preventScroll: true });
  }
}
