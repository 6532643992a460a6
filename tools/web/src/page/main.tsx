/// <reference lib="dom" />
/// <reference lib="dom.iterable" />

import { createRoot } from "react-dom/client";
import type { PageData } from "../page-data.ts";
import { App } from "./app.tsx";
import { watchPointer } from "./pointer.ts";
import { ReplayScreen } from "./replay/replay-screen.tsx";
import { Icons } from "./scene/picture.tsx";

const { icons, replay } = await readData();
watchPointer();

createRoot(document.getElementById("app") ?? document.body, {
  // A scene that cannot be drawn is said so on the page.
  onCaughtError: () => {},
}).render(<Icons value={icons}>{replay ? <ReplayScreen replay={replay} /> : <App />}</Icons>);

async function readData(): Promise<PageData> {
  const block = document.getElementById("data");
  if (!(block instanceof HTMLScriptElement)) throw new Error("The page has no data.");
  if (block.type === "application/json") return JSON.parse(block.text);
  const packed = new Blob([Uint8Array.from(atob(block.text), (character) => character.charCodeAt(0))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).json();
}
