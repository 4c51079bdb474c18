// The current settings, and fetching their frame: as many requests in flight as the channel takes, then the newest settings.

/** @import { Channel } from "./channel.js" */
/** @import { Gesture } from "./history.js" */

import { Ahead } from "./ahead.js";
import { Emitter } from "./emitter.js";
import { History, sceneKey } from "./history.js";

const CACHED_FRAMES = 400;
const REST_MS = 60; // from the last change until slow layers are asked for
const BY_OTHERS = {}; // the gesture of a presenter, or of a notebook's Python

/**
 * "settings" comes when the fields change, and "user" before that if the user changed them. "lab" comes with another lab.
 * @extends {Emitter<{lab: void, settings: void, user: void, frame: Wire.Frame, failure: string}>}
 */
export class Scene extends Emitter {
  /** @type {Wire.Fields} */
  fields = {};
  /** @type {Wire.Frame | null} */
  frame = null;
  /** Sent with every request, and part of no link. @type {Record<string, string>} */
  credentials = {};
  /** The settings that now show data which nobody else can see. Reset keeps them. @type {Wire.Fields} */
  privateFields = {};
  /** The value that a dragged slider takes. An export that is still starting keeps to those with a prepared frame. */
  nearestAvailable = (/** @type {string} */ _name, /** @type {string} */ text) => text;
  history = new History();
  /** @type {Map<string, Wire.Frame>} */
  #cache = new Map();
  /** Actions not yet answered, and any Undo that came after one. Those in flight come first. @type {(Edit | "undo" | "redo")[]} */
  #queue = [];
  #ahead = new Ahead(this);
  #inFlight = 0;
  /** @type {Promise<unknown>} */
  #lastEdit = Promise.resolve();
  #version = 0; // counts changes, so that a late reply never replaces a newer picture
  #askedVersion = -1;
  #shownVersion = -1;
  #changedAt = 0;
  #restTimer = 0;
  #cacheVersion = 0; // counts refreshes, so that a frame asked for before one is not cached
  #labVersion = 0; // the first that belongs to this lab
  #inThisLab = new AbortController();

  /**
   * @param {Channel} channel
   * @param {Wire.LabSpec} spec
   */
  constructor(channel, spec) {
    super();
    this.channel = channel;
    this.spec = spec;
    this.defaults = defaultsOf(spec);
  }

  get lab() {
    return this.spec.lab;
  }

