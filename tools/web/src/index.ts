// The browser's side of turnlog, as `#web`: what makes the page and its data. The page itself is in page/.

export { replayHtml } from "./page-html.ts";
export { replayOf } from "./replay/replay.ts";
export { addPage, webExtension } from "./serve/site.ts";
