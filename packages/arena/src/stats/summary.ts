import { InputError, isContainer, messageOf, shortened } from "@turnlog/base";
import { type Game, type Step, z } from "@turnlog/engine";
import { Measure } from "@turnlog/record/internal";

const MAX_FIELD_DEPTH = 3;
const MAX_VALUE_LENGTH = 100;

/** A figure of the user's own: a name, and an expression over a match's last state. */
export const NamedMeasure = z.object({ name: z.string(), expression: z.string() });
export type NamedMeasure = z.infer<typeof NamedMeasure>;

/** What statistics keep of a match, besides its result. */
export const Summary = z.object({
  /** For each seat, how often it used each `CommandUse`, by that one's JSON. */
  uses: z.array(z.record(z.string(), z.number())),
  /** For each measure, its value if it has one; and if it names a field that no match has had yet, the error for that. */
  measures: z.array(z.object({ value: z.number().optional(), doubt: z.string().optional() })),
});
export type Summary = z.infer<typeof Summary>;

/** A type of command, or that type with one value in one of its fields. */
export type CommandUse = readonly [type: string, field?: string, value?: unknown];

/** Sums up the matches of one game. */
export class Summarizer {
  readonly #measures: readonly (readonly [name: string, Measure])[];

  /** Throws for an expression that is mistyped. */
  constructor(game: Game, measures: readonly NamedMeasure[]) {
    this.#measures = measures.map(({ name, expression }) => [name, naming(name, () => new Measure(game, expression))]);
  }

  summarize(players: number, steps: Iterable<Step>, state: object): Summary {
    const uses: Summary["uses"] = Array.from({ length: players }, () => ({}));
    let last = 0;
    for (const { step, player, command } of steps) {
      const { type, ...fields } = command;
      const keys = new Set([JSON.stringify([type])]);
      for (const [field, value] of valuesIn(fields, [])) keys.add(JSON.stringify([type, field, value]));
      for (const key of keys) uses[player][key] = (uses[player][key] ?? 0) + 1;
      last = step;
    }
    const measures = this.#measures.map(([name, measure]) => ({
      value: naming(name, () => measure.of({ state, step: last })),
      doubt: doubtAbout(name, measure),
    }));
    return { uses, measures };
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

function doubtAbout(name: string, measure: Measure): string | undefined {
  try {
    naming(name, () => measure.assertFieldsExist());
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

function naming<T>(name: string, job: () => T): T {
  try {
    return job();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`--measure ${name}: ${error.message}`) : error;
  }
}
