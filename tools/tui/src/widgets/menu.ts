import { clamp } from "@turnlog/presenter";
import type { Key } from "../terminal/screen.ts";
import { type Block, type Size, scrollTo } from "../text/block.ts";
import { DIM, fit, run } from "../text/row.ts";

const PAGE = 10;
const MOVES: Readonly<Record<Key, number>> = {
  up: -1,
  down: 1,
  pageup: -PAGE,
  pagedown: PAGE,
  home: Number.NEGATIVE_INFINITY,
  end: Number.POSITIVE_INFINITY,
};

/** A cursor in a list that scrolls. */
export class Menu {
  index = 0;
  #first = 0;

  /** Says whether the key was one that moves the cursor. */
  move(key: Key, count: number): boolean {
    if (!Object.hasOwn(MOVES, key)) return false;
    this.index = clamp(this.index + MOVES[key], 0, count - 1);
    return true;
  }

  draw(items: readonly { readonly label: string }[], { width, height }: Size): Block {
    const room = items.length > height ? height - 1 : height;
    this.#first = scrollTo(this.#first, this.index, room, items.length, 1);
    const rows = items.slice(this.#first, this.#first + room).map(({ label }, offset) => {
      const isChosen = this.#first + offset === this.index;
      return fit([run(`${isChosen ? "›" : " "} ${label} `, { inverse: isChosen })], width);
    });
    return room < height ? [...rows, [run(`  ${this.index + 1} of ${items.length}`, DIM)]] : rows;
  }
}
