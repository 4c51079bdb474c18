// The address bar holds the scene, without filling the history.

import { spec } from "./dom.js";

const PAUSE_MS = 350; // Safari allows 100 changes in 30 s

const given = [...new URLSearchParams(spec.carrier.query ?? location.search)];
const aboutPage = ([name]) => spec.pageFields.includes(name);

export const pageFields = new URLSearchParams(given.filter(aboutPage));
export const sceneFields = Object.fromEntries(given.filter((field) => !aboutPage(field)));

export function followInAddress(scene) {
  if (spec.carrier.query) return; // a page in a notebook has no address
  let timer;
  const write = () => {
    if (!scene.frame) return;
    const kept = [...pageFields].filter(([name]) => name !== "lab");
    const settings = spec.exported ? scene.frame.query.replace(/^lab=[^&]*&?/, "") : scene.frame.query; // the file names the lab
    const query = [settings, String(new URLSearchParams(kept)).replaceAll("%2C", ",")].filter(Boolean).join("&");
    history.replaceState(history.state, "", Object.assign(new URL(location.href), { search: query }));
  };
  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(write, PAUSE_MS);
  };
  scene.addEventListener("frame", soon);
  addEventListener("blur", write); // the user may be on the way to copy it
  addEventListener("lookchange", () => {
    pageFields.delete("look");
    soon();
  });
}
