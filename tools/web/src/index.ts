// The exported replay, as `#web`.

export { exportPage } from "./document.ts";
