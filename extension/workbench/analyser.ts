// Decides where a text is analysed: a short one at once, so that its score is in the next frame, and a long
// one in a worker, so that typing does not wait.

import { type Analysis, analyse, type Question } from "./analysis";

/** Up to this many characters, an analysis takes about a millisecond. */
const SHORT = 16_000;

let worker: Worker | undefined;
let busy = false;
let latest: { question: Question; show: (analysis: Analysis | null) => void } | undefined;

function inWorker(question: Question): Promise<Analysis> {
  worker ??= new Worker("workbench-analyst.js");
  worker.postMessage(question);
  return new Promise((resolve) =>
    worker?.addEventListener("message", ({ data }) => resolve(data), { once: true }),
  );
}

function answer(question: Question): Promise<Analysis> | null {
  if (!question.yaml.trim()) return null;
  return question.yaml.length + (question.existing?.length ?? 0) <= SHORT
    ? analyse(question)
    : inWorker(question);
}

/** Calls `show` with the analysis, null for a blank text, unless a later question has come meanwhile. */
export async function ask(question: Question, show: (analysis: Analysis | null) => void): Promise<void> {
  latest = { question, show };
  if (busy) return;
  busy = true;
  let asked: typeof latest;
  let analysis: Analysis | null;
  do {
    asked = latest;
    analysis = await answer(asked.question);
  } while (asked !== latest);
  busy = false;
  asked.show(analysis);
}
