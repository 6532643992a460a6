import { createRandom, type Game, type Random, type Simulation, type Tagged, z } from "@turnlog/engine";
import { pickByType } from "../search/playout.ts";
import { playAtRandom, type RandomStep } from "./random-play.ts";

/** A type closes turns if at least this share of its uses did. */
const CLOSING_SHARE = 0.1;
/** A turn may have this many choices, or so many times more than the longest in random play. */
const TURN = { least: 100, times: 4 };

/** What keeps a policy from a turn without end, such as passing an item to and fro. */
export interface TurnRule {
  /** The types of command that can end a turn, the surest first. With none, there is no guard. */
  readonly closers: readonly string[];
  /** After this many choices without one, the policy is made to end its turn. */
  readonly limit: number;
}

export const turnRuleSchema = z.object({ closers: z.array(z.string()), limit: z.int().min(1) });

/** Holds one seat to a turn rule. */
export class TurnGuard {
  #choices = 0;

  constructor(private readonly rule: TurnRule) {}

  /** Whether the seat has sent nothing since its last closer. With no closers, every command begins a turn. */
  get isAtStart(): boolean {
    return this.#choices === 0 || this.rule.closers.length === 0;
  }

  get isOverdue(): boolean {
    return this.rule.closers.length > 0 && this.#choices >= this.rule.limit;
  }

  /** Lets `decide` pick, by index, if there is a choice. An overdue turn is closed, or goes on at random until it can be. */
  choose(legal: readonly Tagged[], random: Random, decide: (allowed: readonly Tagged[]) => number): Tagged {
    const isCloser = ({ type }: Tagged): boolean => this.rule.closers.includes(type);
    const allowed = this.isOverdue ? legal.filter(isCloser) : legal;
    const command = allowed.length > 1 ? allowed[decide(allowed)] : (allowed[0] ?? pickByType(legal, random));
    this.#choices = isCloser(command) ? 0 : this.#choices + 1;
    return command;
  }
}

/** Finds in seeded random play which commands end a turn: by the game's `endsTurn`, or by leaving another seat to act. */
export function findTurnRule(game: Game, setup: unknown): TurnRule {
  const uses = new Map<string, { all: number; closing: number }>();
  let [run, longest] = [0, 0];
  const count = ({ active, outcome }: Simulation, played: RandomStep | undefined): void => {
    const isClosed =
      !played || !active.includes(played.player) || played.events.some((event) => game.endsTurn?.(event));
    run = isClosed ? 0 : run + 1;
    longest = Math.max(longest, run);
    if (!played) return;
    const use = uses.get(played.command.type) ?? { all: 0, closing: 0 };
    uses.set(played.command.type, use);
    use.all++;
    // A command that only ever ends the game, such as giving up, is no way out of a turn.
    if (isClosed && !outcome) use.closing++;
  };
  playAtRandom(game, setup, createRandom("turns"), count, game.endsTurn !== undefined);
  const closers = Array.from(uses, ([type, { all, closing }]) => ({ type, share: closing / all }))
    .filter(({ share }) => share >= CLOSING_SHARE)
    .sort((a, b) => b.share - a.share);
  return { closers: closers.map(({ type }) => type), limit: Math.max(TURN.least, TURN.times * longest) };
}
