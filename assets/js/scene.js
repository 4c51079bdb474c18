// The current settings, and fetching their frame: one request in flight, and then always the newest settings.

const FRAMES_KEPT = 400;
const REST_MS = 60; // before slow layers are asked for

/** Emits "settings" when the fields change, "user" when the user changed them, "frame" and "failure". */
export class Scene extends EventTarget {
  fields = {}; // as in a link: text, and only what differs from the default
  frame = null;
  credentials = {}; // sent with every request, and part of no link
  #kept = new Map();
  #actions = [];
  #ahead = [];
  #busy = false;
  #turn = 0; // counts changes, so that a late reply never replaces a newer picture
  #shownTurn = -1;
  #resting = null;
  #era = 0; // counts refreshes, so that a frame asked for before one is not kept

  constructor(channel, lab, controls) {
    super();
    Object.assign(this, { channel, lab });
    this.defaults = new Map(controls.map(({ name, default: text }) => [name, text]));
    this.followers = controls.filter(({ follows }) => follows?.length);
  }

  /** Whether the frame is complete and that of the current settings. */
  get atRest() {
    return this.#shownTurn === this.#turn && !this.#actions.length && !this.frame?.unfinished && !this.frame?.awaits;
  }

  value(name) {
    return this.fields[name] ?? this.defaults.get(name);
  }

  set(changes) {
    this.#emit("user");
    const moved = (name) => name in changes && changes[name] !== this.value(name);
    const emptied = this.followers.filter(({ follows }) => follows.some(moved)).map(({ name }) => [name, ""]);
    this.#change({ ...this.fields, ...Object.fromEntries(emptied), ...changes });
  }

  /** Go to a whole other scene. */
  replace(fields, { byUser = true } = {}) {
    if (byUser) this.#emit("user");
    this.#actions = [];
    this.#change(fields);
  }

  /** Something done on a plot, which the lab turns into settings. Of a run of moves only the last is sent. */
  act(action) {
    this.#emit("user");
    const last = this.#actions.at(-1);
    const continues = ["move", "drag"].includes(action.kind) && last?.kind === action.kind;
    if (continues && last.point === action.point && last.handle === action.handle) this.#actions.pop();
    this.#actions.push(action);
    this.#fetch();
  }

  /** Fetch the frames of likely next changes while there is nothing else to do. */
  expect(...changes) {
    this.#ahead = changes.map((change) => this.#sparse({ ...this.fields, ...change }));
    this.#fetch();
  }

  keep(fields, frame) {
    if (frame.awaits) return;
    this.#kept.set(key(this.#sparse(fields)), frame);
    if (this.#kept.size > FRAMES_KEPT) this.#kept.delete(this.#kept.keys().next().value);
  }

  /** For when the same settings would now give another frame. */
  refresh() {
    this.#kept.clear();
    this.#era++;
    this.#change(this.fields);
  }

  ask(kind, body = {}) {
    return this.channel.ask(kind, { lab: this.lab, fields: this.fields, ...this.credentials, ...body });
  }

  #sparse(fields) {
    return Object.fromEntries(Object.entries(fields).filter(([name, text]) => text !== this.defaults.get(name)));
  }

  #change(fields) {
    this.fields = this.#sparse(fields);
    this.#turn++;
    this.#ahead = [];
    clearTimeout(this.#resting);
    this.#emit("settings");
    const kept = this.#kept.get(key(this.fields));
    if (kept) this.#show(kept, this.fields, this.#turn);
    else this.#fetch();
  }

  async #fetch() {
    if (this.#busy) return;
    this.#busy = true;
    for (;;) {
      const action = this.#actions.shift();
      const due = action || this.#shownTurn < this.#turn;
      const fields = due ? this.fields : this.#ahead.shift();
      if (!fields) break;
      const turn = action ? ++this.#turn : this.#turn;
      const era = this.#era;
      const frame = (!action && this.#kept.get(key(fields))) || (await this.ask("frame", { fields, action }));
      if (!frame.error && !action && era === this.#era) this.keep(fields, frame);
      if (due) this.#show(frame, fields, turn);
    }
    this.#busy = false;
  }

  #show(frame, asked, turn) {
    if (turn < this.#shownTurn) return;
    this.#shownTurn = turn;
    if (frame.error) return this.#emit("failure", frame.error);
    this.#adopt(asked, frame.fields);
    if (isPending(frame) && this.frame) {
      const { plots, layout, readouts, notices, numbers, unused } = this.frame;
      frame = { ...frame, plots, layout, readouts, notices, numbers, unused, pending: true };
    }
    this.frame = frame;
    this.#emit("frame", frame);
    clearTimeout(this.#resting);
    if (frame.unfinished) this.#resting = setTimeout(() => this.#finish(turn), REST_MS);
  }

  /** Take over what the lab made of the fields, except where the user has changed them since. */
  #adopt(asked, answered) {
    const names = Object.keys({ ...asked, ...answered });
    const amended = names.filter((name) => asked[name] !== answered[name] && asked[name] === this.fields[name]);
    if (!amended.length) return;
    const fields = { ...this.fields, ...Object.fromEntries(amended.map((name) => [name, answered[name]])) };
    this.fields = Object.fromEntries(Object.entries(fields).filter(([, text]) => text !== undefined));
    this.#emit("settings");
  }

  async #finish(turn) {
    if (turn !== this.#turn) return;
    const { fields, frame: { problems } } = this;
    const era = this.#era;
    const frame = await this.ask("frame", { finished: true });
    if (!frame.error && !frame.unfinished && era === this.#era) this.keep(fields, frame);
    if (turn === this.#turn) this.#show({ ...frame, problems }, fields, turn);
  }

  #emit(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}

/** Whether the frame has no picture yet, so that the last one should stay. */
const isPending = ({ plots, awaits, unfinished }) => Boolean(awaits) || (unfinished && !plots.length);

const key = (fields) => JSON.stringify(Object.entries(fields).sort());

/** Put the previous parts, marked stale, in the place of any that are still awaited. */
export function withStale(parts, previous) {
  const earlier = ({ group }) => previous.filter((part) => part.group === group).map((part) => ({ ...part, stale: true }));
  return parts.flatMap((part) => (part.kind === "awaited" ? earlier(part) : part));
}
