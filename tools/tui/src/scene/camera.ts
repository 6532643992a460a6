import type { Grid, Point } from "@turnlog/engine";
import { clamp } from "@turnlog/presenter";
import type { Binding } from "../widgets/bindings.tsx";
import { scrollTo } from "../widgets/list.tsx";
import type { Size } from "../widgets/pane.tsx";

const MARGIN = 2;
const STRIDE = 3;
const PANS: Readonly<Record<string, Point>> = {
  H: { x: -STRIDE, y: 0 },
  J: { x: 0, y: STRIDE },
  K: { x: 0, y: -STRIDE },
  L: { x: STRIDE, y: 0 },
};

/** The cells of a grid that are in sight. */
export type Window = Point & Size;

/** Pans over a grid that is too large: after the action, or by hand until the action moves on. */
export class Camera {
  #origin: Point = { x: 0, y: 0 };
  #followed: string | undefined;

  pan(by: Point): void {
    this.#origin = { x: this.#origin.x + by.x, y: this.#origin.y + by.y };
  }

  frame(grid: Grid, { width, height }: Size, cursor?: Point): Window {
    const focus = cursor ?? grid.focus ?? grid.marks?.findLast(({ kind }) => kind === "actor");
    const subject = focus && [focus.x, focus.y, width, height].join();
    let { x, y } = this.#origin;
    if (focus && subject !== this.#followed) {
      x = scrollTo(x, focus.x, width, grid.width, MARGIN);
      y = scrollTo(y, focus.y, height, grid.height, MARGIN);
    }
    this.#followed = subject;
    this.#origin = { x: clamp(x, 0, grid.width - width), y: clamp(y, 0, grid.height - height) };
    return { ...this.#origin, width, height };
  }
}

export function panBinding(camera: Camera): Binding {
  return { keys: Object.keys(PANS), help: "pan a large map", act: (index) => camera.pan(Object.values(PANS)[index]) };
}
