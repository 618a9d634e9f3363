// A DevTools connection of our own, for what Playwright cannot reach.

import { once } from "node:events";
import WebSocket from "ws";

export async function connect(url) {
  const socket = new WebSocket(url);
  await once(socket, "open");
  const waiting = [];
  socket.on("message", (data) => {
    const reply = JSON.parse(data);
    waiting[reply.id]?.(reply);
  });
  return {
    async send(method, params = {}) {
      const { result, error } = await new Promise((resolve) =>
        socket.send(JSON.stringify({ id: waiting.push(resolve) - 1, method, params })),
      );
      if (error) throw new Error(`${method}: ${error.message}`);
      return result;
    },
    async close() {
      socket.close();
      await once(socket, "close");
    },
  };
}
