// A question to the worker can be lost: with an error or an empty answer if the worker stops, and without a word
// if the page enters the back/forward cache first.

import { isFailure } from "../shared/failure";

const unanswered = new Set<() => void>();

/** Call when the page comes back from the cache. */
export function askAgain(): void {
  for (const giveUp of unanswered) giveUp();
}

/** Asks up to three times. The last wait is longer than the `HEAD` request that an answer may need. */
export function insist<T>(question: () => Promise<T>): Promise<T> {
  const once = (patience: number) => {
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    // A worker that is still stopping would fail an immediate second question too.
    const pause = () => setTimeout(reject, 250);
    setTimeout(reject, patience);
    unanswered.add(reject);
    question().then((answer) => (!answer || isFailure(answer) ? pause() : resolve(answer)), pause);
    return promise.finally(() => unanswered.delete(reject));
  };
  return once(3000)
    .catch(() => once(3000))
    .catch(() => once(15_000));
}
