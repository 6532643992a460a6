import { isContainer } from "@turnlog/base";
import { createRandom, type Game, type Random, type Step, type Tagged, type Teams } from "@turnlog/engine";
import type { ScriptedMove } from "../script.ts";
import type { PlayStyle } from "./plans.ts";

/** What choosing a command needs to know of a match. */
export interface GeneratedMatch {
  readonly game: Game;
  readonly players: number;
  readonly teams: Teams;
  readonly state: object;
  readonly steps: readonly Step[];
  readonly active: readonly number[];
  legal(player: number): readonly Tagged[];
}

/** A type that is left out keeps a trace of a chance, for when nothing else is legal. */
const TYPE_WEIGHTS = [1e-6, 1, 1, 1, 1, 6];
const HABITS = ["again", "again", "first", "last"] as const;
/** How many commands to look at for one that is like the seat's last. */
const LIKENESS_TRIES = 8;

/** Picks among the legal commands for every seat, in the manner of a style. */
export class StyledPlayer {
  readonly random: Random;
  readonly #match: Pick<GeneratedMatch, "active" | "legal">;
  readonly #style: PlayStyle;
  readonly #weights = new Map<string, number>();
  readonly #last: (Tagged | undefined)[] = [];
  #habit: (typeof HABITS)[number] = "again";
  #picks = 0;

  constructor(
    match: Pick<GeneratedMatch, "active" | "legal">,
    style: PlayStyle,
    random: Random = createRandom(style.seed),
  ) {
    this.#match = match;
    this.#style = style;
    this.random = random;
  }

  /** One of the seats that have a command listed. */
  seat(): number | undefined {
    const able = this.#match.active.filter((seat) => this.#match.legal(seat).length > 0);
    return able.length > 0 ? this.random.pick(able) : undefined;
  }

  pick(player: number): ScriptedMove {
    const { random } = this;
    // Tastes change now and then, or a match that leaves out the way to end a turn would never move on.
    if (this.#picks++ % this.#style.spell === 0) {
      this.#weights.clear();
      this.#habit = random.pick(HABITS);
    }
    const legal = this.#match.legal(player);
    const choices = this.#style.byType ? this.#ofOneType(legal) : legal;
    const command =
      random.float() < this.#style.habit ? this.#byHabit(choices, this.#last[player]) : random.pick(choices);
    this.#last[player] = command;
    return { player, command };
  }

  #ofOneType(legal: readonly Tagged[]): readonly Tagged[] {
    const types = new Set<string>();
    for (const command of legal) types.add(command?.type);
    if (types.size === 1) return legal;
    for (const type of types) if (!this.#weights.has(type)) this.#weights.set(type, this.random.pick(TYPE_WEIGHTS));
    const chosen = this.random.weighted([...types], (type) => this.#weights.get(type) ?? 1);
    return legal.filter((command) => command?.type === chosen);
  }

  #byHabit(choices: readonly Tagged[], last: Tagged | undefined): Tagged {
    if (this.#habit !== "again") return choices[this.#habit === "first" ? 0 : choices.length - 1];
    const tries = Array.from({ length: LIKENESS_TRIES }, () => this.random.pick(choices));
    return tries.reduce((best, next) => (likeness(next, last) > likeness(best, last) ? next : best));
  }
}

function likeness(command: unknown, other: unknown): number {
  if (!isContainer(command) || !isContainer(other)) return 0;
  return Object.keys(command).filter((key) => command[key] === other[key]).length;
}
