import type { Scene } from "@turnlog/engine";
import { outlineOf } from "@turnlog/engine";
import type { BeforeAndAfter } from "./debug/state-outline.ts";

/** What a player sees of a game that has no scene: its view as an outline, with the last step's changes picked out. */
export function outlineScene({ before, after }: BeforeAndAfter): Scene {
  return { panels: [{ title: "State", lines: outlineOf(Object(after), before) }] };
}
