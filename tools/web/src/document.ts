import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import type { Viewer } from "turnlog";
import type { Timeline } from "turnlog/record";
import { precompute } from "./precompute.ts";
import type { ReplayData } from "./replay-data.ts";
import { pageScript } from "./script.ts";
import { STYLE } from "./style.ts";

/** Less data than this stays as JSON, so that anyone can read what a page gives away. */
const PACK_FROM_BYTES = 2 ** 20;

const ICONS = {
  first: "M5 5h2v14H5zM19 5v14L8 12z",
  back: "M15.5 6.5 14 5l-7 7 7 7 1.5-1.5L10 12z",
  play: "M8 5v14l11-7z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  forward: "M8.5 6.5 10 5l7 7-7 7-1.5-1.5L14 12z",
  last: "M17 5h2v14h-2zM5 5v14l11-7z",
};

/** A match as one HTML page that needs no network and holds no game code, nor anything that the viewer may not know. */
export function exportPage(timeline: Timeline, viewer: Viewer = "all"): string {
  const data = precompute(timeline, viewer);
  const script = pageScript();
  const allowed = `script-src ${hashOf(script)}; style-src ${hashOf(STYLE)}`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; ${allowed}; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(data.game)} · turnlog replay</title>
<style>${STYLE}</style>
</head>
<body>
<header><h1>${escapeHtml(data.game)}</h1><div id="seats"></div><p>${escapeHtml(data.caption)}</p></header>
<main id="stage"><noscript>This replay needs JavaScript.</noscript></main>
<aside aria-label="Log"><ol id="log"></ol></aside>
<footer>
${button("first", "First step (Home)")}${button("back", "Step back (←)")}
${button("play", "Play or pause (Space)", ICONS.pause)}
${button("forward", "Step forward (→)")}${button("last", "Last step (End)")}
<input id="slider" type="range" min="0" max="${data.frames.length}" value="0" aria-label="Step">
<a id="position" title="A link to this step"></a>
<select id="speed" aria-label="Steps a second">
<option value="1">1 step/s<option value="4" selected>4 steps/s<option value="15">15 steps/s<option value="60">60 steps/s
</select>
</footer>
${dataBlock(data)}
<script type="module">${script}</script>
</body>
</html>
`;
}

function button(id: keyof typeof ICONS, label: string, ...otherIcons: string[]): string {
  const icons = [ICONS[id], ...otherIcons].map((path) => `<svg viewBox="0 0 24 24"><path d="${path}"/></svg>`);
  return `<button id="${id}" title="${label}" aria-label="${label}">${icons.join("")}</button>`;
}

function dataBlock(data: ReplayData): string {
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
