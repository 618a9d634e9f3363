// Its own file in `dist/`, so that a page that never calls a tool does not load the glue.

import { load, step as stepWith } from "../shared/engine";

export { load };

export const step = (tool: string, input: string) =>
  stepWith(tool, input, { page: top?.location.href, responses: [] });
