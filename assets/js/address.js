// The address bar holds the scene, without filling the history.

import { spec } from "./dom.js";

const PAUSE_MS = 350; // Safari allows 100 changes in 30 s

const given = [...new URLSearchParams(location.search)];
const aboutPage = ([name]) => spec.pageFields.includes(name);

export const pageFields = new URLSearchParams(given.filter(aboutPage));
export const sceneFields = Object.fromEntries(given.filter((field) => !aboutPage(field)));

export function followInAddress(scene) {
  let timer;
  const write = () => {
    if (!scene.frame) return;
    const kept = [...pageFields].filter(([name]) => name !== "lab");
    const query = [scene.frame.query, String(new URLSearchParams(kept)).replaceAll("%2C", ",")].filter(Boolean).join("&");
    history.replaceState(history.state, "", `?${query}${location.hash}`);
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
