// One Bokeh plot, built once and then only given new numbers.

/** @import { Box } from "./labels.js" */

import { Glyphs, make, mount, withMinusSigns } from "./bokeh_internals.js";
import { changed, spec } from "../dom.js";
import { PADDING, clearPlace, fitTitle, labelBox } from "./labels.js";

const LARGE_REM = 20; // pixels, beyond which lines and markers grow with the type
const [HANDLE_RADIUS, HANDLE_NAME] = [15, 0.8125]; // pixels and rem, as in lab.css
const STALE = 0.3; // of a mark's usual opacity

// A stale bundle of thin lines can hardly be seen, yet each picture of a drag paints it. So only its first lines are
// drawn, and one device pixel wide, which is by far the quickest kind of line.
/** @param {Wire.Mark} mark */
const isStaleBundle = ({ stale, kind, size }) => stale && kind === "line" && Number(size) <= 1;
const STALE_CORNERS = 1500;

/** The colours and sizes of the current look. */
export function readTheme() {
  const style = getComputedStyle(document.documentElement);
  /** @type {Record<string, string>} */
  const colours = {};
  return {
    colour: (/** @type {string} */ name) => (colours[name] ??= style.getPropertyValue(`--${name}`).trim()),
    ink: Number(style.getPropertyValue("--ink-scale")),
    rem: parseFloat(style.fontSize),
    font: style.fontFamily,
  };
}

/** @typedef {ReturnType<typeof readTheme>} Theme */

const GLYPHS = { line: "Line", area: "Patch", points: "Scatter", text: "Text" };

/** @type {(rem: number, shrink: number) => number} */
const labelSize = (rem, shrink) => Math.round(rem * 0.9 * Math.min(Math.max(shrink, 0.85), 1));

/**
 * @param {Wire.Mark} mark
 * @param {Theme} theme
 * @param {number} shrink
 */
function glyphStyle(mark, { colour, ink, rem, font }, shrink) {
  const [, colourName, dash, marker] = mark.pen;
  const color = colour(colourName);
  const alpha = mark.alpha * (mark.stale ? STALE : 1);
  if (mark.kind === "area") return { fill_color: color, fill_alpha: alpha, line_color: null };
  if (mark.kind === "line") {
    const width = isStaleBundle(mark) ? 1 / devicePixelRatio : Number(mark.size) * ink * Math.max(shrink, 0.8);
    const line_dash = spec.dashes[dash].map((length) => Math.round(length * Math.max(width, 2)));
    return { line_color: color, line_alpha: alpha, line_width: width, line_dash, line_join: "round" };
  }
  if (mark.kind === "points") {
    const size = typeof mark.size === "number" ? markerSize(mark, ink, shrink)(mark.size) : { field: "size" };
    const paint = mark.hollow ? { fill_color: null, line_color: color } : { fill_color: color, line_color: null };
    const angle = ((mark.pointing ?? 0) * Math.PI) / 180;
    return { marker, size, angle, ...paint, fill_alpha: alpha, line_alpha: alpha, line_width: 1.2 * ink * shrink };
  }
  return {
    text: { field: "text" },
    anchor: mark.anchor,
    x_offset: { field: "x_offset" },
    y_offset: { field: "y_offset" },
    text_align: /left|right/.exec(mark.anchor ?? "")?.[0] ?? "center",
    text_color: color,
    text_alpha: alpha,
    text_font: { value: font },
    text_font_size: `${labelSize(rem, shrink)}px`,
    text_font_style: "bold",
    background_fill_color: colour("paper"),
    background_fill_alpha: 0.88,
    padding: PADDING,
    border_radius: 4,
  };
}

/** Markers of one size look alike only if the angular ones are drawn a little larger or smaller. @type {Record<string, number>} */
const MARKER_SCALE = { triangle: 1.1, inverted_triangle: 1.1, square: 0.88, diamond: 1.35, plus: 1.2, star: 1.6 };
/** @type {(mark: Wire.Mark, ink: number, shrink: number) => (size: number) => number} */
const markerSize = (mark, ink, shrink) => (size) => size * (MARKER_SCALE[mark.pen[3]] ?? 1) * Math.sqrt(ink) * shrink;

/**
 * @param {Wire.Axis} axis
 * @param {Theme} theme
 */
