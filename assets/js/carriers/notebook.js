// Carries a channel to the Panel component around this iframe, and keeps the lab in Python up to date.

const REST_MS = 100;

export default function connect(channel, { scene }) {
  const send = (message) => parent.postMessage(message, "*");
  addEventListener("message", ({ source, data: { reply, fields } }) => {
    if (source !== parent) return;
    if (reply) channel.received(Uint8Array.from(atob(reply), (letter) => letter.charCodeAt(0)).buffer);
    if (fields) scene.replace(fields, { byUser: false });
  });
  let timer;
  scene.addEventListener("settings", () => {
    clearTimeout(timer);
    timer = setTimeout(() => send({ kind: "fields", fields: scene.fields }), REST_MS);
  });
  channel.opened((text) => send({ kind: "request", text }));
}
