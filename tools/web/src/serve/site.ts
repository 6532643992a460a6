import type { App, IsolatedSettings } from "@turnlog/server/internal";
import { appHtml } from "../page-html.ts";

const HEADERS = { "cache-control": "no-cache", "x-frame-options": "DENY", "x-content-type-options": "nosniff" };

/** The server's setting that has it serve the page's methods, on the matches in `dir`. */
export function webExtension(dir: string): IsolatedSettings["extension"] {
  return { module: new URL("./extension.js", import.meta.url).href, data: { dir } };
}

/** The one route. Every other address of the page is a fragment. */
export function addPage(app: App): void {
  const html = appHtml();
  app.get("/", (context) => context.html(html, 200, HEADERS));
}
