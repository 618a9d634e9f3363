// A loopback relay that holds every byte back, so that a server next door behaves like a distant one.

import { once } from "node:events";
import net, { type AddressInfo, type Socket } from "node:net";

export const ROUND_TRIP_MS = 50;

export interface Relay {
  port: number;
  /** In both directions, since it started. */
  bytes: number;
  close(): void;
}

/** It adds no time for opening a connection or for TCP's slow start, which favours large transfers. */
export async function delay(port: number): Promise<Relay> {
  const sockets = new Set<Socket>();
  const pass = (from: Socket, to: Socket) => {
    const later = (act: () => void) => setTimeout(act, ROUND_TRIP_MS / 2);
    sockets.add(from);
    from.on("data", (chunk) => {
      relay.bytes += chunk.length;
      later(() => to.write(chunk));
    });
    from.on("error", () => {}).on("close", () => later(() => to.end()));
  };
  const server = net.createServer({ noDelay: true }, (near) => {
    const far = net.connect({ port, host: "127.0.0.1", noDelay: true });
    pass(near, far);
    pass(far, near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const relay: Relay = {
    port: (server.address() as AddressInfo).port,
    bytes: 0,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
  return relay;
}