  /** Options for `on`, with which a listener ends when another lab is opened. */
  get whileInLab() {
    return { signal: this.#inThisLab.signal };
  }

  /**
   * Go to a scene of any lab, which is not the user's doing. The last picture stays on the page until there is a new one.
   * @param {Wire.LabSpec} spec
   * @param {Wire.Fields} fields
   */
  open(spec, fields) {
    if (spec.lab !== this.lab) {
      this.#inThisLab.abort();
      this.#inThisLab = new AbortController();
      this.#labVersion = this.#version + 1;
      this.#ahead.discard();
      Object.assign(this, { spec, defaults: defaultsOf(spec), fields: {}, frame: null, privateFields: {}, history: new History() });
      this.emit("lab");
    }
    this.replace(fields, { byUser: false });
  }

  /** Whether the frame is that of the current settings. */
  get isCurrent() {
    return this.#shownVersion === this.#version && !this.#queue.length;
  }

  /** Whether it is complete, too. */
  get atRest() {
    return this.isCurrent && !this.frame?.unfinished && !this.frame?.awaits;
  }

  /** @param {string} name */
  value(name) {
    return this.fields[name] ?? this.defaults.get(name) ?? "";
  }

  /**
   * @param {Wire.Fields} changes
   * @param {Gesture} gesture
   */
  set(changes, gesture = {}) {
    this.emit("user");
    const moved = (/** @type {string} */ name) => name in changes && changes[name] !== this.value(name);
    const emptied = this.spec.controls.filter((control) => "follows" in control && control.follows?.some(moved)).map(({ name }) => [name, ""]);
    this.#change({ ...this.fields, ...Object.fromEntries(emptied), ...changes }, gesture);
  }

  /**
   * Go to a whole other scene. If that is not the user's doing, Undo still brings back what the user had made.
   * @param {Wire.Fields} fields
   */
  replace(fields, { byUser = true } = {}) {
    if (byUser) this.emit("user");
    this.#queue = [];
    this.#change(fields, byUser ? {} : this.history.can("undo") ? BY_OTHERS : null);
  }

  /**
   * Something done on a plot. Of the moves in one gesture that are waiting, only the last is sent.
   * @param {Wire.Action} action
   * @param {Gesture} gesture
   */
  act(action, gesture = {}) {
    this.emit("user");
    const last = this.#queue.at(-1);
    if (typeof last === "object" && last.gesture === gesture && !last.sent) this.#queue.pop();
    this.#queue.push({ action, gesture });
    this.#changedAt = performance.now();
    this.#fetch();
  }

  /** @param {"undo" | "redo"} direction */
  travel(direction) {
    if (this.#queue.length) this.#queue.push(direction);
    else this.#travel(direction);
  }

  /**
   * Fetch the frames for these values of a setting, the likeliest first, in place of any that were expected before.
   * @param {string} name
   * @param {string[]} values
   * @param {string[]} toFinish Those whose slow layers are to follow, in that order.
   */
  expect(name, values, toFinish = []) {
    this.#ahead.plan(name, values, toFinish);
    this.#fetch();
  }

  /**
   * Fetch the whole frame of a scene that comes later, in any lab. It would cancel slow layers, so call it at rest.
   * @param {string} lab
   * @param {Wire.Fields} fields Only those that differ from their defaults.
   */
  async prepare(lab, fields) {
    if (this.cached(fields, lab)?.unfinished === false) return;
    const frame = await this.#askFrame(fields, true, lab);
    if (frame.error === undefined && !frame.unfinished) this.keep(frame.fields, frame, lab);
  }

  /** @param {Wire.Fields} fields */
  cached(fields, lab = this.lab) {
    return this.#cache.get(this.#cacheKey(fields, lab));
  }

  /**
   * @param {Wire.Fields} fields
   * @param {string} lab
   */
  #cacheKey(fields, lab) {
    return lab + sceneKey(lab === this.lab ? this.#sparse(fields) : fields);
  }

  /**
   * Take a frame that came unasked, unless a better one is known. It is shown if it is the one that is awaited.
   * @param {Wire.Fields} fields
   * @param {Wire.Frame} frame
   */
  offer(fields, frame) {
    if (this.cached(fields)?.unfinished !== false) this.keep(fields, frame);
    queueMicrotask(() => this.#fetch());
  }

  /**
   * Put a frame in the cache.
   * @param {Wire.Fields} fields
   * @param {Wire.Frame} frame
   */
  keep(fields, frame, lab = this.lab) {
    if (frame.awaits) return;
    this.#cache.set(this.#cacheKey(fields, lab), frame);
    const [oldest] = this.#cache.keys();
    if (this.#cache.size > CACHED_FRAMES) this.#cache.delete(oldest);
  }

  /** For when the same settings would now give another frame. */
  refresh() {
    this.#cache.clear();
    this.#cacheVersion++;
    this.#ahead.discard();
    this.#change(this.fields);
  }

  /**
   * @template {Wire.Kind} K
   * @param {K} kind
   */
  ask(kind, body = {}) {
    return this.channel.ask(kind, { lab: this.lab, fields: this.fields, ...this.credentials, ...body });
  }

  /** @param {Record<string, string | undefined>} fields */
  #sparse(fields) {
    const differing = Object.entries(fields).filter(([name, text]) => text !== undefined && text !== this.defaults.get(name));
    return /** @type {Wire.Fields} */ (Object.fromEntries(differing));
  }

  /** @param {"undo" | "redo"} direction */
  #travel(direction) {
    const fields = this.history.step(direction, this.fields);
    if (fields) this.emit("user");
    this.#change(fields ?? this.fields);
  }

  /**
   * @param {Record<string, string | undefined>} fields
   * @param {Gesture | null} gesture Without one, the change is no step of the history.
   */
  #setFields(fields, gesture) {
    const left = this.fields;
    this.fields = this.#sparse(fields);
    if (gesture && sceneKey(left) !== sceneKey(this.fields)) this.history.record(left, gesture);
    this.emit("settings");
  }

  /**
   * @param {Wire.Fields} fields
   * @param {Gesture | null} gesture
   */
  #change(fields, gesture = null) {
    this.#version++;
    this.#changedAt = performance.now();
    clearTimeout(this.#restTimer);
    this.#setFields(fields, gesture);
    const cached = this.cached(this.fields);
    if (cached) this.#show(cached, this.fields, this.#version);
    else this.#fetch();
  }

  /** Do whatever can be done now. It is called again after each reply. */
  #fetch() {
    const [first] = this.#queue;
    const hasRoom = this.#inFlight < this.channel.capacity;
    if (typeof first === "string") {
      this.#queue.shift();
      this.#travel(first);
      this.#fetch();
    } else if (first) {
      // Each move of a gesture says where to, so it need not wait for the one before. Any other action must.
      const next = this.#queue.find((edit) => typeof edit === "string" || !edit.sent);
      if (hasRoom && typeof next === "object" && next.gesture === first.gesture) this.#inTurn(this.#send(next));
    } else if (this.#shownVersion < this.#version) {
      const cached = this.cached(this.fields);
      if (cached) this.#show(cached, this.fields, this.#version);
      else if (hasRoom && this.#askedVersion < this.#version) this.#inTurn(this.#request());
    }
    if (this.#inFlight < this.channel.capacity) this.#ahead.send();
  }

  /** @param {Promise<void>} request */
  async #inTurn(request) {
    this.#inFlight++;
    await request;
    this.#inFlight--;
    this.#fetch();
  }

  async #request() {
    const [{ fields }, version] = [this, (this.#askedVersion = this.#version)];
    const frame = await this.#askFrame(fields);
    if (version > this.#shownVersion) this.#show(frame, fields, version);
  }

  /**
   * @param {Wire.Fields} fields
   * @param {true} [finished]
   */
  async #askFrame(fields, finished, lab = this.lab) {
    const cacheVersion = this.#cacheVersion;
    const frame = await this.ask("frame", { lab, fields, finished });
    if (frame.error === undefined && !(finished && frame.unfinished) && cacheVersion === this.#cacheVersion) this.keep(fields, frame, lab);
    return frame;
  }

  /** @param {Edit} edit */
  async #send(edit) {
    const [earlier, version] = [this.#lastEdit, ++this.#version];
    const sent = (edit.sent = { fields: this.fields });
    const reply = this.ask("frame", { action: edit.action });
    await (this.#lastEdit = earlier.then(() => reply)); // replies are taken in order
    const frame = await reply;
    if (this.#queue[0] !== edit) return; // the scene was replaced meanwhile
    this.#queue.shift();
    const amended = frame.error === undefined ? this.#adopt(sent.fields, frame.fields, edit.gesture) : {};
    // The moves still in flight must not mistake this for a change by the user.
    for (const later of this.#queue) if (typeof later === "object" && later.sent) later.sent.fields = this.#sparse({ ...later.sent.fields, ...amended });
    if (version < this.#shownVersion) this.#version++; // a slider's cached picture came first, and lacks this edit
    else this.#show(frame, frame.fields ?? sent.fields, version);
  }

  /**
   * @param {Wire.Reply<"frame">} reply
   * @param {Wire.Fields} asked
   * @param {number} version
   */
  #show(reply, asked, version) {
    if (version < this.#shownVersion || version < this.#labVersion) return;
    this.#shownVersion = version;
    if (reply.error !== undefined) return this.emit("failure", reply.error);
    this.#adopt(asked, reply.fields, null);
    if (isPending(reply) && this.frame) {
      const { plots, layout, readouts, notices, numbers, unused } = this.frame;
      this.frame = { ...reply, plots, layout, readouts, notices, numbers, unused, pending: true };
    } else {
      this.frame = reply;
    }
    this.emit("frame", this.frame);
    clearTimeout(this.#restTimer);
    if (reply.unfinished) this.#restTimer = setTimeout(() => this.#finish(version, reply.problems), this.#changedAt + REST_MS - performance.now());
  }

  /**
   * Take over what the lab made of the fields, except where the user has changed them since. Returns the changes.
   * @param {Wire.Fields} asked
   * @param {Wire.Fields} answered
   * @param {Gesture | null} gesture
   */
  #adopt(asked, answered, gesture) {
    const names = Object.keys({ ...asked, ...answered });
    const amended = names.filter((name) => asked[name] !== answered[name] && asked[name] === this.fields[name]);
    const changes = Object.fromEntries(amended.map((name) => [name, answered[name]]));
    if (amended.length) this.#setFields({ ...this.fields, ...changes }, gesture);
    return changes;
  }

  /**
   * @param {number} version
   * @param {string[]} problems Those of the fields as they were first asked for.
   */
  async #finish(version, problems) {
    if (version !== this.#version) return;
    const [{ fields }, cached] = [this, this.cached(this.fields)];
    /** @type {Wire.Reply<"frame">} */
    const frame = cached?.unfinished === false ? cached : await this.#askFrame(fields, true);
    if (version === this.#version) this.#show(frame.error === undefined ? { ...frame, problems } : frame, fields, version);
    this.#fetch();
  }
}

/** @typedef {{action: Wire.Action, gesture: Gesture, sent?: {fields: Wire.Fields}}} Edit */

/** @param {Wire.LabSpec} spec */
const defaultsOf = ({ controls }) => new Map(controls.map(({ name, default: text }) => [name, text]));

/** Whether the frame has no picture yet, so that the last one should stay. @param {Wire.Frame} frame */
const isPending = ({ plots, awaits, unfinished }) => Boolean(awaits) || (unfinished && !plots.length);

/**
 * Put the previous parts, marked stale, in the place of any that are still awaited.
 * @template {Wire.Mark | Wire.Result} Part
 * @param {(Part | Wire.Awaited)[]} parts
 * @param {Part[]} previous
 * @returns {Part[]}
 */
export function withStale(parts, previous) {
  return parts.flatMap((part) =>
    part.kind === "awaited" ? previous.filter(({ group }) => group === part.group).map((earlier) => ({ ...earlier, stale: true })) : part,
  );
}
