import { copy } from "@turnlog/base";
import {
  type Game,
  metricOf,
  type Outcome,
  type RuleSite,
  type Simulation,
  simulateFrom,
  type Tagged,
} from "@turnlog/engine";
import { blameRules, nextToAct, parseSetup, Stream, teamsOf } from "@turnlog/engine/internal";
import { Dice } from "../search/dice.ts";
import { stuck } from "../search/playout.ts";
import { type Experience, Learner } from "./learner.ts";
import { Rewards } from "./rewards.ts";
import { viewEncoderFor } from "./sample-views.ts";
import { findTurnRule, TurnGuard, type TurnRule } from "./turn-guard.ts";

/** The weights move once there are this many decisions and games to learn from. */
const BATCH = { decisions: 500, games: 4 };
/** One view in so many counts towards the scale of the inputs. */
const SAMPLE_INTERVAL = 7;
export const MAX_GAME_STEPS = 5000;
/** For a turn that the guard had to end, and for all seats of a game that they did not bring to an end. */
const PENALTY = { overdue: 0.5, endless: 1 };

/** A learner that plays every seat of a game. */
export class SelfPlay {
  readonly learner: Learner;
  readonly turnRule: TurnRule;
  games = 0;
  /** How many of them were cut short. */
  unfinished = 0;
  readonly #game: Game;
  readonly #setup: unknown;
  readonly #dice: Dice;
  readonly #rewards: Rewards;
  #batch = { decisions: 0, games: 0 };

  constructor(game: Game, setup: unknown, seed: string) {
    const encoder = viewEncoderFor(game, setup);
    const { players } = encoder;
    this.#game = game;
    this.#setup = parseSetup(game, setup);
    this.#dice = Dice.from(new Stream(seed));
    this.#rewards = new Rewards({ teams: teamsOf(game, this.#setup, players), metric: metricOf(game, players) });
    this.learner = new Learner(encoder, this.#dice);
    this.turnRule = findTurnRule(game, setup);
  }

  playGame(): void {
    const { learner } = this;
    const experiences = Array.from({ length: learner.actor.encoder.players }, (): Experience[] => []);
    const outcome = this.#play(experiences);
    const results = outcome && this.#rewards.of(outcome, learner.progress);
    // To last for ever may be the very aim of a solo game.
    const cutShort = experiences.length === 1 ? undefined : -PENALTY.endless;
    for (const [seat, own] of experiences.entries()) learner.learn(own, results?.[seat] ?? cutShort);
    this.games++;
    if (!results) this.unfinished++;
    if (++this.#batch.games >= BATCH.games && this.#batch.decisions >= BATCH.decisions) this.update();
  }

  /** Learns from the games since the last update, if there are any. */
  update(): void {
    if (this.#batch.decisions > 0) this.learner.update();
    this.#batch = { decisions: 0, games: 0 };
  }

  /** Plays a game, and adds each seat's decisions to its list. */
  #play(experiences: readonly Experience[][]): Outcome | undefined {
    const [game, dice] = [this.#game, this.#dice];
    const guards = experiences.map(() => new TurnGuard(this.turnRule));
    let site: RuleSite = { step: 0 };
    try {
      const position = simulateFrom(game, game.start(copy(this.#setup), dice), dice);
      while (site.step < MAX_GAME_STEPS && !position.outcome) {
        const { player, legal } = nextToAct(game, position, site.player ?? -1) ?? stuck(position);
        const command = this.#choose(position, player, legal, guards[player], experiences[player]);
        site = { step: site.step + 1, player, command };
        position.apply(player, command);
      }
      return position.outcome;
    } catch (error) {
      throw blameRules(game.name, site, error);
    }
  }

  #choose(position: Simulation, player: number, legal: readonly Tagged[], guard: TurnGuard, own: Experience[]): Tagged {
    if (guard.isOverdue && own.length > 0) own[own.length - 1].reward = -PENALTY.overdue;
    return guard.choose(legal, this.#dice, (allowed) => {
      const { activations, features, chances, chosen } = this.learner.actor.decide(
        position.view(player),
        player,
        allowed,
        this.#dice,
      );
      own.push({ activations, features, chances, chosen, reward: 0 });
      if (this.#batch.decisions++ % SAMPLE_INTERVAL === 0) this.learner.sampleInputs();
      return chosen;
    });
  }
}
