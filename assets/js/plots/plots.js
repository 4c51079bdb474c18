// The plots of a frame: their places, titles, legends and figures.

/** @import { Scene } from "../scene.js" */
/** @import { Tool } from "./tools.js" */

import { afterPaint } from "./bokeh_internals.js";
import { display } from "../display.js";
import { changed, el, setChildren, setText, svg } from "../dom.js";
import { Figure, readTheme, structureOf } from "./figure.js";
import { showLegend } from "./legend.js";
import { Pointing } from "./pointing.js";
import { withStale } from "../scene.js";

const ENLARGE_ICON = "M10 2h4v4M14 2 9.500 6.500M6 14H2v-4M2 14l4.500-4.500";
const OUT_OF_VIEW_MS = 150; // without a change, before a plot that is out of view is drawn

/** @type {() => void} */
let pictureIsUp;
export const firstPicture = new Promise((resolve) => (pictureIsUp = () => setTimeout(resolve)));

/** @type {(plot: Wire.Plot, index: number) => string} */
export const plotName = ({ title, x, y }, index) => title || [y.label, x.label].filter(Boolean).join(" against ") || `Plot ${index + 1}`;

export class PlotPanel {
  /** Those that are shown. @type {Wire.Mark[]} */
  marks = [];
  /** @type {Wire.Mark[]} */
  allMarks = [];
  /** Marks that are no part of the frame. @type {Wire.Mark[]} */
  #overlay = [];
  #rem = "";
  #inView = true;
  /** @type {[width: number, height: number] | null} */
  size = null;
  /** @type {Figure | null} */
  figure = null;
  building = false;
  drawTimer = 0; // while it waits out of view

