// Native, labelled inputs for a lab's settings. Each maker returns its content and how to show a value.

/** @import { Scene } from "../scene.js" */

import { oneOf, severalOf, tabs } from "./choices.js";
import { display } from "../display.js";
import { byId, changed, el, findAll, load, setText } from "../dom.js";
import { DragIntent } from "./touch.js";

/**
 * @template {keyof Wire.Controls} Kind
 * @typedef {(control: Wire.Control<Kind>, id: string, scene: Scene) => [content: Node | Node[], show: (text: string) => unknown]} Maker
 */

const EDITS = ["added", "added_to", "moved", "removed"];
const MOST_AHEAD = 250; // positions of a slider; a drag would pass most of a finer one by, so only its ends are fetched

/** @param {number} number */
const decimals = (number) => String(number).split(".")[1]?.length ?? 0;

/** @type {Maker<"slider">} */
function slider(control, id, scene) {
  const { name, label } = control;
  let stops = "stops" in control ? control.stops : null;
  const range = "stops" in control ? { min: 0, max: control.stops.length - 1, step: 1 } : control;
  const input = el("input", { id, type: "range", min: range.min, max: range.max, step: range.step });
  const shown = el("output");
  /** @param {number} position */
  const textAt = (position) => String(stops ? stops[position] : Number(position.toFixed(10)));
  /** @param {number[]} directions */
  const expect = (...directions) => {
    const positions = directions.map((direction) => input.valueAsNumber + direction * range.step);
    scene.expect(name, positions.filter((at) => at >= range.min && at <= range.max).map(textAt));
  };
  /** The whole range from the pointer outwards, and then its slow layers from the far end back. @param {PointerEvent} event */
  const expectDrag = ({ offsetX }) => {
    const count = Math.round((range.max - range.min) / range.step);
    if (input.disabled) return;
    const near = (count * offsetX) / input.clientWidth;
    const steps = count > MOST_AHEAD ? [0, count] : Array.from({ length: count + 1 }, (_, i) => i);
    const values = steps.sort((a, b) => Math.abs(a - near) - Math.abs(b - near)).map((i) => textAt(range.min + i * range.step));
    scene.expect(name, values, [...values].reverse());
  };
  input.onpointerenter = expectDrag;
  input.onpointerleave = () => scene.expect(name, []);
  let [direction, gesture, held] = [0, {}, false];
  input.onkeydown = ({ key, repeat }) => {
    direction = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[key] ?? 0;
    if (!repeat) gesture = {};
  };
  input.onpointerdown = () => ([direction, gesture, held] = [0, {}, true]);
  input.onblur = () => ([direction, gesture] = [0, {}]);
  input.onfocus = () => input.matches(":focus-visible") && expect(1, -1);
  // The browser moves the thumb to a finger at once, before anyone knows whether that is going to scroll.
  const intent = new DragIntent(input);
  /** @type {string | null} */
  let touched = null;
  input.onpointerup = input.onpointercancel = ({ type }) => {
    if (touched !== null && type === "pointerup") scene.set({ [name]: touched }, gesture);
    [touched, held] = [null, false];
  };
  input.oninput = () => {
    touched = intent.drags ? null : textAt(input.valueAsNumber);
    if (!intent.drags) return show(scene.value(name));
    const text = textAt(input.valueAsNumber);
    const taken = held ? scene.nearestAvailable(name, text) : text;
    scene.set({ [name]: taken }, gesture);
    if (taken !== text) show(taken);
    // After the paint: on a lecturer's laptop the server would take a core from it.
    if (direction) requestAnimationFrame(() => setTimeout(() => direction && expect(direction)));
  };
  /** @param {string} text */
  const show = (text) => {
    const value = Number(text);
    input.value = String(stops ? stops.findLastIndex((stop) => stop <= value) : value);
    const digits = Math.min(Math.max(decimals(range.step), decimals(value)), 6);
    setText(shown, Number.isFinite(value) ? value.toFixed(digits).replace("-", "−") : "");
    input.setAttribute("aria-valuetext", shown.textContent);
  };
  scene.on("frame", (frame) => {
    const named = frame.stops?.[name] ?? [];
    if (!("stops" in control) || frame.unfinished || !changed(input, named)) return;
    stops = [...new Set([...control.stops, ...named])].sort((a, b) => a - b);
    input.max = String((range.max = stops.length - 1));
    show(scene.value(name));
  }, scene.whileInLab);
  return [[el("div", { class: "caption" }, el("label", { for: id }, label), el("span", { "aria-hidden": "true" }, shown)), input], show];
}

/** @type {Maker<"switch">} */
function toggle({ name, label }, id, scene) {
  const input = el("input", { id, type: "checkbox" });
  input.onchange = () => scene.set({ [name]: input.checked ? "1" : "0" });
  return [el("label", { class: "chip" }, input, label), (text) => (input.checked = text === "1")];
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} input
 * @param {Wire.Setting} setting
 * @param {Scene} scene
 * @returns {ReturnType<Maker<"text">>}
 */
