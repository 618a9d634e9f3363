// Values of `files` that are made to cost `draft_faf` time, memory or stack, each within the tool's limits.

type Files = Record<string, string>;

const TEXT_BYTES = 250_000;
const WORKFLOW = ".github/workflows/ci.yml";

const times = <T>(count: number, item: (n: number) => T): T[] =>
  Array.from({ length: count }, (_, n) => item(n));

/** As many pieces as fit in one file. */
function fill(piece: (n: number) => string, start = "", end = ""): string {
  let text = start;
  for (let n = 0; text.length < TEXT_BYTES; n++) text += piece(n);
  return text + end;
}

const listing = (count: number, path: (n: number) => string): Files =>
  Object.fromEntries(times(count, (n) => [path(n), ""]));

/** One hostile text in a root and three members, which is all that a call's input has room for. */
const inFourFolders = (name: string, text: string): Files =>
  Object.fromEntries(["", "a/", "b/", "c/"].map((folder) => [folder + name, text]));

const scripts = (entries: string[][]): string => JSON.stringify({ scripts: Object.fromEntries(entries) });
const dotted = (parts: number): string => times(parts, () => "k").join(".");
const steps = (run: (n: number) => string): string =>
  fill((n) => `    - run: ${run(n)}\n`, "on: push\njobs:\n  a:\n    steps:\n");

export const hostileDrafts = (): Record<string, Files> => ({
  "scripts that call every script": {
    "yarn.lock": "",
    "package.json": scripts([
      ["build", times(32, () => "npm run * * * * * * * *").join(" && ")],
      ...times(490, (n) => [`${"a".repeat(400)}${n}`, "x"]),
    ]),
  },
  "many test scripts, each like many CI steps": {
    "package-lock.json": "",
    ...inFourFolders("package.json", scripts(times(999, (n) => [`test:${n}`, "a && b; c"]))),
    [WORKFLOW]: steps((n) => `npm run test:${n} ${"run ".repeat(17)}`),
  },
  "a long folder with many workspaces": {
    "go.mod": "module a",
    [`${"a".repeat(10_000)}/package.json`]: JSON.stringify({ workspaces: times(10_000, () => "a") }),
  },
  "globs that backtrack, over many members": {
    "package.json": JSON.stringify({ workspaces: times(999, (n) => `${"**/*a".repeat(38)}{b,${n}}`) }),
    ...listing(9000, (n) => `${"a".repeat(30)}/${n}/package.json`),
    ...listing(9000, (n) => `${"a".repeat(30)}/${n}/a.js`),
  },
  "TOML keys 70 parts deep": inFourFolders(
    "Cargo.toml",
    fill((n) => `a${n}.${dotted(69)}=1\n`),
  ),
  "TOML just within the limits": inFourFolders(
    "pyproject.toml",
    times(990, (n) => `a${n}.${dotted(11)}=1\n`).join(""),
  ),
  "TOML inline tables under deep keys": {
    "Cargo.toml": `a=${`{${dotted(78)}=`.repeat(78)}1${"}".repeat(78)}`,
  },
  "JSON of small values": inFourFolders(
    "package.json",
    fill(() => "[0],", '{"a":[', "0]}"),
  ),
  "XML elements inside one another": inFourFolders(
    "pom.xml",
    fill(() => "<a>"),
  ),
  "XML attributes": inFourFolders(
    "pom.xml",
    fill(() => `<a ${times(99, (n) => `${"a".repeat(60)}${n}="" `).join("")}/>`, "<a>", "</a>"),
  ),
  "YAML aliases that double": inFourFolders(
    "pubspec.yaml",
    fill((n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`, "a0: &a0 x\n"),
  ),
  "GitLab jobs that extend each other": {
    "Cargo.toml": "[package]",
    ".gitlab-ci.yml": times(999, (n) => `j${n}: {extends: [${times(8, () => "j998")}]}\n`).join(""),
  },
  "make targets that share one long recipe": {
    Makefile: fill(() => "\tx\n", "test lint build dev format check tests unit: test test test\n"),
    justfile: fill((n) => `test-${n}: ${"test-299 ".repeat(16)}\n`),
  },
  "targets of every purpose, each like many CI steps": {
    ...listing(4, (n) => ["go.mod", "Cargo.toml", "mix.exs", "Gemfile"][n] ?? ""),
    Makefile: `${times(299, (n) => `${["test", "lint", "install"][n % 3]}-${n}: long\n`).join("")}long:\n\t${"a ".repeat(999)}`,
    [WORKFLOW]: steps((n) => `make ${times(19, (m) => `test-${(n + m * 3) % 90}`).join(" ")}`),
  },
  "build scripts of nothing but keywords": {
    "setup.py": fill(() => "setup(extras_require='dev':test install_requires "),
    "CMakeLists.txt": fill(() => 'option(TESTS "\n', "project(a)\n"),
    "meson.options": fill(() => "option('tests' value "),
    "meson.build": "project('a')",
  },
  "a manifest in every folder": listing(20_000, (n) => `${n % 9}/${n}/${n % 2 ? "go.mod" : `${n}.csproj`}`),
  "every file in one folder": listing(
    20_000,
    (n) => `${n}${[".csproj", ".gemspec", "requirements.txt", ".py"][n % 4]}`,
  ),
  "a new extension on every path": listing(20_000, (n) => (n ? `a/${n}.x${n}` : "a.rs")),
  "many folders, each with a member": {
    "Cargo.toml": '[workspace]\nmembers=["crates/*"]',
    ...listing(19_000, (n) => `crates/${n >> 1}/${n % 2 ? "Cargo.toml" : "src/lib.rs"}`),
  },
});
