import assert from "node:assert/strict";
import { test } from "node:test";

import { Scene, withStale } from "../../assets/js/scene.js";

const CONTROLS = [{ name: "k", default: "1" }, { name: "added", default: "" }, { name: "table", default: "a" }, { name: "label", default: "", follows: ["table"] }];
const add = (x) => ({ kind: "add", x });
/** The reply to a request for frames ahead. */
const framesAhead = (values, unfinished) => ({
  parts: values.map((k) => {
    const text = Buffer.from(JSON.stringify({ plots: [{ marks: [] }], fields: { k }, problems: [], unfinished }));
    return Uint8Array.from([...new Uint8Array(Uint32Array.of(text.length).buffer), ...text]);
  }),
});
const ahead = (...values) => framesAhead(values, false);
const range = (from, count) => Array.from({ length: count }, (_, i) => String(from + i));

/** A scene at rest on its defaults, whose requests wait until the test answers them. An action appends its x to `added`. */
function start(capacity = 1) {
  const requests = [];
  const scene = new Scene({ capacity, ask: (_, body) => new Promise((resolve) => requests.push({ ...body, resolve })) }, { lab: "lab", controls: CONTROLS });
  const frameOf = (fields) => ({ plots: [{}], fields, problems: [], unfinished: false });
  const answer = async (more, place = 0) => {
    const [{ fields, action, resolve }] = requests.splice(place, 1);
    resolve({ ...frameOf(action?.x ? { ...fields, added: (fields.added ?? "") + action.x } : fields), ...more });
    await new Promise(setImmediate);
  };
  const answerAll = async () => {
    while (requests.length) await answer();
  };
  const travel = (direction) => {
    scene.travel(direction);
    return scene.fields;
  };
  scene.keep({}, frameOf({}));
  scene.replace({}, { byUser: false });
  return { scene, requests, answer, answerAll, travel };
}

test("one request is in flight, and then only the newest settings are sent", async () => {
  const { scene, requests, answer } = start();
  for (const k of "234") scene.set({ k });
  assert.deepEqual(requests.map(({ fields }) => fields), [{ k: "2" }]);
  await answer();
  assert.deepEqual([scene.frame.fields, scene.atRest, requests[0].fields], [{ k: "2" }, false, { k: "4" }]);
  await answer();
  assert.deepEqual([scene.frame.fields, scene.atRest, requests], [{ k: "4" }, true, []]);
});

test("a late reply does not replace a newer picture from the cache", async () => {
  const { scene, answer } = start();
  scene.set({ k: "2" });
  scene.set({ k: "1" });
  await answer();
  assert.deepEqual([scene.fields, scene.frame.fields], [{}, {}]);
});

test("frames that are fetched ahead show only when they are wanted", async () => {
  const { scene, requests, answer } = start();
  scene.expect("k", ["1", "2"]);
  assert.deepEqual(requests[0].values, ["2"]);
  await answer(ahead("2"));
  assert.deepEqual(scene.frame.fields, {});
  scene.set({ k: "2" });
  assert.deepEqual([scene.frame.fields, requests], [{ k: "2" }, []]);
});

test("fetching ahead goes on in batches, until an answer is short or another setting changes", async () => {
  const { scene, requests, answer } = start();
  scene.expect("k", range(2, 60));
  await answer(ahead(...range(2, 16)));
  assert.deepEqual(requests.map(({ values }) => values), [range(18, 16)]);
  await answer(ahead("18"));
  assert.deepEqual(requests, []);
  scene.expect("k", range(2, 60));
  scene.set({ table: "b" });
  await answer(ahead(...range(19, 16)));
  await answer();
  assert.deepEqual([requests, scene.frame.fields], [[], { table: "b" }]);
});

test("slow layers are fetched ahead after the quick frames, and then a rest asks for nothing", async () => {
  const { scene, requests, answer } = start(3);
  scene.expect("k", ["1", "2", "3"], ["3", "2", "1"]);
  assert.deepEqual(requests.map(({ finished }) => finished), [undefined]);
  await answer(framesAhead(["2", "3"], true));
  assert.deepEqual(requests.map(({ values, finished }) => [values, finished]), [[["3", "2"], true]]);
  await answer({ parts: [], interrupted: true });
  assert.deepEqual(requests, []);
  scene.set({ k: "4" });
  await answer();
  assert.deepEqual(requests[0].values, ["3", "2"]);
  scene.set({ k: "3" });
  await answer(ahead("3"));
  assert.deepEqual([scene.frame.fields, scene.atRest], [{ k: "3" }, false]);
  await new Promise((resolve) => scene.on("frame", resolve));
  assert.deepEqual([scene.atRest, requests], [true, []]);
});

test("nothing is fetched ahead for a browser that saves data, and nothing from before a refresh is kept", async (t) => {
  const { scene, requests, answer } = start();
  scene.expect("k", ["2"]);
  scene.refresh();
  await answer(ahead("2"));
  await answer();
  assert.equal(scene.cached({ k: "2" }), undefined);
  Object.defineProperty(globalThis, "navigator", { value: { connection: { saveData: true } }, configurable: true });
  t.after(() => delete globalThis.navigator);
  scene.expect("k", ["2"]);
  assert.deepEqual(requests, []);
});

