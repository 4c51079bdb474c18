"""These fail if BokehJS drops one of the private names in bokeh_internals.js.

Calling a name that has gone is a script error, which fails any test. Replacing or reading one goes unnoticed.
"""

LAB = "lab=lda-vs-logistic"


def test_bokeh_still_uses_each_name_that_we_replace(open_lab):
    lab = open_lab(f"{LAB}&outliers=3&resample=1&knn=0")
    lab.run("""
        window.unused = new Set();
        const watch = (object, name) => {
          unused.add(name);
          const values = new WeakMap([[object, object[name]]]);
          const calledByBokeh = () => new Error().stack.split("\\n")[3].includes("bokeh.min.js");
          Object.defineProperty(object, name, {
            get() {
              if (calledByBokeh()) unused.delete(name);
              return values.get(this) ?? values.get(object);
            },
            set(value) { values.set(this, value); },
          });
        };
        const { view } = panels[0].figure, renderer = view.renderer_views.get(view.model.renderers[0]);
        watch(Bokeh.require("core/visuals/visual").VisualProperties.prototype, "_get_css_value");
        watch(Bokeh.require("models/glyphs/glyph").GlyphView.prototype, "index_data");
        watch(Bokeh.require("core/visuals/line").LineVector.prototype, "apply");
        watch(Bokeh.require("models/formatters/numeral_tick_formatter").NumeralTickFormatter.prototype, "doFormat");
        for (const name of ["_paint", "update_position"]) watch(Object.getPrototypeOf(renderer), name);
        watch(view, "throttled_paint");
        watch(view, "base_font_size");
        scene.set({ outliers: "9" });""")
    lab.rest().page.set_viewport_size({"width": 1200, "height": 700})
    lab.rest().page.get_by_label("Look").select_option("Dark")
    assert lab.rest().page.evaluate("[...unused]") == []


def test_bokeh_still_has_each_value_that_we_read(open_lab):
    values = open_lab(LAB).run("""
        const { view } = panels[0].figure, { left, top, width, height } = view.frame.bbox;
        const renderer = view.renderer_views.get(view.model.renderers[0]);
        const marker = await Bokeh.require("core/build_views").build_view(
            new (Bokeh.require("models/glyphs/scatter").Scatter)({ line_color: null }), { parent: renderer });
        const source = new (Bokeh.require("models/sources/column_data_source").ColumnDataSource)({ data: { x: [0] } });
        marker.set_visuals(source, Bokeh.require("core/types").Indices.all_set(1));
        const { fill, line } = marker.visuals;
        return [[left, top, width, height].every(Number.isFinite), fill.doit, line.doit, "catchUp" in renderer];""")
    assert values == [True, True, False, True]


def test_a_slider_repaints_the_marks_within_one_animation_frame_and_leaves_the_axes_alone(open_lab):
    lab = open_lab(f"{LAB}&knn=0")
    for changes in ('{ knn: "1" }', '{ outliers: "60" }'):  # so that the page has these frames
        lab.run(f"scene.set({changes})")
        lab.rest()
    painted = lab.rest().run("""
        const { view } = panels[0].figure, painted = [];
        for (const layer of ["primary", "overlays"]) {
          const prepare = view.canvas_view[layer].prepare.bind(view.canvas_view[layer]);
          view.canvas_view[layer].prepare = () => painted.push(layer) && prepare();
        }
        const after = async (changes) => {
          scene.set(changes);
          await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
          return painted.splice(0);
        };
        return [await after({ outliers: "0" }), await after({ outliers: "0" }), await after({ knn: "0" })];""")
    assert painted == [["overlays"], [], ["overlays"]]
