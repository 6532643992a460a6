import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { creditFor } from "@turnlog/engine/internal";
import type { PageData, Replay } from "./page-data.ts";
import { titleOf } from "./title.ts";

/** Less data than this stays as JSON, so that anyone can read what a page gives away. */
const PACK_FROM_BYTES = 2 ** 20;

/** A `picture` in the JSON of a scene, or in that of a delta. */
const PICTURE = /"picture":\[?"([\w-]+)"/g;

const FAVICON =
  "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E%3Crect width='16' height='16' rx='4' fill='%232563c9'/%3E%3Cpath d='M6 4v8l6-4z' fill='%23fff'/%3E%3C/svg%3E";

/** A match as one HTML page that needs no network, with only the icons that it uses. */
export function replayHtml(replay: Replay): string {
  const used = new Set(Array.from(JSON.stringify(replay).matchAll(PICTURE), ([, name]) => name));
  const icons = Object.fromEntries(Object.entries(allIcons()).filter(([name]) => used.has(name)));
  return pageHtml(`${titleOf(replay.game.name)} · turnlog replay`, { icons, replay }, "'none'");
}

/** The page of `turnlog web`. It may talk to its own server, and to nothing else. */
export function appHtml(): string {
  return pageHtml("turnlog", { icons: allIcons() }, "'self'");
}

function pageHtml(title: string, data: PageData, connectTo: string): string {
  // Within a page, these would end the script's element or keep it from ending.
  const script = readBuilt("page.js").replace(/<(?=\/script|!--)/gi, "\\x3c");
  const style = readBuilt("page.css");
  const allowed = `script-src ${hashOf(script)}; style-src ${hashOf(style)}; img-src data:; connect-src ${connectTo}`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; ${allowed}; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>${escapeHtml(title)}</title>
<link rel="icon" href="${FAVICON}">
<style>${style}</style>
</head>
<body>
<div id="app"><noscript>This page needs JavaScript.</noscript></div>
<p id="icon-credit" hidden>${escapeHtml(creditFor(Object.keys(data.icons)))}</p>
<pre id="licences" hidden>${escapeHtml(readBuilt("page.LICENSE.txt"))}</pre>
${dataBlock(data)}
<script type="module">${script}</script>
</body>
</html>
`;
}

/** One of the files that `npm run build` has Vite make. */
function readBuilt(name: string): string {
  // A browser hashes a script after it has made every line break a line feed.
  return readFileSync(new URL(`../page/${name}`, import.meta.url), "utf8").replaceAll("\r\n", "\n");
}

function allIcons(): Record<string, string> {
  return JSON.parse(readBuilt("icons.json"));
}

function dataBlock(data: PageData): string {
  // With no "<" in it, no text of a match can close the element.
  const json = JSON.stringify(data).replaceAll("<", "\\u003c");
  if (Buffer.byteLength(json) < PACK_FROM_BYTES) return `<script id="data" type="application/json">${json}</script>`;
  return `<script id="data" type="application/gzip">${gzipSync(json).toString("base64")}</script>`;
}

function hashOf(source: string): string {
  return `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
