import type { ReplayData } from "../replay-data.ts";
import { byId, html } from "./dom.ts";
import { createLog } from "./log.ts";
import { pictureSource } from "./pictures.ts";
import { drawScene } from "./scene.ts";
import { drawState } from "./state.ts";
import { Transport } from "./transport.ts";

const data = await readData(byId("data", HTMLScriptElement));
const stage = byId("stage", HTMLElement);
const pictureAt = pictureSource(data);
const markInLog = createLog(byId("log", HTMLOListElement), data);

byId("seats", HTMLElement).append(...data.seats.map(({ label, color }) => html("bdi", color, [label])));
new Transport(data.frames.length, (step) => {
  stage.replaceChildren(...drawStep(step));
  markInLog(step);
});

function drawStep(step: number): HTMLElement[] {
  const picture = pictureAt(step);
  if (!data.hasScenes) return drawState(picture, pictureAt(Math.max(0, step - 1)));
  try {
    return drawScene(Object(picture));
  } catch (error) {
    // A game in JavaScript may return anything as its scene, and the log is still worth reading.
    return [html("p", "status red", [`The game's scene cannot be drawn: ${error}`])];
  }
}

async function readData({ type, text }: HTMLScriptElement): Promise<ReplayData> {
  if (type === "application/json") return JSON.parse(text);
  const packed = new Blob([Uint8Array.from(atob(text), (character) => character.charCodeAt(0))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).json();
}