function makeAxis({ log, percent, ticks }, { colour, rem, font }) {
  const fixed = ticks && { ticks: ticks.map(([at]) => at) };
  return make(log ? "LogAxis" : "LinearAxis", {
    ticker: fixed ? make("FixedTicker", fixed) : make(log ? "LogTicker" : "BasicTicker", { num_minor_ticks: 0 }),
    formatter: withMinusSigns(make("NumeralTickFormatter", { format: percent ? "0.[00]%" : "0,0.[00000]" })),
    major_label_overrides: new Map(ticks ?? []),
    axis_line_color: null,
    major_tick_line_color: null,
    major_tick_out: 0,
    major_label_standoff: 5,
    major_label_text_color: colour("muted"),
    major_label_text_font: font,
    major_label_text_font_size: `${Math.round(rem * 0.8)}px`,
    axis_label_standoff: 3,
    axis_label_text_color: colour("ink"),
    axis_label_text_font: font,
    axis_label_text_font_style: "normal",
  });
}

/** With its commas. toLocaleString would hold up a slow phone's first picture while it loads. @param {number} number */
const lettersIn = (number) => String(Math.round(number)).replace(/\B(?=(\d{3})+$)/g, ",").length;

/** The most letters in one of an axis's automatic ticks. @param {Wire.Axis} axis */
const tickLetters = ({ percent, low, high }) => (percent ? 4.6 : Math.max(lettersIn(low), lettersIn(high), 3));

/**
 * Room for the axes' labels, in pixels. It is set aside in advance, so that nothing jumps.
 * @param {Wire.Plot} plot
 * @param {Theme} theme
 */
function margins({ x, y }, { rem }) {
  if ([x, y].every(({ label, ticks }) => !label && ticks?.length === 0)) return { left: 2, bottom: 2, top: 2, right: 2 };
  const letters = y.ticks ? Math.max(0, ...y.ticks.map(([, name]) => name.length)) : tickLetters(y);
  const [left, bottom] = [0.5 + 0.45 * letters + (y.label ? 1.25 : 0), (x.ticks?.length === 0 ? 0.4 : 1.35) + (x.label ? 1.25 : 0)];
  return { left: Math.ceil(left * rem), bottom: Math.ceil(bottom * rem), top: Math.ceil(0.45 * rem), right: Math.ceil(0.9 * rem) };
}

/** What cannot be changed in a figure once it is built. @param {Wire.Plot} plot */
export const structureOf = (plot) => [plot.x, plot.y].map(({ log, percent, ticks }) => [log, percent, ticks]);

export class Figure {
  #glyphs = new Glyphs();
  /** Once it is mounted. @type {BokehObject} */
  view = null;
  height = 0;
  /** The width and height within the axes. */
  #inner = [0, 0];
  /** From each handle to the middle of its name. @type {number[][]} */
  nameOffsets = [];
  shrink = 1; // of markers and lines, on a small plot

