// What the polyfill cannot know by itself: whether the frames above this one may have tools.

import { loadOf } from "../shared/document";

const VERDICT = Symbol.for("faf-webmcp/verdict");

type Verdict = PromiseWithResolvers<boolean>;

/** Content scripts of one origin share a world, so a frame can await its parent's, whichever started first. */
function verdictOf(frame: Window): Verdict {
  const holder = frame.document as { [VERDICT]?: Verdict };
  holder[VERDICT] ??= Promise.withResolvers();
  return holder[VERDICT];
}

/** `own` is what this frame's headers allow. Waits for as long as those of a frame above are unknown. */
export async function isAllowedFromAbove(own: boolean): Promise<boolean> {
  verdictOf(window).resolve(own);
  let allowed = own;
  for (let frame: Window = window; allowed && frame.frameElement; ) {
    frame = frame.parent;
    // A blank frame has no headers and no script. After `document.open()` only its load shows that it is one.
    if (loadOf(frame)?.name.startsWith(`${origin}/`)) allowed = await verdictOf(frame).promise;
  }
  return allowed;
}
