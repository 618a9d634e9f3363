// An observer that hears every change of a busy page doubles its work, even with an empty callback.

const PAUSE_MS = 100;

/** Calls `look` on a change to the page, then stops observing for a moment, and calls it once more. */
export function watchChanges(options: MutationObserverInit, look: () => void): void {
  const observer = new window.MutationObserver(() => {
    observer.disconnect();
    setTimeout(resume, PAUSE_MS);
    look();
  });
  const resume = () => {
    observer.observe(document, { childList: true, subtree: true, ...options });
    look();
  };
  resume();
}
