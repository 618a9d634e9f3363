// One loopback server that stands in for every host, over HTTP and HTTPS on one port.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import http, { type IncomingMessage, type ServerResponse } from "node:http";
import http2 from "node:http2";
import https from "node:https";
import net, { type AddressInfo, type Socket } from "node:net";
import { extname, join } from "node:path";
import { generate } from "selfsigned";

export type Handler = (url: URL, request: IncomingMessage, response: ServerResponse) => unknown;

/** One handler for several origins. Any other gets a 404. */
export const byOrigin =
  (handlers: Record<string, Handler>): Handler =>
  (url, request, response) =>
    (handlers[url.origin] ?? (() => response.writeHead(404).end()))(url, request, response);

export interface Server {
  port: number;
  close(): void;
}

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".png": "image/png",
  ".wasm": "application/wasm",
};

const TLS_HANDSHAKE = 0x16;
const certificate = generate([{ name: "commonName", value: "localhost" }], {
  keyType: "ec",
  algorithm: "sha256",
});

/** With `isHttp2`, as on real forges, the browser does not hold requests to six at a time. */
export async function serve(handler: Handler, isHttp2 = false): Promise<Server> {
  const on = (scheme: string) => (request: IncomingMessage, response: ServerResponse) =>
    handler(
      new URL(`${scheme}://${request.headers.host ?? request.headers[":authority"]}${request.url}`),
      request,
      response,
    );
  const { private: key, cert } = await certificate;
  const secure = isHttp2
    ? http2.createSecureServer({ key, cert, allowHTTP1: true })
    : https.createServer({ key, cert });
  secure.on("request", on("https"));
  const plain = http.createServer(on("http"));
  const sockets = new Set<Socket>();
  const server = net.createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    socket.on("error", () => {}).on("close", () => sockets.delete(socket));
    socket.once("data", (first) => {
      socket.pause().unshift(first);
      (first[0] === TLS_HANDSHAKE ? secure : plain).emit("connection", socket);
      process.nextTick(() => socket.resume());
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

/** `URL` has already resolved any `..`, so a path cannot leave `folder`. */
export const files =
  (folder: string): Handler =>
  async ({ pathname }, _request, response) => {
    const path = join(folder, pathname === "/" ? "index.html" : pathname);
    const body = await readFile(path).catch(() => undefined);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(body);
  };