test("across a network several requests are in flight, and an overtaken reply is not shown", async () => {
  const { scene, requests, answer } = start(3);
  for (const k of "23456") scene.set({ k });
  assert.deepEqual(requests.map(({ fields }) => fields.k), ["2", "3", "4"]);
  await answer({}, 1);
  await answer();
  assert.deepEqual([scene.frame.fields, requests.map(({ fields }) => fields.k)], [{ k: "3" }, ["4", "6"]]);
});

test("the moves of a drag overlap, in any order of replies, and the next action waits for them", async () => {
  const { scene, requests, answer, answerAll, travel } = start(3);
  const drag = {};
  for (const x of "abc") scene.act(add(x), drag);
  scene.act(add("d"));
  await answer({}, 1);
  assert.deepEqual([requests.length, scene.fields], [2, {}]);
  await answerAll();
  assert.deepEqual([scene.fields, scene.frame.fields, scene.atRest], [{ added: "cd" }, { added: "cd" }, true]);
  assert.deepEqual(["undo", "undo"].map(travel), [{ added: "c" }, {}]);
});

test("a frame asked for before a refresh is not cached", async () => {
  const { scene, requests, answer } = start();
  scene.set({ k: "2" });
  scene.refresh();
  await answer();
  assert.equal(requests.length, 1);
});

test("slow layers are asked for at rest, and keep the first frame's problems", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { scene, requests, answer } = start();
  scene.set({ k: "2", bad: "x" });
  await answer({ unfinished: true, fields: { k: "2" }, problems: ["bad"] });
  assert.deepEqual([scene.fields, scene.atRest, requests], [{ k: "2" }, false, []]);
  t.mock.timers.tick(60);
  assert.equal(requests[0].finished, true);
  await answer();
  assert.deepEqual([scene.atRest, scene.frame.problems], [true, ["bad"]]);
});

test("a failure is told, keeps the picture and is not cached", async () => {
  const { scene, requests, answer } = start();
  const failures = [];
  scene.on("failure", (reason) => failures.push(reason));
  scene.set({ k: "2" });
  await answer({ error: "No" });
  assert.deepEqual([failures, scene.frame.fields], [["No"], {}]);
  scene.set({ k: "2" });
  assert.equal(requests.length, 1);
});

test("a setting is emptied when one that it follows changes", () => {
  const { scene } = start();
  scene.set({ label: "2" });
  scene.set({ table: "b" });
  assert.deepEqual(scene.fields, { table: "b" });
});

test("every action is sent, except for the moves that one gesture has overtaken", async () => {
  const { scene, answerAll } = start();
  const drag = {};
  for (const x of "abc") scene.act(add(x), drag);
  for (const x of "de") scene.act(add(x));
  await answerAll();
  assert.deepEqual(scene.fields, { added: "acde" });
});

test("an edit survives a slider's cached picture that overtakes it", async () => {
  const { scene, answerAll } = start();
  scene.set({ k: "2" });
  await answerAll();
  scene.act(add("a"));
  scene.set({ k: "1" });
  await answerAll();
  assert.deepEqual([scene.fields, scene.frame.fields, scene.atRest], [{ added: "a" }, { added: "a" }, true]);
});

test("an edit in flight does not reach the scene that replaces its own", async () => {
  const { scene, answerAll } = start();
  scene.act(add("a"));
  scene.replace({ k: "3" });
  await answerAll();
  assert.deepEqual([scene.fields, scene.frame.fields], [{ k: "3" }, { k: "3" }]);
});

test("undo and redo go one gesture at a time, and a new change ends redo", async () => {
  const { scene, answerAll, travel } = start();
  const drag = {};
  for (const k of "234") scene.set({ k }, drag);
  scene.act(add("a"));
  scene.act({ kind: "remove" }); // which changes nothing
  await answerAll();
  scene.replace({});
  assert.deepEqual(["undo", "undo", "undo", "undo", "redo"].map(travel), [{ k: "4", added: "a" }, { k: "4" }, {}, {}, { k: "4" }]);
  scene.set({ k: "9" });
  assert.deepEqual(["redo", "undo"].map(travel), [{ k: "9" }, { k: "4" }]);
});

test("undo passes over a drag that ended where it began", () => {
  const { scene, travel } = start();
  const drag = {};
  scene.set({ k: "2" });
  for (const k of "32") scene.set({ k }, drag);
  assert.deepEqual(travel("undo"), {});
});

test("undo waits for the edits before it", async () => {
  const { scene, answerAll, travel } = start();
  for (const x of "ab") scene.act(add(x));
  travel("undo");
  await answerAll();
  assert.deepEqual([scene.fields, scene.frame.fields, travel("redo")], [{ added: "a" }, { added: "a" }, { added: "ab" }]);
});

test("a presenter's changes are no steps, but undo brings back the work that they replaced", () => {
  const { scene, travel } = start();
  scene.replace({ k: "2" }, { byUser: false });
  assert.equal(scene.history.can("undo"), false);
  scene.set({ k: "3" });
  for (const k of "456") scene.replace({ k }, { byUser: false });
  assert.deepEqual(travel("undo"), { k: "3" });
});

test("an awaited group shows its earlier parts as stale", () => {
  const parts = withStale([{ kind: "line" }, { kind: "awaited", group: 2 }], [{ kind: "area", group: 1 }, { kind: "points", group: 2 }]);
  assert.deepEqual(parts, [{ kind: "line" }, { kind: "points", group: 2, stale: true }]);
});
