// A question to the worker can be lost: with an error if the worker stops as it answers, and without a word
// if the page enters the back/forward cache first.

import { isFailure } from "../shared/failure";

const unanswered = new Set<() => void>();

/** Call when the page comes back from the cache. */
export function askAgain(): void {
  for (const giveUp of unanswered) giveUp();
}

/** Asks up to three times, which covers each way of losing a question. */
export function insist<T>(question: () => Promise<T>): Promise<T> {
  const once = () => {
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    unanswered.add(reject);
    question().then((answer) => (isFailure(answer) ? reject() : resolve(answer)), reject);
    return promise.finally(() => unanswered.delete(reject));
  };
  return once().catch(once).catch(once);
}