  /**
   * @param {Wire.Plot} plot
   * @param {number} index
   * @param {Scene} scene
   * @param {() => Tool} chosenTool
   */
  constructor(plot, index, scene, chosenTool) {
    this.plot = plot;
    this.caption = el("figcaption");
    this.legend = el("ul", { class: "legend" });
    this.surface = el("div", { class: "surface" });
    this.room = el("div", { class: "room" }, this.surface);
    const onclick = () => display.enlarge(display.enlarged === this.plot.key ? "" : this.plot.key);
    const icon = svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: ENLARGE_ICON }));
    this.enlarger = el("button", { type: "button", class: "enlarge", "aria-label": "Show this plot alone", title: "Show this plot alone", onclick }, icon);
    this.tabs = el("div", { class: "plot-tabs" });
    this.node = el("figure", { class: "plot" }, this.caption, this.tabs, this.room, this.legend, this.enlarger);
    this.pointing = new Pointing(this, index, scene, chosenTool);
    new ResizeObserver(([{ contentRect: { width, height } }]) => {
      this.size = width > 0 ? [Math.floor(width), Math.floor(height)] : null;
      this.#rem = getComputedStyle(document.documentElement).fontSize; // in a lecture it grows with the screen
      this.#inView = this.room.getBoundingClientRect().top < innerHeight; // the observer below tells only after the paint
      this.draw();
    }).observe(this.room);
    const noteVisibility = (/** @type {IntersectionObserverEntry[]} */ entries) => {
      this.#inView = Boolean(entries.at(-1)?.isIntersecting);
      if (this.drawTimer) this.draw();
    };
    new IntersectionObserver(noteVisibility, { rootMargin: "10%" }).observe(this.room);
  }

  /** @param {Wire.Plot} plot */
  show(plot) {
    this.plot = { ...plot, handles: plot.handles.filter(({ key }) => display.shows(key)) };
    this.allMarks = withStale(plot.marks, this.allMarks);
    const { x, y } = plot;
    const aspect = plot.equal ? Math.max(0.8, (0.96 * (x.high - x.low)) / (y.high - y.low)) : 1.3;
    if (changed(this.room, aspect)) this.room.style.setProperty("--aspect", String(aspect));
    this.node.classList.toggle("awaiting", plot.marks.some(({ kind }) => kind === "awaited"));
    setText(this.caption, plot.title);
    this.pointing.describe(this.plot);
    this.overlay(this.#overlay);
  }

  /** @param {Wire.Plot[]} tabs The plots that take turns in its place. */
  showTabs(tabs) {
    if (!changed(this.tabs, [this.plot.key, tabs.map(({ key, tab }) => [key, tab])])) return;
    /** @type {(plot: Wire.Plot, place: number) => HTMLElement} */
    const button = ({ key, tab }, place) => {
      const onclick = () => {
        const grid = this.node.parentElement;
        display.chooseTab(tabs, place);
        /** @type {HTMLElement | null | undefined} */ (grid?.querySelector('.plot-tabs [aria-pressed="true"]'))?.focus();
      };
      return el("button", { type: "button", "aria-pressed": String(key === this.plot.key), onclick }, tab);
    };
    this.tabs.replaceChildren(...tabs.map(button));
  }

  /** Draw these over every frame, until they are replaced. @param {Wire.Mark[]} marks */
  overlay(marks) {
    this.#overlay = marks;
    this.marks = [...this.allMarks, ...marks].filter(({ key }) => display.shows(key));
    showLegend(this.legend, [...this.allMarks, ...marks]);
    this.draw();
  }

  /** On a phone most plots are out of view, and would take as long as the one that is watched. */
  draw() {
    clearTimeout(this.drawTimer);
    if (this.#inView) this.#drawNow();
    else this.drawTimer = setTimeout(() => this.#drawNow(), OUT_OF_VIEW_MS);
  }

  /** @returns {Promise<void>} */
  async #drawNow() {
    this.drawTimer = 0;
    if (!this.size || this.building) return;
    if (changed(this, [structureOf(this.plot), document.documentElement.dataset.look, this.#rem])) {
      this.building = true;
      const [old, figure] = [this.figure, new Figure(this.plot, readTheme())];
      figure.draw(this.plot, this.marks, ...this.size);
      await figure.mount(this.surface);
      old?.view.remove();
      this.surface.append(this.pointing.node);
      afterPaint(figure.view, () => this.pointing.place());
      requestAnimationFrame(pictureIsUp);
      this.figure = figure;
      this.building = false;
      return this.#drawNow();
    }
    if (!this.figure) return;
    this.figure.draw(this.plot, this.marks, ...this.size);
    // A plot with equal scales may leave room above and below. Its title and legend close that gap.
    const slack = Math.round((this.size[1] - this.figure.height) / 2);
    if (changed(this.node, slack)) this.node.style.setProperty("--slack", `${slack}px`);
    this.pointing.place();
  }
}

/** @param {number} index */
const letterOf = (index) => String.fromCharCode(97 + index);

/** Rows of letters. @param {string[]} letters One for each plot. */
function gridFor(letters) {
  const columns = letters.length === 4 ? 2 : Math.min(letters.length, 3);
  /** @param {number} r */
  const row = (r) => Array.from({ length: columns }, (_, c) => letters[r * columns + c] ?? ".").join("");
  return Array.from({ length: Math.ceil(letters.length / columns) }, (_, r) => row(r));
}

/**
 * @param {HTMLElement} grid
 * @param {Scene} scene
 * @param {() => Tool} chosenTool
 */
export function showPlots(grid, scene, chosenTool) {
  /** @type {PlotPanel[]} */
  const panels = [];
  /** @param {Wire.Frame} frame */
  const show = ({ plots, layout }) => {
    const shown = display.plotsShown(plots).map((plot) => plots.indexOf(plot));
    const tabs = plots.filter(({ tab }) => tab);
    const tabbed = !display.enlarged && !plots.some(({ key }) => display.only?.has(key));
    /** @param {number} index */
    const place = (index) => letterOf(tabbed && plots[index].tab ? plots.indexOf(tabs[0]) : index);
    const whole = plots.every((_, index) => shown.map(place).includes(place(index))) && (tabbed || !tabs.length);
    const rows = layout.length && whole ? layout : gridFor(shown.map(place));
    if (changed(grid, rows)) grid.style.gridTemplateAreas = rows.map((row) => `"${[...row].join(" ")}"`).join(" ");
    plots.forEach((plot, index) => {
      const panel = (panels[index] ??= new PlotPanel(plot, index, scene, chosenTool));
      const alone = plot.key === display.enlarged;
      if (changed(panel.enlarger, [alone, shown.length])) Object.assign(panel.enlarger, { ariaPressed: String(alone), hidden: !alone && shown.length < 2 });
      if (changed(panel.node.style, place(index))) panel.node.style.gridArea = place(index);
      panel.show(plot);
      panel.showTabs(tabbed && plot.tab ? tabs : []);
    });
    if (!shown.length) pictureIsUp();
    setChildren(grid, shown.map((index) => panels[index].node));
  };
  scene.on("frame", show);
  scene.on("lab", () => panels.forEach((panel) => (panel.allMarks = [])));
  display.on("change", () => scene.frame && show(scene.frame));
  addEventListener("lookchange", () => panels.forEach((panel) => panel.draw()));
  return panels;
}
