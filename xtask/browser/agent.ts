// What an in-page agent does. These run in the page, so they use nothing outside themselves.

interface ModelContext {
  getTools(): Promise<{ name: string }[]>;
  executeTool(tool: object | undefined, input: unknown): Promise<string>;
}

export async function listTools(): Promise<string[]> {
  const context = Reflect.get(document, "modelContext") as unknown as ModelContext | undefined;
  const tools = await context?.getTools().catch(() => []);
  return (tools ?? []).map(({ name }) => name).sort();
}

export async function callTool([name, input]: readonly [string, unknown]): Promise<Record<string, unknown>> {
  const context = Reflect.get(document, "modelContext") as unknown as ModelContext;
  const tool = (await context.getTools()).find((each) => each.name === name);
  // A library of the page's may have put a wrapper over the polyfill.
  const isPolyfill =
    "__isWebMCPPolyfill" in (Reflect.get(Document.prototype, "modelContext", document) ?? {});
  return JSON.parse(await context.executeTool(tool, isPolyfill ? JSON.stringify(input) : input));
}
