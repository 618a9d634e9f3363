/** Whether the tab shows Chrome's error page. Only Chrome's refusal to run a script there tells us. */
export const failedToLoad = (tabId: number): Promise<boolean> =>
  chrome.scripting.executeScript({ target: { tabId }, func: () => {}, injectImmediately: true }).then(
    () => false,
    (error: Error) => error.message.includes("error page"),
  );

/** How many of the tab's frames get no tools for being sandboxed or of another origin. */
export async function refusedFrames(tabId: number): Promise<number> {
  const func = () => {
    const refusedIn = (parent: Window): number => {
      const frames = Array.from({ length: parent.length }, (_, index) => parent[index] as Window);
      // The prototype of a window of another origin reads as null.
      return frames.reduce(
        (count, frame) => count + (Object.getPrototypeOf(frame) ? refusedIn(frame) : 1),
        0,
      );
    };
    return refusedIn(window);
  };
  const results = await chrome.scripting
    .executeScript({ target: { tabId }, func, injectImmediately: true })
    .catch(() => []);
  return results[0]?.result ?? 0;
}
