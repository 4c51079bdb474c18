// Two ways of talking to a room, each with one request in flight.

/** Give `show` each reply to a request that the server answers when it has something new. */
export async function keepAsking(channel, kind, body, show, wanted = () => true) {
  while (wanted()) {
    const reply = await channel.ask(kind, body);
    show(reply);
    if (reply.error) await new Promise((resolve) => setTimeout(resolve, 5000));
  }
}

/** A function that sends its body, or if one is on its way, only the newest after that. */
export function newestOnly(channel, kind, done) {
  let next = null;
  let busy = false;
  return async (body) => {
    next = body;
    if (busy) return;
    busy = true;
    let reply;
    while (next) {
      [body, next] = [next, null];
      reply = await channel.ask(kind, body);
    }
    busy = false;
    done(reply, body);
  };
}
