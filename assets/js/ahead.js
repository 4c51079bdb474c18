// Fetching frames before they are wanted: the scene with one setting at each of several values.

/** @import { Scene } from "./scene.js" */

import { sceneKey } from "./history.js";
import { unpack } from "./wire.js";

const BATCH = 16; // frames in a request, as many as app/protocol/ahead.py allows
const MOST_IN_FLIGHT = 3;

/** Whether the visitor has asked the browser to use little data. Only Chromium tells. */
export const savesData = () => Boolean(/** @type {any} */ (globalThis.navigator)?.connection?.saveData);

/** The same text for all the scenes that one slider leads to. @param {Wire.Fields} fields @param {string} name */
export const rangeKey = (fields, name) => sceneKey({ ...fields, [name]: "" });

export class Ahead {
  /** @type {{name: string, values: string[], toFinish: string[], key: string} | null} */
  #plan = null;
  /** Replies that are still wanted. @type {Set<object>} */
  #inFlight = new Set();

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
  }

  /**
   * @param {string} name
   * @param {string[]} values
   * @param {string[]} toFinish
   */
  plan(name, values, toFinish) {
    this.#plan = savesData() ? null : { name, values, toFinish, key: rangeKey(this.scene.fields, name) };
  }

  /** For when the frames that are on their way would be out of date. */
  discard() {
    this.#plan = null;
    this.#inFlight.clear();
  }

  send() {
    const [plan, { fields, channel }] = [this.#plan, this.scene];
    if (!plan || plan.key !== rangeKey(fields, plan.name)) return;
    const cached = (/** @type {string} */ value) => this.scene.cached({ ...fields, [plan.name]: value });
    while (plan.values.length && this.#inFlight.size < Math.min(channel.capacity, MOST_IN_FLIGHT)) {
      const values = plan.values.filter((value) => !cached(value));
      plan.values = values.splice(BATCH);
      if (values.length) this.#ask(plan.name, values);
    }
    if (this.#inFlight.size) return;
    const values = plan.toFinish.filter((value) => cached(value)?.unfinished);
    plan.toFinish = values.splice(BATCH);
    if (values.length) this.#ask(plan.name, values, true);
  }

  /**
   * @param {string} name
   * @param {string[]} values
   * @param {true} [finished]
   */
  async #ask(name, values, finished) {
    const [plan, { fields }, reply] = [this.#plan, this.scene, this.scene.ask("ahead", { name, values, finished })];
    this.#inFlight.add(reply);
    const { parts = [], interrupted } = await reply;
    if (!this.#inFlight.delete(reply)) return;
    if (interrupted) plan?.toFinish.unshift(...values); // the next reply of any kind sends them again
    else if (parts.length < values.length && this.#plan === plan) this.#plan = null; // Python has better things to do
    parts.forEach((part, i) => this.scene.offer({ ...fields, [name]: values[i] }, unpack(part)));
  }
}