  /**
   * @param {Wire.Plot} plot
   * @param {Theme} theme
   */
  constructor(plot, theme, backend = "canvas") {
    this.theme = theme;
    this.axes = [plot.x, plot.y].map((axis) => makeAxis(axis, theme));
    /** @param {Wire.Axis} axis */
    const scale = ({ log }) => make(log ? "LogScale" : "LinearScale");
    /** @type {(axis: BokehObject, dimension: number) => BokehObject} */
    const grid = (axis, dimension) =>
      make("Grid", { axis, dimension, level: "image", grid_line_color: theme.colour("grid") });
    this.model = make("Plot", {
      x_range: make("Range1d"),
      y_range: make("Range1d"),
      x_scale: scale(plot.x),
      y_scale: scale(plot.y),
      below: [this.axes[0]],
      left: [this.axes[1]],
      center: this.axes.map(grid),
      renderers: [this.#glyphs],
      toolbar_location: null,
      title: null,
      context_menu: null,
      background_fill_color: null,
      border_fill_color: null,
      outline_line_color: theme.colour("rule"),
      output_backend: backend,
    });
  }

  /** @param {HTMLElement} parent */
  async mount(parent) {
    this.view = await mount(this.model, parent);
  }

  /**
   * Show the plot's marks as large as fits in width × height.
   * @param {Wire.Plot} plot
   * @param {Wire.Mark[]} marks
   * @param {number} width
   * @param {number} height
   */
  draw(plot, marks, width, height) {
    const { x, y } = plot;
    if (changed(this, [x, y, plot.equal, width, height])) this.#fit(plot, width, height);
    const taken = this.#placeHandleNames(plot);
    this.#glyphs.show(marks.map((mark) => this.#glyphFor(mark, mark.text && this.#offsets(plot, mark, taken))));
  }

  /**
   * @param {Wire.Plot} plot
   * @param {number} width
   * @param {number} height
   */
  #fit(plot, width, height) {
    const { x, y } = plot;
    const { left, right, top, bottom } = margins(plot, this.theme);
    let [across, up] = [Math.max(width - left - right, 40), Math.max(height - top - bottom, 40)];
    if (plot.equal) {
      const unit = Math.min(across / (x.high - x.low), up / (y.high - y.low));
      [across, up] = [unit * (x.high - x.low), unit * (y.high - y.low)];
    }
    this.height = up + top + bottom;
    this.#inner = [across, up];
    this.shrink = Math.min(1, Math.max(0.65, Math.round(Math.sqrt(across / 600) * 20) / 20)) * Math.max(1, this.theme.rem / LARGE_REM);
    this.model.x_range.setv({ start: x.low, end: x.high });
    this.model.y_range.setv({ start: y.low, end: y.high });
    const { rem, font } = this.theme;
    [x, y].forEach(({ label, log, ticks }, side) => {
      const { text, size } = fitTitle(label, this.#inner[side] + 2 * [right, top][side], Math.round(rem * 0.9), font);
      this.axes[side].setv({ axis_label: text || null, axis_label_text_font_size: `${size}px` });
      const roomFor = Math.floor(this.#inner[side] / ([0.6 + 0.7 * tickLetters(x), 1.5][side] * rem));
      if (!ticks) this.axes[side].ticker.desired_num_ticks = Math.max(2, Math.min(roomFor, log ? 4 : 6));
    });
    this.model.setv({
      frame_width: Math.round(across),
      frame_height: Math.round(up),
      min_border_left: left,
      min_border_right: right,
      min_border_top: top,
      min_border_bottom: bottom,
    });
  }

  /**
   * Pixels from the top left corner within the axes.
   * @param {Wire.Plot} plot
   * @param {number[]} place
   */
  #pixels({ x, y }, place) {
    const [across, up] = [x, y].map(({ low, high, log }, side) => (log ? Math.log(place[side] / low) / Math.log(high / low) : (place[side] - low) / (high - low)));
    return [across * this.#inner[0], (1 - up) * this.#inner[1]];
  }

  /**
   * Put each handle's name under it, or over it at the lower edge.
   * @param {Wire.Plot} plot
   * @returns {Box[]} What the handles and their names cover.
   */
  #placeHandleNames(plot) {
    const places = plot.handles.map(({ x, y }) => this.#pixels(plot, [x, y]));
    const taken = places.map(([x, y]) => ({ left: x - HANDLE_RADIUS, top: y - HANDLE_RADIUS, width: 2 * HANDLE_RADIUS, height: 2 * HANDLE_RADIUS }));
    this.nameOffsets = plot.handles.map(({ label }, i) => {
      const box = labelBox(label, places[i], "center", HANDLE_NAME * this.theme.rem, this.theme.font);
      const reach = HANDLE_RADIUS + PADDING[1] + box.height / 2;
      const below = box.top + reach + box.height < this.#inner[1];
      const clear = clearPlace({ ...box, top: box.top + (below ? reach : -reach) }, taken, this.#inner);
      taken.push(clear);
      return [clear.left - box.left, clear.top - box.top].map(Math.round);
    });
    return taken;
  }

  /**
   * How far each of a mark's labels moves to be inside the axes and clear of the boxes taken, to which it is added.
   * @param {Wire.Plot} plot
   * @param {Wire.Mark} mark
   * @param {Box[]} taken
   */
  #offsets(plot, { x, y, text = [], anchor = "center" }, taken) {
    const [x_offset, y_offset] = [new Float32Array(text.length), new Float32Array(text.length)];
    text.forEach((label, i) => {
      const place = this.#pixels(plot, [x[i], y[i]]);
      if (!label || !place.every((at, side) => Math.abs(at / this.#inner[side] - 0.5) < 0.55)) return;
      const box = labelBox(label, place, anchor, labelSize(this.theme.rem, this.shrink), this.theme.font);
      const clear = clearPlace(box, taken, this.#inner);
      [x_offset[i], y_offset[i]] = [clear.left - box.left, clear.top - box.top];
      taken.push(clear);
    });
    return { x_offset, y_offset };
  }

  /**
   * @param {Wire.Mark} mark
   * @param {Record<string, Float32Array>} [offsets] Of its labels.
   */
  #glyphFor(mark, offsets) {
    const style = glyphStyle(mark, this.theme, this.shrink);
    const count = isStaleBundle(mark) ? STALE_CORNERS : Infinity;
    /** @type {import("./bokeh_internals.js").Glyph["columns"]} */
    const columns = { x: mark.x.subarray(0, count), y: mark.y.subarray(0, count), ...offsets };
    if (typeof mark.size !== "number") columns.size = mark.size.map(markerSize(mark, this.theme.ink, this.shrink));
    if (mark.text) columns.text = mark.text;
    return { type: GLYPHS[mark.kind], style, columns };
  }
}
