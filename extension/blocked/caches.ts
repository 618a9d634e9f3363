// Chrome cannot tell a service worker's navigation preload from a page's own request, so it gets the block's
// headers. If the worker cached them they would outlive the block, so they are taken out of its copies.

import { BLOCK_HEADERS, BLOCK_MARK } from "../generated/contract";

export async function cleanCaches(): Promise<void> {
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const request of await cache.keys()) {
      const response = await cache.match(request);
      if (!response?.headers.get("server-timing")?.includes(BLOCK_MARK)) continue;
      const clean = new Response(response.body, response);
      for (const [header, ours] of Object.entries(BLOCK_HEADERS)) {
        const own = clean.headers.get(header)?.slice(0, -`, ${ours}`.length);
        if (own) clean.headers.set(header, own);
        else clean.headers.delete(header);
      }
      await cache.put(request, clean);
    }
  }
}
