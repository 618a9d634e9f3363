export default {
  testDir: ".",
  outputDir: "../../target/test-results",
  fullyParallel: true,
  workers: 2,
  retries: 0,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  projects: [
    { name: "native", use: { native: true }, grepInvert: /@polyfill/ },
    { name: "polyfill", use: { native: false }, grepInvert: /@native|@once/ },
  ],
};
