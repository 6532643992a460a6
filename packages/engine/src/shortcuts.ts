import { copy } from "@turnlog/base";
import type { Game } from "./game.ts";
import type { Random } from "./random.ts";
import type { Tagged } from "./rules.ts";

// Quicker ways to the very results of `legal` and `imagine`, which the kit knows. Each is a property of the member that
// it stands for, so that a variant made by `{ ...game, legal }` loses it.

/** A list whose items may be made only when they are asked for. An array is one. */
export interface LazyList<Item> {
  readonly length: number;
  at(index: number): Item | undefined;
}

/** Makes states that fit one view. Each is the caller's own, and shares nothing. */
export type Imaginer<State = object> = (random: Random) => State;

interface Shortcuts {
  readonly legal: Game["legal"] & { lazily?(state: object, player: number): LazyList<Tagged> };
  /** `prepare` does what is the same for every deal. */
  readonly imagine?: Game["imagine"] & { prepare?(view: object, player: number): Imaginer };
}

/** The commands of an active seat, for a caller that will take only one. */
export function lazyLegal(game: Shortcuts, state: object, player: number): LazyList<Tagged> {
  return game.legal.lazily ? game.legal.lazily(state, player) : game.legal(state, player);
}

/** Imagines a copy of a seat's view, as often as it is asked. Without `imagine`, the view is the state. */
export function imaginerOf(game: Shortcuts, view: object, player: number): Imaginer {
  // The caller may change its view, and rules that read a frozen one slow down for good.
  const own = copy(view);
  return (
    game.imagine?.prepare?.(own, player) ?? ((random) => copy(game.imagine ? game.imagine(own, player, random) : own))
  );
}
