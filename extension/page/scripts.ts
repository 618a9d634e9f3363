// Claims a name for as long as the page's own `registerTool` of it takes.

import { baseContext, type Descriptor, type ModelContext } from "../shared/registrar";
import { claim, isOurs, signal, wrap } from "./claims";

/** `@mcp-b/global` puts one of these on `document`. It copies our tools, and refuses their names by itself. */
interface Mirror extends ModelContext {
  syncNativeTools?(): Promise<void>;
}

const watched = new WeakSet<object>();

function register(original: () => unknown, args: unknown[], context: Mirror): unknown {
  const [tool, options] = args as [Descriptor?, { signal?: AbortSignal }?];
  const name = tool?.name;
  if (!isOurs(name)) return original();
  const release = claim(name);
  let result: unknown;
  try {
    options?.signal?.addEventListener("abort", () => signal(name, 0));
    result = context.syncNativeTools ? context.syncNativeTools().then(original, original) : original();
    return result instanceof Promise ? result.finally(release) : result;
  } finally {
    if (!(result instanceof Promise)) release();
  }
}

export function watchScripts(): void {
  const contexts: (Mirror | undefined)[] = [baseContext(), Reflect.get(document, "modelContext")];
  for (const context of contexts) {
    if (!context || watched.has(context)) continue;
    watched.add(context);
    wrap(context, "registerTool", register);
    // A mirror has to list the tools to copy them, which is the moment to notice it.
    wrap(context, "getTools", (original) => {
      watchScripts();
      return original();
    });
  }
}
