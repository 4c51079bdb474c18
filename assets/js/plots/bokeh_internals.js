// Every use of a name that BokehJS does not promise to keep. tests/browser/test_bokeh_internals.py fails if one goes.

import { changed } from "../dom.js";

/** @typedef {{type: string, style: object, columns: Record<string, Float32Array | string[]>}} Glyph Its type is Bokeh's. */
/** @typedef {{view: BokehObject, source: BokehObject, rows?: number[]}} BuiltGlyph */

// A page is sent only the modules that this file requires (app/pages/bokeh_modules.py).
const MODELS = {
  ...Bokeh.require("models/axes/linear_axis"),
  ...Bokeh.require("models/axes/log_axis"),
  ...Bokeh.require("models/formatters/numeral_tick_formatter"),
  ...Bokeh.require("models/glyphs/line"),
  ...Bokeh.require("models/glyphs/patch"),
  ...Bokeh.require("models/glyphs/scatter"),
  ...Bokeh.require("models/glyphs/text"),
  ...Bokeh.require("models/grids/grid"),
  ...Bokeh.require("models/plots/plot"),
  ...Bokeh.require("models/ranges/range1d"),
  ...Bokeh.require("models/scales/linear_scale"),
  ...Bokeh.require("models/scales/log_scale"),
  ...Bokeh.require("models/sources/column_data_source"),
  ...Bokeh.require("models/tickers/basic_ticker"),
  ...Bokeh.require("models/tickers/fixed_ticker"),
  ...Bokeh.require("models/tickers/log_ticker"),
};

/** @type {(name: string, attributes?: object) => BokehObject} */
export const make = (name, attributes) => new MODELS[name](attributes);

const nothing = () => {};
const { Renderer, RendererView } = Bokeh.require("models/renderers/renderer");
const { build_view } = Bokeh.require("core/build_views");
const { Indices } = Bokeh.require("core/types");

/**
 * @type {(a: ArrayLike<unknown> & {every(test: (value: unknown, i: number) => boolean): boolean}, b?: ArrayLike<unknown>) => boolean}
 */
const sameValues = (a, b) => a === b || (a?.length === b?.length && a.every((value, i) => Object.is(value, b?.[i])));

/**
 * A mark's points share their colours, which Bokeh would turn into text and set again for each.
 * @param {BokehObject} visuals
 * @param {CanvasRenderingContext2D} context
 */
function styleOnce({ fill, line, hatch }, context) {
  for (const visual of [fill, line]) if (visual.doit) visual.set_vectorize(context, 0);
  fill.apply = fill.doit ? () => context.fill() : nothing;
  line.apply = line.doit ? () => context.stroke() : nothing;
  hatch.apply = nothing;
}

/**
 * One renderer for all of a plot's glyphs. Bokeh's own would keep five copies of each glyph and a spatial index, for
 * tools that we do not use, and would lay the plot out again whenever a glyph came or went.
 */
export class Glyphs extends Renderer {
  /** @type {Glyph[]} */
  wanted = [];

  constructor() {
    super({ level: "overlay" }); // a canvas of its own, so the axes beneath are not painted again
  }

  /** @param {Glyph[]} glyphs */
  show(glyphs) {
    this.wanted = glyphs;
    this.change.emit();
  }
}

