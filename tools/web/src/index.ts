// The web page, and the methods that serve it.

export { replayHtml } from "./page-html.ts";
export { replayOf } from "./replay/replay.ts";
export { addPage, webExtension } from "./serve/site.ts";
