// Puts the page of any lab together.

import "./look.js";
import { followInAddress, pageFields, sceneFields } from "./address.js";
import { Channel, unpack } from "./channel.js";
import { showControls } from "./controls.js";
import { byId, setText, spec } from "./dom.js";
import { showLesson } from "./lesson.js";
import { showPlots } from "./plots.js";
import { showReadouts } from "./readouts.js";
import { Scene } from "./scene.js";
import { connectSocket } from "./socket.js";
import { speakResults } from "./speech.js";
import { showTools } from "./tools.js";

const embedded = ["1", "true"].includes(pageFields.get("embed"));
const hidden = new Set((pageFields.get("hide") ?? "").split(",").map((name) => name.trim()));
document.body.classList.toggle("embedded", embedded);
for (const part of ["readouts", "formulas", "tools"]) document.body.classList.toggle(`no-${part}`, hidden.has(part));

export const channel = new Channel();
channel.addEventListener("status", ({ detail }) => setText(byId("connection"), detail));
connectSocket(channel, spec.socket);

export const scene = new Scene(channel, spec.lab, spec.controls);
showControls(byId("controls"), spec.controls, scene, hidden);
export const panels = showPlots(byId("plots"), scene, showTools(byId("tools"), scene));
showReadouts(scene);
followInAddress(scene);
speakResults(scene);

scene.keep(spec.first.fields, unpack(Uint8Array.from(atob(spec.first.message), (letter) => letter.charCodeAt(0)).buffer));
scene.replace(sceneFields, { byUser: false });
if (!embedded) showLesson(byId("lesson"), scene);
