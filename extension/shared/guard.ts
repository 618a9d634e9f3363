/**
 * Whether this frame has its site's origin, as has every frame above it.
 * A sandboxed frame's `location.origin` still names the site. Its `self.origin` does not.
 */
export const isAdmittedFrame = (): boolean =>
  self.origin !== "null" &&
  // A match pattern for `a.test` also matches `a.test.`, which is another origin.
  !location.hostname.endsWith(".") &&
  [...location.ancestorOrigins].every((origin) => origin === self.origin);
