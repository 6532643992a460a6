import { copy, isContainer, leavesOf, shortened } from "@turnlog/base";
import { type Game, type Step, z } from "@turnlog/engine";
import { foldInPlace } from "@turnlog/engine/internal";
import { MatchMeasure, Measured, type NamedMeasure, type PastMatch } from "./measure.ts";

const MAX_FIELD_DEPTH = 3;
const MAX_VALUE_LENGTH = 100;

/** What statistics keep of a match, besides its result. */
export const Summary = z.object({
  /** For each seat, how often it used each `CommandUse`, by that one's JSON. */
  uses: z.array(z.record(z.string(), z.number())),
  measures: z.array(Measured),
});
export type Summary = z.infer<typeof Summary>;

/** A type of command, or that type with one value in one of its fields. */
export type CommandUse = readonly [type: string, field?: string, value?: unknown];

/** Sums up the matches of one game. */
export class Summarizer {
  readonly #game: Game;
  readonly #measures: readonly MatchMeasure[];

  /** Throws for an expression that is mistyped. */
  constructor(game: Game, measures: readonly NamedMeasure[]) {
    this.#game = game;
    this.#measures = measures.map((measure) => new MatchMeasure(game, measure));
  }

  summarize(players: number, match: PastMatch): Summary {
    const uses: Summary["uses"] = Array.from({ length: players }, () => ({}));
    const state = copy<object>(match.stateAt(0));
    for (let number = 1; number <= match.length; number++) {
      const step = match.step(number);
      const { player, events } = step;
      const { type, ...fields } = step.command;
      const keys = new Set([JSON.stringify([type])]);
      for (const [field, value] of valuesIn({ piece: pieceUsed(state, step), ...fields }, []))
        keys.add(JSON.stringify([type, field, value]));
      for (const key of keys) uses[player][key] = (uses[player][key] ?? 0) + 1;
      foldInPlace(this.#game, state, events);
    }
    return { uses, measures: this.#measures.map((measure) => measure.of(match)) };
  }
}

/**
 * The texts, such as its `kind`, of the first of the sender's own pieces that a step names by its id. A piece has an `id`
 * and an `owner`, and lies in a list or a map at the top of the state. A cell or an id in a command would not tell which
 * unit is strong.
 */
function pieceUsed(before: object, { player, command, events }: Step): object {
  const things: unknown[] = Object.values(before).filter(isContainer).flatMap(Object.values);
  const own = things.filter(isContainer).filter(({ id, owner }) => typeof id === "string" && owner === player);
  const isTrait = ([key, field]: [string, unknown]): boolean => key !== "id" && typeof field === "string";
  for (const { value } of own.length > 0 ? leavesOf([command, events]) : []) {
    const piece = own.find(({ id }) => id === value);
    if (piece) return Object.fromEntries(Object.entries(piece).filter(isTrait));
  }
  return {};
}

/** The numbers, texts and booleans of a command. The items of a list count as values of the list's own field. */
function* valuesIn(value: unknown, path: readonly string[]): Generator<[field: string, value: unknown]> {
  if (Array.isArray(value)) for (const item of value) yield* valuesIn(item, path);
  else if (!isContainer(value))
    yield [path.join("."), typeof value === "string" ? shortened(value, MAX_VALUE_LENGTH) : value];
  else if (path.length < MAX_FIELD_DEPTH)
    for (const [key, part] of Object.entries(value)) yield* valuesIn(part, [...path, key]);
}
