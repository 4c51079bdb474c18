// Carries a channel over a websocket, and reconnects for as long as the page is open.

export function connectSocket(channel, address, failures = 0) {
  const socket = new WebSocket(new URL(address, location.href).href.replace(/^http/, "ws"));
  socket.binaryType = "arraybuffer";
  socket.onmessage = ({ data }) => channel.received(data);
  socket.onopen = () => {
    failures = 0;
    channel.opened((text) => socket.send(text));
  };
  socket.onclose = () => {
    channel.closed("Not connected to the lab's server. Trying again…");
    const pause = Math.min(250 * 2 ** failures, 3000) * (0.5 + Math.random() / 2);
    setTimeout(() => connectSocket(channel, address, failures + 1), pause);
  };
}
