// Its own file in `dist/`, so that a page that never calls a tool does not load the glue.

export { load, step } from "../shared/engine";
