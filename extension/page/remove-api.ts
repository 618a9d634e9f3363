// Runs in the page's own world in every frame of a blocked site, so that its scripts find no WebMCP.

function removeApi(frame: typeof window): void {
  Reflect.deleteProperty(frame.Document.prototype, "modelContext");
  Reflect.deleteProperty(frame, "ModelContext");
  for (const name of ["modelContext", "modelContextTesting"])
    Reflect.deleteProperty(frame.Navigator.prototype, name);
}

const getter = (name: string) =>
  Object.getOwnPropertyDescriptor(HTMLIFrameElement.prototype, name)?.get as () => Document | null;

// Chrome runs no script of ours in a new frame until it has loaded, and its parent can reach in before that.
const contentDocument = getter("contentDocument");
for (const name of ["contentWindow", "contentDocument"]) {
  const get = getter(name);
  const apply = (_: unknown, iframe: HTMLIFrameElement) => {
    const frame = contentDocument.call(iframe)?.defaultView;
    if (frame) removeApi(frame);
    return get.call(iframe);
  };
  Object.defineProperty(HTMLIFrameElement.prototype, name, { get: new Proxy<typeof get>(get, { apply }) });
}
removeApi(window);
