import { isContainer, shortened } from "@turnlog/base";
import { type Game, z } from "@turnlog/engine";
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
  readonly #measures: readonly MatchMeasure[];

  /** Throws for an expression that is mistyped. */
  constructor(game: Game, measures: readonly NamedMeasure[]) {
    this.#measures = measures.map((measure) => new MatchMeasure(game, measure));
  }

  summarize(players: number, match: PastMatch): Summary {
    const uses: Summary["uses"] = Array.from({ length: players }, () => ({}));
    for (let step = 1; step <= match.length; step++) {
      const { player, command } = match.step(step);
      const { type, ...fields } = command;
      const keys = new Set([JSON.stringify([type])]);
      for (const [field, value] of valuesIn(fields, [])) keys.add(JSON.stringify([type, field, value]));
      for (const key of keys) uses[player][key] = (uses[player][key] ?? 0) + 1;
    }
    return { uses, measures: this.#measures.map((measure) => measure.of(match)) };
  }
}

/** The numbers, texts and booleans of a command. The items of a list count as values of the list's own field. */
function* valuesIn(value: unknown, path: readonly string[]): Generator<[field: string, value: unknown]> {
  if (Array.isArray(value)) for (const item of value) yield* valuesIn(item, path);
  else if (!isContainer(value))
    yield [path.join("."), typeof value === "string" ? shortened(value, MAX_VALUE_LENGTH) : value];
  else if (path.length < MAX_FIELD_DEPTH)
    for (const [key, part] of Object.entries(value)) yield* valuesIn(part, [...path, key]);
}
