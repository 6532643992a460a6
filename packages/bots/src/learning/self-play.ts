import { copy } from "@turnlog/base";
import {
  type Contest,
  type Game,
  metricOf,
  type Outcome,
  type RuleSite,
  type Simulation,
  simulateFrom,
  type Tagged,
} from "@turnlog/engine";
import { blameRules, countPlayers, nextToAct, parseSetup, Stream, teamsOf } from "@turnlog/engine/internal";
import type { LearnedPolicy } from "../policy/learned.ts";
import { Dice } from "../search/dice.ts";
import { stuck } from "../search/playout.ts";
import { findTurnRule, TurnGuard, type TurnRule } from "./turn-guard.ts";

export const MAX_GAME_STEPS = 5000;

/** A way to learn, which plays every seat. */
export interface Method {
  /** How far training has come, from 0 to 1. */
  progress: number;
  /** Sees the position before every step. */
  observe(position: Simulation, player: number, guard: TurnGuard): void;
  /** Picks a command, by its index, where there is a choice. */
  decide(position: Simulation, player: number, legal: readonly Tagged[]): number;
  /** Learns from the game that it has just played. Without an outcome, that was cut short. */
  learn(outcome: Outcome | undefined): void;
  /** What it has learnt, as fields of a policy. */
  finish(): Pick<LearnedPolicy, "kind">;
}

/** The games that a method learns from. */
export class SelfPlay {
  readonly players: number;
  readonly contest: Contest;
  readonly turns: TurnRule;
  readonly dice: Dice;
  games = 0;
  /** How many of them were cut short. */
  unfinished = 0;
  /** How many had a winner or scores. */
  decided = 0;
  readonly #setup: unknown;

  constructor(
    readonly game: Game,
    setup: unknown,
    seed: string,
  ) {
    this.#setup = parseSetup(game, setup);
    this.players = countPlayers(game, this.#setup);
    this.contest = { teams: teamsOf(game, this.#setup, this.players), metric: metricOf(game, this.players) };
    this.turns = findTurnRule(game, setup);
    this.dice = Dice.from(new Stream(seed));
  }

  playGame(method: Method, progress: number): void {
    method.progress = progress;
    const outcome = this.#play(method);
    method.learn(outcome);
    this.games++;
    if (!outcome) this.unfinished++;
    else if (outcome.scores || outcome.winners.length > 0) this.decided++;
  }

  #play(method: Method): Outcome | undefined {
    const { game, dice } = this;
    const guards = Array.from({ length: this.players }, () => new TurnGuard(this.turns));
    let site: RuleSite = { step: 0 };
    try {
      const position = simulateFrom(game, game.start(copy(this.#setup), dice), dice);
      while (site.step < MAX_GAME_STEPS && !position.outcome) {
        const { player, legal } = nextToAct(game, position, site.player ?? -1) ?? stuck(position);
        method.observe(position, player, guards[player]);
        const command = guards[player].choose(legal, dice, (allowed) => method.decide(position, player, allowed));
        site = { step: site.step + 1, player, command };
        position.apply(player, command);
      }
      return position.outcome;
    } catch (error) {
      throw blameRules(game.name, site, error);
    }
  }
}
