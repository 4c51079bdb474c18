// What Python and the page say to each other. tests/js/test_javascript.py checks every lab's messages against it.

declare namespace Wire {
  /** The reply to each kind of request. A feature adds its own kinds, in a file beside this one. */
  interface Replies {
    frame: Frame;
    lab: LabSpec;
    /** The frames for the first of the values, packed. Fewer than were asked for means that the page should stop, unless a real request interrupted them. */
    ahead: { parts: Uint8Array<ArrayBuffer>[]; interrupted?: true };
    ping: {};
    probe: { rows: Cell[][] };
    "plot-tables": { tables: PlotTable[] };
  }
  type Kind = keyof Replies;
  /** Any request may fail. `error !== undefined` tells the two apart. */
  type Reply<K extends Kind> = (Replies[K] & { error?: undefined }) | ({ error: string } & { [Name in keyof Replies[K]]?: undefined });

  /** Settings as in a link: text, and only what differs from the default. */
  type Fields = Record<string, string>;

  /** Something done on a plot, which the lab turns into settings. */
  type Action =
    | { kind: "drag"; handle: string; x: number; y: number }
    | { kind: "add"; label: number; x: number; y: number }
    | { kind: "move"; point: number; x: number; y: number }
    | { kind: "remove"; point: number };

  interface FrameRequest {
    lab: string;
    fields: Fields;
    action?: Action;
    /** Wait for the slow parts. */
    finished?: boolean;
  }

  interface Frame {
    plots: Plot[];
    /** Rows of letters, one letter for each plot. */
    layout: string[];
    readouts: (Result | Awaited)[];
    notices: string[];
    /** For each {{name}} in the lesson. One that is slow to work out is "…" until the frame is finished. */
    numbers: Record<string, string>;
    /** Why a control is idle. Without a reason it is hidden. */
    unused: Record<string, string>;
    options?: Record<string, Options>;
    /** There are rows to download. */
    hasData?: boolean;
    /** Values that the frame names, for sliders whose own stops would pass them by. */
    stops?: Record<string, number[]>;
    /** There are fits that can be kept as ghosts. */
    keepable?: boolean;
    /** The plot whose view can be fitted to its data. */
    zoomable?: Key;
    /** Long work that must be done before there is a picture. */
    awaits?: string;
    /** What the lab made of the fields that were sent, and the same as a link's query. */
    fields: Fields;
    query: string;
    /** With those fields, or with the action. */
    problems: string[];
    /** Slow parts were left out. */
    unfinished: boolean;
    /** Set by the page, where the picture is still the previous frame's. */
    pending?: boolean;
  }

  /** A stable name for links, such as plot.data, layer.lda, handle.query or readout.error. A layer's marks share one. */
  type Key = string;

  /** Parts that are slow to make come in groups. The page marks a group stale while it is awaited. */
  interface Part {
    key: Key;
    group?: number;
    stale?: boolean;
  }
  interface Awaited {
    kind: "awaited";
    group: number;
  }

  /** Each sentence follows the keys of what it describes. */
  type Description = [keys: Key[], sentence: string][];

  interface Plot {
    key: Key;
    title: string;
    tab?: string;
    description: Description;
    x: Axis;
    y: Axis;
    equal: boolean;
    marks: (Mark | Awaited)[];
    handles: Handle[];
  }
  interface Axis {
    label: string;
    low: number;
    high: number;
    log: boolean;
    percent: boolean;
    ticks: [at: number, name: string][] | null;
  }
  type Pen = [name: string, colour: string, dash: string, marker: string];
  /** Each Float32Array travels as its start and length among the numbers after the header. */
  interface Mark extends Part {
    kind: "line" | "area" | "points" | "text";
    x: Float32Array;
    y: Float32Array;
    pen: Pen;
    alpha: number;
    size: number | Float32Array;
    /** Of points that can be moved and removed. */
    ids?: Float32Array;
    text?: string[];
    anchor?: string;
    /** Of arrowheads that point to values beyond an edge: degrees anticlockwise from straight up. */
    pointing?: number;
    hollow?: boolean;
    legend?: boolean;
  }
  interface Handle {
    key: Key;
    name: string;
    label: string;
    x: number;
    y: number;
  }

  type Result = Readout | Table | Formula;
  interface Readout extends Part {
    kind: "readout";
    label: string;
    value: string;
    /** Why the value is a dash. */
    note: string;
    /** The kept fit's. */
    kept?: string;
  }
  interface Table extends Part {
    kind: "table";
    title: string;
    columns: string[];
    rows: Cell[][];
    note: string;
    wide: boolean;
    folded: boolean;
    /** For each cell, the kept fit's, or nothing. */
    kept?: string[][];
  }
  interface Formula extends Part {
    kind: "formula";
    label: Cell;
    tex: string;
    values: Record<string, string>;
  }
  type Cell = string | { pen: Pen } | { strong: string } | { input: string; label: string; bounds: [number, number] };

  /** Positions count from 0. */
  interface Options {
    names: string[];
    chosen: number[];
    barred: Record<number, string>;
  }
  interface PlotTable {
    title: string;
    description: Description;
    columns: string[];
    rows: string[][];
    /** Of each row's layer. */
    keys: Key[][];
  }

  /** What a page must know of a lab to show it. */
  interface LabSpec {
    lab: string;
    title: string;
    controls: Control[];
    editable: boolean;
  }

  /** What the HTML of a page tells its scripts. The lab is the one that it opens with: `scene.spec` has the present one. */
  interface Spec extends LabSpec {
    pageFields: string[];
    /** Those that the lab is known to have, with some settings. */
    keys: Key[];
    dashes: Record<string, number[]>;
    assets: string;
    carrier: Carrier;
    features: string[];
    exported: boolean;
    /** The first frame, in base64. */
    first: { fields: Fields; message: string };
  }
  /** A feature may add what it needs to know. */
  interface Carrier {
    name: "socket" | "worker" | "notebook";
    /** A notebook's page has this in place of an address. */
    query?: string;
  }

  interface Setting {
    name: string;
    label: string;
    help: string;
    folded: boolean;
    /** It is emptied when one of these settings changes. */
    follows?: string[];
    default: string;
  }
  interface Controls {
    none: {};
    switch: {};
    text: {};
    seed: { max: number };
    slider: { stops: number[] } | { min: number; max: number; step: number };
    choice: { options: [label: string, value: string][] };
    tabs: Controls["choice"];
    /** A link gives an option's name, or else its position. */
    "one-of": { byName: boolean };
    "several-of": Controls["one-of"];
  }
  type Control<K extends keyof Controls = keyof Controls> = { [Each in K]: Setting & { kind: Each } & Controls[Each] }[K];
}