Glyphs.prototype.default_view = class extends RendererView {
  /** @type {Map<string, BuiltGlyph>} */
  #built = new Map();
  /** @type {BuiltGlyph[]} */
  #shown = [];

  async lazy_initialize() {
    await super.lazy_initialize();
    await this.catchUp();
  }

  connect_signals() {
    super.connect_signals();
    this.connect(this.model.change, () => this.plot_view.schedule_paint());
  }

  /** Done just before painting, so that of several frames in one animation frame only the last costs anything. */
  async catchUp() {
    const shown = [];
    /** @type {Record<string, number>} */
    const used = {};
    for (const { type, style, columns } of this.model.wanted) {
      const kind = `${type} ${Object.keys(columns)}`;
      const place = `${kind} ${(used[kind] = (used[kind] ?? 0) + 1)}`;
      const glyph = this.#built.get(place) ?? (await this.#build(type));
      this.#built.set(place, glyph);
      shown.push(await this.#update(glyph, style, columns));
    }
    if (!sameValues(shown, this.#shown)) this.plot_view.invalidate_painters(this);
    this.#shown = shown;
  }

  /** @param {string} type */
  async #build(type) {
    const view = await build_view(make(type), { parent: this });
    return { view: Object.assign(view, { index_data: nothing }), source: make("ColumnDataSource") };
  }

  /**
   * @param {BuiltGlyph} glyph
   * @param {Glyph["style"]} style
   * @param {Glyph["columns"]} data
   */
  async #update(glyph, style, data) {
    const { view, source } = glyph;
    const restyled = changed(glyph, style);
    if (!restyled && Object.keys(data).every((name) => sameValues(data[name], source.data[name]))) return glyph;
    if (restyled) view.model.setv(style, { silent: true });
    source.setv({ data }, { check_eq: false, silent: true });
    const rows = Indices.all_set(data.x.length);
    await view.set_data(source, rows);
    if (restyled || data.text) {
      view.set_visuals(source, rows);
      view.after_visuals(); // which measures each text
    }
    this.plot_view.invalidate_painters(this);
    return Object.assign(glyph, { rows: rows.ones() });
  }

  /** @param {CanvasRenderingContext2D} context */
  _paint(context) {
    // Bokeh shifts its canvas by half a pixel. Clipping on whole pixels needs no blending, and is much quicker.
    const { left, top, width, height } = this.plot_view.frame.bbox;
    context.beginPath();
    context.rect(left - 0.5, top - 0.5, width + 1, height + 1);
    context.clip();
    for (const { view, rows } of this.#shown) {
      view.map_data();
      if (view.model.marker) styleOnce(view.visuals, context);
      view.paint(context, rows);
    }
  }

  update_position() {} // would rewrite a style sheet on every paint
};

// Each colour, width and font is looked for in the style sheets on every paint, which makes the browser restyle the page.
Bokeh.require("core/visuals/visual").VisualProperties.prototype._get_css_value = () => "";

/** Bokeh's formatters write a hyphen for a minus sign. @param {BokehObject} formatter */
export function withMinusSigns(formatter) {
  /** @type {(...given: unknown[]) => string[]} */
  const format = formatter.doFormat.bind(formatter);
  return Object.assign(formatter, { doFormat: (/** @type {unknown[]} */ ...given) => format(...given).map((text) => text.replace("-", "−")) });
}

/**
 * @param {BokehObject} plot
 * @param {HTMLElement} parent
 */
export async function mount(plot, parent) {
  const view = await build_view(plot, { parent: null });
  // BokehJS waits 1/60 s and then for an animation frame, which halves the pictures in a drag.
  /** @type {Promise<void> | null} */
  let painted = null;
  const paintOnNextFrame = () =>
    (painted ??= new Promise(requestAnimationFrame).then(async () => {
      painted = null;
      await view.renderer_views.get(plot.renderers[0])?.catchUp(); // gone once the plot is removed
      if (view.el.isConnected) view.paint();
    }));
  view.throttled_paint = Object.assign(paintOnNextFrame, { stop: nothing });
  Object.defineProperty(view, "base_font_size", { value: null, configurable: true }); // all our sizes are in pixels
  view.el.inert = true; // Bokeh makes it a Tab stop, for tools that we do not use
  view.build(parent);
  return view;
}

/** @type {(view: BokehObject, x: number, y: number) => [left: number, top: number]} */
export const toScreen = ({ frame }, x, y) => [frame.x_scale.compute(x), frame.y_scale.compute(y)];
/** @type {(view: BokehObject, left: number, top: number) => [x: number, y: number]} */
export const toData = ({ frame }, left, top) => [frame.x_scale.invert(left), frame.y_scale.invert(top)];
/** @type {(view: BokehObject, callback: () => void) => void} */
export const afterPaint = (view, callback) => view.repainted.connect(callback);

/**
 * The <svg> element of a plot that was built with the SVG backend.
 * @param {BokehObject} view
 * @returns {SVGSVGElement}
 */
export function svgOf(view) {
  view.paint();
  return view.export("svg").ctx.get_svg();
}
