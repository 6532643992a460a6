import type { Action, Grid, Point, Prompt, Scene, Selection, Tagged } from "@turnlog/engine";
import { clamp } from "../steps.ts";

/** How far each arrow key moves a cursor. */
export const ARROWS: Readonly<Record<string, Point>> = {
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
};

export function isArrow(key: string): boolean {
  return Object.hasOwn(ARROWS, key);
}

/** A cursor and a selection, and what keys do to them. It needs no game, so a browser can keep one too. */
export class CursorState {
  place: Point = { x: 0, y: 0 };
  selection: Selection = {};

  get hasSelection(): boolean {
    return Object.values(this.selection).some((value) => value !== undefined);
  }

  clearSelection(): void {
    this.selection = {};
  }

  /** Does all that an action asks, unless `send` says that its command was refused. */
  perform({ command, select, cursor }: Action, send: (command: Tagged) => boolean): void {
    if (command && !send(command)) return;
    if (command || select) this.selection = select ?? {};
    if (cursor) this.place = cursor;
  }

  /** Moves the cursor by so many cells, within a grid. */
  moveCursor({ x, y }: Point, { width, height }: Grid): void {
    const from = this.place;
    this.place = { x: clamp(from.x + x, 0, width - 1), y: clamp(from.y + y, 0, height - 1) };
  }
}

/** A scene with a prompt's marks over its own. */
export function withPromptMarks(scene: Scene, prompt: Prompt | undefined, hasSelection: boolean): Scene {
  if (!scene.grid || !prompt?.marks) return scene;
  // While something is selected, the last step's marks would be taken for its own.
  const isPicking = hasSelection || prompt.marks.some(({ kind }) => kind === "actor");
  const earlier = (scene.grid.marks ?? []).filter(({ kind }) => kind === "danger" || !isPicking);
  return { ...scene, grid: { ...scene.grid, marks: [...earlier, ...prompt.marks] } };
}
