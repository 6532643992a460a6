// The web page, and the methods that serve it.

export { appHtml, replayHtml } from "./page-html.ts";
export { replayOf } from "./replay/replay.ts";
export { PAGE_EXTENSION, pageMethods } from "./serve/methods.ts";
