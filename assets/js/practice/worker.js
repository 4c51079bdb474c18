// Runs a student's code, apart from the page and from any worker that makes its frames. worker.py answers.

import { startPython } from "../export/python.js";

/** @param {string} runtime */
async function start(runtime) {
  const { reply } = await startPython(runtime, "boundarylab.app.features.practice.worker");
  onmessage = ({ data }) => {
    const bytes = reply(data);
    postMessage({ reply: bytes.toJs() });
    bytes.destroy();
  };
  postMessage({ live: true });
}

onmessage = ({ data }) => start(data).catch(reportError);
