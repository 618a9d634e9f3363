import {
  A,
  addFrame,
  change,
  expect,
  expectPopup,
  expectTools,
  installSiteWorker,
  popup,
  test,
} from "./support";

const HEADERS = { "permissions-policy": "tools=*, geolocation=()" };

/** Tries the page's own API, and a fresh frame's before any script of ours could have run in it. */
const attempts = (frame, count = 4) =>
  frame.evaluate((count) => {
    const attempt = (document) =>
      document.modelContext
        ?.registerTool({ name: `tool${Math.random()}`, description: "d", execute() {} })
        .then(
          () => "registered",
          ({ name }) => name,
        ) ?? "unreachable";
    const fresh = (properties) =>
      document.body.appendChild(Object.assign(document.createElement("iframe"), properties)).contentDocument;
    return Promise.all(
      [document, fresh({}), fresh({ srcdoc: "<body>" }), fresh({ src: "/slow" })]
        .slice(0, count)
        .map(attempt),
    );
  }, count);

/** Without the last two frames: where it is allowed, a registration never settles if its frame navigates. */
const expectAllowed = async (page) => expect(await attempts(page, 2)).toEqual(["registered", "registered"]);

async function expectBlocked(page, native) {
  for (const frame of [
    page,
    await addFrame(page, { src: "/frame" }),
    await addFrame(page, { srcdoc: "<body>" }),
  ]) {
    expect(await frame.evaluate(() => "modelContext" in document || "ModelContext" in window)).toBe(false);
    for (const outcome of await attempts(frame))
      expect(["unreachable", "NotAllowedError"]).toContain(outcome);
    const allowed = await frame.evaluate(() => document.featurePolicy.allowedFeatures());
    expect(allowed).toContain("camera");
    expect(allowed).not.toContain("geolocation");
    if (native) expect(allowed).not.toContain("tools");
  }
}

test("blocking from the popup offers a reload, after which no frame can register, until it is unblocked", async ({
  chrome,
  web,
  enabled,
  native,
}) => {
  const page = await enabled(web.page(`${A}/`, "", HEADERS));
  const view = await popup(chrome, page);
  await view.shows("4 tools");
  await view.press("Block");
  await view.shows("Reload to block");
  await expectTools(page, []);
  await Promise.all([page.waitForEvent("load"), view.press("Reload")]);
  await view.shows("Neither this page nor its frames");
  await expectBlocked(page, native);

  await view.press("Unblock");
  await view.shows("Reload to unblock");
  await Promise.all([page.waitForEvent("load"), view.press("Reload")]);
  await view.shows("Off");
  if (native) await expectAllowed(page);
});

test("the options page blocks one exact origin, and offers the reload @native", async ({ chrome, web }) => {
  const page = await chrome.open(web.page(`${A}/`, "", HEADERS));
  await chrome.allow(A);
  const options = await chrome.open(chrome.url("options.html"));
  await options.getByLabel("Add a site").fill("a.test");
  await options.getByRole("button", { name: "Block", exact: true }).click();
  await Promise.all([
    page.waitForEvent("load"),
    options.getByRole("button", { name: "Reload 1 tab" }).click(),
  ]);
  await expectBlocked(page, true);
  for (const url of ["https://a.test:8443", "https://www.a.test"])
    await expectAllowed(await chrome.open(url));

  await change(chrome, "Enable", A);
  await page.reload();
  await expectTools(page);
});

test("the block holds behind a service worker that passes pages through", async ({ chrome, web, native }) => {
  await chrome.add(A, "Block");
  const page = await chrome.open(web.page(`${A}/`, "", HEADERS));
  for (const respond of [(request) => fetch(request), (request) => fetch(request.url)]) {
    await installSiteWorker(web, page, respond);
    await page.reload();
    expect(await page.evaluate(() => !!navigator.serviceWorker.controller)).toBe(true);
    await expectBlocked(page, native);
    await expectPopup(chrome, page, native ? "Neither this page nor its frames" : "Block not enforced");
    await page.evaluate(async () => (await navigator.serviceWorker.ready).unregister());
    await page.reload();
  }
});

test("a page that the site's service worker builds is never shown as blocked", async ({ chrome, web }) => {
  await chrome.add(A, "Block");
  const page = await chrome.open(A);
  await installSiteWorker(
    web,
    page,
    () => new Response("<body>", { headers: { "content-type": "text/html" } }),
  );
  await page.reload();
  await expectPopup(chrome, page, "Block not enforced");
  expect(await page.evaluate(() => "modelContext" in document)).toBe(false);
});

test("a site that spoils the header with a malformed one of its own is never shown as blocked @native", async ({
  chrome,
  web,
}) => {
  await chrome.add(A, "Block");
  await expectPopup(
    chrome,
    await chrome.open(web.page(`${A}/`, "", { "permissions-policy": 'a="' })),
    "Block not enforced",
  );
});
