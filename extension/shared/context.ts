// `document.modelContext`, which is the browser's, our polyfill's or the page's own.

export interface ModelContext extends Partial<EventTarget> {
  registerTool(tool: object, options?: { signal?: AbortSignal }): Promise<void> | undefined;
  getTools?(): Promise<{ name: string }[]>;
}

export const isNative = (): boolean =>
  `${Object.getOwnPropertyDescriptor(Document.prototype, "modelContext")?.get}`.includes("[native code]");

/** Looks under any wrapper that a library of the page's has put on `document`. */
export const baseContext = (): ModelContext | undefined =>
  Reflect.get(Document.prototype, "modelContext", document) ?? Reflect.get(document, "modelContext");