function captioned(input, { name, label }, scene) {
  input.onchange = () => scene.set({ [name]: input.value });
  return [[el("label", { class: "caption", for: input.id }, label), input], (text) => (input.value = text)];
}

/** @type {Maker<"choice">} */
function choice(control, id, scene) {
  const options = control.options.map(([label, value]) => el("option", { value }, label));
  return captioned(el("select", { id }, options), control, scene);
}

/** @type {Maker<"text">} */
const text = (control, id, scene) => captioned(el("input", { id, type: "text" }), control, scene);

/** @type {Maker<"seed">} */
function seed({ name, label, max }, id, scene) {
  const input = el("input", { id, type: "number", min: 0, max, "aria-label": `${label}: seed` });
  input.onchange = () => scene.set({ [name]: input.value });
  const next = () => scene.set({ [name]: String((Number(scene.value(name)) + 1) % (max + 1)) });
  return [[el("button", { type: "button", onclick: next }, label), input], (value) => (input.value = value)];
}

/** @type {{[Kind in keyof Wire.Controls]: Maker<Kind>}} */
const MAKERS = { none: () => [[], () => {}], slider, switch: toggle, choice, text, seed, tabs, "one-of": oneOf, "several-of": severalOf };

/**
 * An empty reason hides the control. While an export waits for its first frame, it hides what the default scene does.
 * @param {string} name
 * @param {Scene} scene
 */
function whyUnused(name, scene) {
  if (scene.frame) return scene.frame.unused[name];
  return scene.cached({})?.unused[name] === "" ? "" : undefined;
}

/**
 * @template {keyof Wire.Controls} Kind
 * @param {Wire.Control<Kind>} control
 * @param {Scene} scene
 */
function build(control, scene) {
  const [content, show] = MAKERS[control.kind](control, `setting-${control.name}`, scene);
  const note = el("small");
  const node = el("div", { class: `control ${control.kind}${"byName" in control && control.byName ? " named" : ""}` }, content, note);
  /** @type {(string | null | undefined)[]} */
  let [shownValue, shownReason] = [null, null];
  const update = () => {
    const value = scene.value(control.name);
    if (value !== shownValue) show((shownValue = value));
    const reason = whyUnused(control.name, scene);
    if (reason === shownReason) return;
    shownReason = reason;
    node.hidden = reason === "";
    node.title = reason ?? control.help;
    setText(note, reason ?? "");
    for (const input of findAll(node, "input, select, button")) input.toggleAttribute("disabled", reason !== undefined || "barred" in input.dataset);
  };
  scene.on("settings", update, scene.whileInLab);
  scene.on("frame", update, scene.whileInLab);
  return node;
}

/**
 * @param {Scene} scene
 * @param {() => Wire.Fields} home The scene that Reset leads to.
 */
export function resetButtons(scene, home) {
  const clear = el("button", { type: "button", onclick: () => scene.set(Object.fromEntries(EDITS.map((name) => [name, ""]))) }, "Clear edits");
  scene.on("settings", () => clear.toggleAttribute("hidden", !scene.spec.editable || !EDITS.some((name) => name in scene.fields)));
  return el("div", { class: "reset" }, el("button", { type: "button", onclick: () => scene.replace({ ...home(), ...scene.privateFields }) }, "Reset"), clear);
}

/**
 * @param {HTMLElement} panel
 * @param {Scene} scene
 * @param {HTMLElement} resets
 */
export function showControls(panel, scene, resets) {
  /** @type {{control: Wire.Control, node: HTMLElement}[]} */
  let built = [];
  /** @type {HTMLElement[]} */
  let placed = [];
  const arrange = () => {
    const shown = built.filter(({ control }) => display.shows(control.name));
    const folds = !display.only; // what a link names is in view
    if (!changed(built, [folds, shown.map(({ control }) => control.name)])) return;
    /** @param {(control: Wire.Control) => boolean} wanted */
    const nodes = (wanted) => shown.filter(({ control }) => wanted(control)).map(({ node }) => node);
    const tabBars = nodes(({ kind }) => kind === "tabs");
    const [open, more] = [false, true].map((away) => nodes(({ kind, folded }) => kind !== "tabs" && (folds && folded) === away));
    /** @param {HTMLElement[]} controls */
    const list = (controls) => el("div", { class: "control-list" }, controls);
    for (const node of placed) node.remove();
    const details = more.length ? [el("details", {}, el("summary", {}, "More settings"), list(more))] : [];
    const inPanel = open.length || more.length ? [list(open), ...details, resets] : [];
    byId("plots").before(...tabBars);
    panel.append(...inPanel);
    placed = [...tabBars, ...inPanel];
  };
  const start = () => {
    built = scene.spec.controls.filter(({ kind }) => kind !== "none").map((control) => ({ control, node: build(control, scene) }));
    if (built.some(({ control: { kind } }) => kind === "tabs" || kind === "several-of")) load("css/choices.css");
    arrange();
  };
  scene.on("lab", start);
  display.on("change", arrange);
  start();
}
