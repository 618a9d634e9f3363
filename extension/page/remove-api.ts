// Runs in every frame of a blocked site, so that feature checks find nothing. The policy header enforces.

const API: [object, string[]][] = [
  [Document.prototype, ["modelContext"]],
  [Navigator.prototype, ["modelContext", "modelContextTesting"]],
  [window, ["ModelContext"]],
];

for (const [holder, names] of API) {
  for (const name of names) Reflect.deleteProperty(holder, name);
}
