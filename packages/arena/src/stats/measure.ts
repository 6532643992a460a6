import { copy, InputError, messageOf, shortened } from "@turnlog/base";
import { type Game, type Step, z } from "@turnlog/engine";
import { foldInPlace } from "@turnlog/engine/internal";
import { type Facts, Grouping, Measure } from "@turnlog/record/internal";

const MAX_GROUP_LENGTH = 100;
const NO_GROUP = "(none)";
/** The word `by` between two expressions, or a text in quotes, in which it means nothing. */
const BY = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?<![.\s])\s+(by)\s+/g;

/** A figure of the user's own: a name, and an expression over a match's last state or over each of its events. */
export const NamedMeasure = z.object({ name: z.string(), expression: z.string() });
export type NamedMeasure = z.infer<typeof NamedMeasure>;

/** A measure of one match. */
export const Measured = z.object({
  value: z.number().optional(),
  /** Of a grouped measure, each group's part of the value. */
  by: z.array(z.tuple([z.string(), z.number()])).optional(),
  /** If it names a field that no match has had yet, the error for that. */
  doubt: z.string().optional(),
});
export type Measured = z.infer<typeof Measured>;

/** A match that was played, or a record's timeline. */
export interface PastMatch {
  readonly length: number;
  step(step: number): Step;
  stateAt(step: number): object;
}

/** Takes one measure of the matches of one game. Every mistake in it is an `InputError` that has its name. */
export class MatchMeasure {
  readonly #game: Game;
  readonly #name: string;
  readonly #amount: Measure;
  readonly #grouping: Grouping | undefined;

  constructor(game: Game, { name, expression }: NamedMeasure) {
    const by = [...expression.matchAll(BY)].find(([, word]) => word);
    this.#game = game;
    this.#name = name;
    this.#amount = this.#naming(() => new Measure(game, expression.slice(0, by?.index)));
    this.#grouping = by && this.#naming(() => new Grouping(game, expression.slice(by.index + by[0].length)));
    if (!this.#reads("event") && (by || this.#reads("before", "command", "player"))) {
      const example = 'event.type == "died" by event.kind';
      throw new InputError(`--measure ${name}: by, before, command and player need an event, as in ${example}.`);
    }
  }

  of(match: PastMatch): Measured {
    const measured = this.#naming(() =>
      this.#reads("event")
        ? this.#sumOver(match)
        : { value: this.#amount.of({ state: match.stateAt(match.length), step: match.length }) },
    );
    return { ...measured, doubt: this.#doubt() };
  }

  #sumOver(match: PastMatch): Measured {
    const groups = new Map<string, number>();
    let value = 0;
    for (const facts of this.#eventsOf(match)) {
      const amount = this.#amount.of(facts);
      if (!amount) continue;
      const group = shortened(this.#grouping?.of(facts) ?? NO_GROUP, MAX_GROUP_LENGTH);
      groups.set(group, (groups.get(group) ?? 0) + amount);
      value += amount;
    }
    return { value, by: this.#grouping && [...groups] };
  }

  /** Each event, with the states on its two sides if they are read. Those change in place. */
  *#eventsOf(match: PastMatch): Generator<Facts> {
    const [before, state] = [copy<object>(match.stateAt(0)), copy<object>(match.stateAt(0))];
    const [readsBefore, readsState] = [this.#reads("before"), this.#reads("state")];
    for (let step = 1; step <= match.length; step++) {
      const { player, command, events } = match.step(step);
      for (const event of events) {
        if (readsState) foldInPlace(this.#game, state, [event]);
        yield { state, before, step, player, command, event };
        if (readsBefore) foldInPlace(this.#game, before, [event]);
      }
    }
  }

  #reads(...variables: readonly (keyof Facts)[]): boolean {
    return [this.#amount, this.#grouping].some((expression) => expression?.reads(...variables));
  }

  #doubt(): string | undefined {
    try {
      for (const expression of [this.#amount, this.#grouping]) this.#naming(() => expression?.assertFieldsExist());
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  }

  #naming<T>(job: () => T): T {
    try {
      return job();
    } catch (error) {
      throw error instanceof InputError ? new InputError(`--measure ${this.#name}: ${error.message}`) : error;
    }
  }
}
