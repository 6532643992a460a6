import { InputError, messageOf } from "@turnlog/base";
import type { Game } from "@turnlog/engine";
import * as fc from "fast-check";
import { arbitraryOf } from "./schema.ts";

/** How the seats of one match choose their commands. */
export interface PlayStyle {
  /** Seeds the choices. */
  readonly seed: string;
  /** How often one of the game's own bots chooses. */
  readonly botShare: number;
  /** Whether to pick a type first and then a command of it, so that a type with few forms is not drowned out. */
  readonly byType: boolean;
  /** For how many steps the same types stay favoured or left out. */
  readonly spell: number;
  /** How often to make for a command like the seat's last, or for one end of the list. */
  readonly habit: number;
  /** How often to play an accepted command that is not listed, such as a resignation. */
  readonly unlistedShare: number;
}

/** A match to be played, apart from its setup. */
export interface RunPlan {
  readonly seed: string;
  readonly style: PlayStyle;
}

const seeds = fc.noBias(fc.nat()).map((number) => number.toString(36));

export const plans: fc.Arbitrary<RunPlan> = fc.noBias(
  fc.record({
    seed: seeds,
    style: fc.record({
      seed: seeds,
      botShare: fc.constantFrom(0, 0, 0, 0, 0.5, 0.9, 1, 1),
      byType: fc.constantFrom(true, true, true, false),
      spell: fc.constantFrom(10, 30, 100),
      habit: fc.constantFrom(0, 0, 0.3, 0.8),
      unlistedShare: fc.constantFrom(0, 0, 0.05, 0.5),
    }),
  }),
);

/** Where a game's setups come from: a list, all of which must work, or an arbitrary, which may miss. */
export type Setups =
  | { readonly list: readonly unknown[]; readonly origin?: "setups" }
  | { readonly arbitrary: fc.Arbitrary<unknown>; readonly origin: "setups" | "schema" };

/** How many generated setups in a row the game may turn down. */
export const MAX_SETUP_MISSES = 200;

/** The setup that was asked for; else the game's `setups`; else the default one; else modest ones from the schema. */
export function setupsOf(game: Game, asked: unknown): Setups {
  const { setups, schemas } = game;
  if (asked !== undefined) return { list: [asked] };
  if (typeof setups === "function") return { arbitrary: callSetups(game, setups), origin: "setups" };
  if (setups?.length) return { list: setups, origin: "setups" };
  if (schemas.setup.safeParse({}).success) return { list: [{}] };
  return { arbitrary: arbitraryOf(schemas.setup, "setup"), origin: "schema" };
}

/** The error for setups that the game turns down. `index` is the place in a list of the one at fault. */
export function unusable(game: Game, setups: Setups, index: number, error: InputError): InputError {
  if (!setups.origin) return error;
  if ("list" in setups) return new InputError(`setups[${index}] of ${game.name} cannot be used. ${error.message}`);
  const source = setups.origin === "setups" ? "its setups" : "its setup schema";
  const advice = "List some under `setups` in the game, or give one (--setup).";
  return new InputError(
    `${game.name} turned down ${MAX_SETUP_MISSES} setups made from ${source}. ${advice} The last: ${error.message}`,
  );
}

function callSetups(game: Game, setups: (library: typeof fc) => fc.Arbitrary<unknown>): fc.Arbitrary<unknown> {
  try {
    const arbitrary = setups(fc);
    if (typeof arbitrary?.generate === "function") return arbitrary;
    throw new TypeError("it must return an arbitrary, such as fc.record({ … }).");
  } catch (error) {
    throw new InputError(`The setups function of ${game.name} failed: ${messageOf(error)}`, { cause: error });
  }
}
