// Every use of a name that BokehJS does not promise to keep. tests/browser/test_page.py fails if one goes.

export const make = (name, attributes) => new (Bokeh.require("base").default_resolver.get(name))(attributes);

export async function mount(plot, parent) {
  const view = await Bokeh.require("core/build_views").build_view(plot, { parent: null });
  // BokehJS waits 1/60 s and then for an animation frame, which halves the pictures in a drag.
  let painted = null;
  const paintOnNextFrame = () =>
    (painted ??= new Promise(requestAnimationFrame).then(() => {
      painted = null;
      if (view.el.isConnected) view.paint();
    }));
  view.throttled_paint = Object.assign(paintOnNextFrame, { stop() {} });
  view.build(parent);
  return view;
}

export const toScreen = ({ frame }, x, y) => [frame.x_scale.compute(x), frame.y_scale.compute(y)];
export const toData = ({ frame }, left, top) => [frame.x_scale.invert(left), frame.y_scale.invert(top)];
export const afterPaint = (view, callback) => view.repainted.connect(callback);
