// Every use of a name that BokehJS does not promise to keep. tests/browser/test_page.py fails if one goes.

export const make = (name, attributes) => new (Bokeh.require("base").default_resolver.get(name))(attributes);

const nothing = () => {};

// A renderer keeps five copies of its glyph, for selecting, muting and zooming, and a spatial index. We use none of
// them, and they took three quarters of the time of a picture.
const { GlyphRendererView } = Bokeh.require("models/renderers/glyph_renderer");
const { build_view } = Bokeh.require("core/build_views");
const { empty } = Bokeh.require("core/util/bbox");
const UNINDEXED = { index_data: nothing, bounds: empty, log_bounds: empty };

export class LeanRenderer extends Bokeh.require("models/renderers/glyph_renderer").GlyphRenderer {}

LeanRenderer.prototype.default_view = class extends GlyphRendererView {
  async lazy_initialize() {
    await Object.getPrototypeOf(GlyphRendererView.prototype).lazy_initialize.call(this);
    this.cds_view = await build_view(this.model.view, { parent: this });
    this.glyph = Object.assign(await this.build_glyph_view(this.model.glyph), UNINDEXED);
    await this.set_data();
    await this.set_visuals();
  }

  connect_signals() {
    this.connect(this.model.data_source.change, () => this.update_data());
    this.connect(this.model.glyph.change, () => this.set_visuals().then(() => this.update_data()));
  }

  async set_data() {
    this.all_indices = this.model.view.indices;
    await this.glyph.set_data(this.model.data_source, this.all_indices);
    if (this.model.glyph.text) await this.set_visuals(); // which measures each text
  }

  async set_visuals() {
    this.glyph.set_visuals(this.model.data_source, this.all_indices);
    this.glyph.after_visuals();
  }

  _paint(context) {
    // Bokeh shifts its canvas by half a pixel. Clipping on whole pixels needs no blending, and is much quicker.
    const { left, top, width, height } = this.plot_view.frame.bbox;
    context.beginPath();
    context.rect(left - 0.5, top - 0.5, width + 1, height + 1);
    context.clip();
    this.glyph.map_data();
    this.glyph.paint(context, this.all_indices.ones());
  }

  children_views() {
    return [this.cds_view, this.glyph];
  }

  remove() {
    for (const view of this.children_views()) view.remove();
    Object.getPrototypeOf(GlyphRendererView.prototype).remove.call(this);
  }

  update_position() {} // would rewrite a style sheet on every paint
};

// Each colour, width and font is looked for in the style sheets on every paint, which makes the browser restyle the page.
Bokeh.require("core/visuals/visual").VisualProperties.prototype._get_css_value = () => "";

export async function mount(plot, parent) {
  const view = await build_view(plot, { parent: null });
  // BokehJS waits 1/60 s and then for an animation frame, which halves the pictures in a drag.
  let painted = null;
  const paintOnNextFrame = () =>
    (painted ??= new Promise(requestAnimationFrame).then(() => {
      painted = null;
      if (view.el.isConnected) view.paint();
    }));
  view.throttled_paint = Object.assign(paintOnNextFrame, { stop: nothing });
  Object.defineProperty(view, "base_font_size", { value: null }); // all our sizes are in pixels
  view.build(parent);
  view.r_after_render = nothing; // would lay the whole plot out a second time whenever a renderer is added
  return view;
}

export const toScreen = ({ frame }, x, y) => [frame.x_scale.compute(x), frame.y_scale.compute(y)];
export const toData = ({ frame }, left, top) => [frame.x_scale.invert(left), frame.y_scale.invert(top)];
export const afterPaint = (view, callback) => view.repainted.connect(callback);

/** The <svg> element of a plot that was built with the SVG backend. */
export function svgOf(view) {
  view.paint();
  return view.export("svg").ctx.get_svg();
}
