import type { Outcome, Simulation, Tagged } from "@turnlog/engine";
import { type LearnedPolicy, storedActor } from "../policy/learned.ts";
import type { Dice } from "../search/dice.ts";
import { type Experience, Learner } from "./learner.ts";
import { Rewards } from "./rewards.ts";
import { viewEncoderFor } from "./sample-views.ts";
import type { Method, SelfPlay } from "./self-play.ts";
import type { TurnGuard } from "./turn-guard.ts";

/** The weights move once there are this many decisions and games to learn from. */
const BATCH = { decisions: 500, games: 4 };
/** One view in so many counts towards the scale of the inputs. */
const SAMPLE_INTERVAL = 7;
/** For a turn that the guard had to end, and for all seats of a game that they did not bring to an end. */
const PENALTY = { overdue: 0.5, endless: 1 };

/** Learns which commands to send, from the seats' views and legal commands alone. */
export class PolicyGradient implements Method {
  progress = 0;
  readonly #learner: Learner;
  readonly #dice: Dice;
  readonly #rewards: Rewards;
  /** Each seat's decisions in the game under way. */
  readonly #experiences: Experience[][];
  #batch = { decisions: 0, games: 0 };

  constructor({ game, players, contest, dice }: SelfPlay, setup: unknown) {
    this.#learner = new Learner(viewEncoderFor(game, setup), dice);
    this.#dice = dice;
    this.#rewards = new Rewards(contest);
    this.#experiences = Array.from({ length: players }, () => []);
  }

  observe(_: Simulation, player: number, guard: TurnGuard): void {
    const last = this.#experiences[player].at(-1);
    if (guard.isOverdue && last) last.reward = -PENALTY.overdue;
  }

  decide(position: Simulation, player: number, legal: readonly Tagged[]): number {
    const { activations, features, chances, chosen } = this.#learner.actor.decide(
      position.view(player),
      player,
      legal,
      this.#dice,
    );
    this.#experiences[player].push({ activations, features, chances, chosen, reward: 0 });
    if (this.#batch.decisions++ % SAMPLE_INTERVAL === 0) this.#learner.sampleInputs();
    return chosen;
  }

  learn(outcome: Outcome | undefined): void {
    const results = outcome && this.#rewards.of(outcome, this.progress);
    // To last for ever may be the very aim of a solo game.
    const cutShort = this.#experiences.length === 1 ? undefined : -PENALTY.endless;
    this.#learner.progress = this.progress;
    for (const [seat, own] of this.#experiences.entries())
      this.#learner.learn(own.splice(0), results?.[seat] ?? cutShort);
    if (++this.#batch.games >= BATCH.games && this.#batch.decisions >= BATCH.decisions) this.#update();
  }

  finish(): Pick<LearnedPolicy, "kind"> {
    if (this.#batch.decisions > 0) this.#update();
    return storedActor(this.#learner.actor);
  }

  #update(): void {
    this.#learner.update();
    this.#batch = { decisions: 0, games: 0 };
  }
}
