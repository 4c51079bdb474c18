// Runs the labs' Python in the browser. app/features/export/worker.py answers.

import { downloadNow, startPython } from "./python.js";

/** @param {{runtime: string, lab: string, ownModule: string}} options */
async function start({ runtime, lab, ownModule }) {
  const worker = await startPython(runtime, "boundarylab.app.features.export.worker");
  const reply = worker.start(lab, ownModule);
  onmessage = ({ data: { text, wanted } }) => {
    const bytes = reply(text, () => downloadNow(wanted) !== null);
    const { buffer } = bytes.toJs();
    bytes.destroy();
    postMessage({ reply: buffer }, { transfer: [buffer] });
  };
  postMessage({ live: true });
}

onmessage = ({ data }) => start(data).catch(reportError);
