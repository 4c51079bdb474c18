// A student's page shows the presenter's frames, until the student touches a control.

import { sceneLink } from "./card.js";
import { keepAsking } from "./requests.js";

const PRESENTERS_HEAD_START_MS = 1500; // on slow layers, which then come with the next frame

/** Emits "change". The choice lasts as long as the tab, through reloads and other labs. */
export class Following extends EventTarget {
  #asking = false;
  paused = false; // while something else has the plot

  constructor(scene, channel, room, report) {
    super();
    Object.assign(this, { scene, channel, room, report });
    this.key = `boundarylab-own-way-${room}`;
    this.on = !remembered("sessionStorage", this.key);
    scene.addEventListener("user", () => this.paused || this.set(false));
    document.addEventListener("click", ({ target }) => target.closest("a[href*='room=']") && this.set(false));
    this.#keepUp();
  }

  set(on) {
    if (on === this.on) return;
    this.on = on;
    remembered("sessionStorage", this.key, on ? "" : "yes");
    this.dispatchEvent(new Event("change"));
    this.catchUp();
  }

  catchUp() {
    if (!this.on) return;
    this.channel.ask("room.follow", { now: true }).then((frame) => this.#show(frame));
    this.#keepUp();
  }

  /** A whole class asking for the slow layers of each passing frame would only hold up the presenter's. */
  answer(kind, body) {
    if (kind !== "frame" || !body.finished || !this.on) return undefined;
    const { frame } = this.scene;
    const waited = new Promise((resolve) => setTimeout(resolve, PRESENTERS_HEAD_START_MS));
    return waited.then(() => (this.scene.frame === frame ? this.channel.askServer(kind, body) : frame));
  }

  async #keepUp() {
    if (this.#asking) return;
    this.#asking = true;
    await keepAsking(this.channel, "room.follow", {}, (frame) => this.#show(frame), () => this.on && !this.leaving);
    this.#asking = false;
  }

  #show(frame) {
    if (frame.error) return this.report(frame.error);
    if (!this.on || this.paused || this.leaving || !frame.query) return;
    if (new URLSearchParams(frame.query).get("lab") !== this.scene.lab) {
      this.leaving = true;
      return location.replace(sceneLink(frame.query, this.room));
    }
    this.scene.keep(frame.fields, frame);
    this.scene.replace(frame.fields, { byUser: false });
  }
}

/** Read a stored text, after storing `value` if there is one. A browser may refuse storage altogether. */
export function remembered(storage, key, value) {
  try {
    if (value !== undefined) window[storage].setItem(key, value);
    return window[storage].getItem(key);
  } catch {
    return value;
  }
}
