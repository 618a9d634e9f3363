export default {
  testDir: ".",
  outputDir: "../../target/test-results",
  fullyParallel: true,
  // One more than the two cores of a small CI machine, since many tests spend time waiting.
  workers: 3,
  retries: 0,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  projects: [
    { name: "native", use: { native: true }, grepInvert: /@polyfill/ },
    { name: "polyfill", use: { native: false }, grepInvert: /@native|@once/ },
  ],
};
