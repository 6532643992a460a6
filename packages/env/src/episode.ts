import { copy, sameJson } from "@turnlog/base";
import { errorEnding } from "@turnlog/bots";
import { forfeitOf, leave, PlainKeeper } from "@turnlog/bots/internal";
import {
  type Game,
  type Leaving,
  type Match,
  metricOf,
  type Outcome,
  outcomeReward,
  type Refusal,
  RuleError,
  type Simulation,
  startMatch,
  type Tagged,
  type Teams,
  worthOf,
} from "@turnlog/engine";
import { blameRules, parseCommand, Referee, rewardOf, Stream, withoutLeavers } from "@turnlog/engine/internal";
import type { Ending } from "@turnlog/record";
import type { Spaces } from "./spaces.ts";

/** An episode as a checked match, for `recordMatch` or `formatRecord`. */
export interface ReplayedEpisode {
  /** With every step so far. */
  readonly match: Match;
  /** How it ended, if that is not plain from the match: by a forfeit, or with an error. */
  readonly ending: Ending | undefined;
}

/** One match on a simulation. It keeps only its seed and commands, which are enough to play it again for a record. */
export class Episode {
  readonly position: Simulation;
  /** What each seat has earned since these were last set to zero. */
  readonly rewards: number[];
  /** Set once a seat has left by an illegal action. */
  offence: Leaving | undefined;
  readonly teams: Teams;
  readonly #game: Game;
  readonly #spaces: Spaces;
  readonly #referee: Referee;
  readonly #players: number[] = [];
  readonly #commands: Tagged[] = [];
  /** A state that trails by a step, for `reward`. Folding events into it is cheaper than a copy at every step. */
  readonly #before: object | undefined;
  readonly #keep: ((event: Tagged) => void) | undefined;
  #events: Tagged[] = [];

  constructor(
    spaces: Spaces,
    readonly seed: string,
    readonly names: readonly string[],
    private readonly wantsEvents: boolean,
  ) {
    const { game, setup, players } = spaces;
    const stream = new Stream(seed);
    this.teams = spaces.teams;
    this.#game = game;
    this.#spaces = spaces;
    this.#referee = new Referee(game, players, copy(game.start(copy(setup), stream)), stream);
    this.position = this.#referee.working;
    this.rewards = new Array(players).fill(0);
    this.#before = game.reward && game.reward !== outcomeReward ? copy(this.position.state) : undefined;
    if (wantsEvents || this.#before) this.#keep = (event) => this.#events.push(copy<Tagged>(event));
  }

  get stepCount(): number {
    return this.#commands.length;
  }

  /** Each seat that has played, with its command. */
  get moves(): [player: number, command: Tagged][] {
    return this.#commands.map((command, index) => [this.#players[index], command]);
  }

  /** The seat that played the last step, or -1. */
  get lastPlayer(): number {
    return this.#players.length > 0 ? this.#players[this.#players.length - 1] : -1;
  }

  /** After an illegal action, it is what the seat's leaving leads to: nothing, if the others would play on. */
  get outcome(): Outcome | undefined {
    const [game, { teams, offence, position }] = [this.#game, this];
    if (!offence) return position.outcome;
    const refusal = (player: number, command: Tagged): Refusal | undefined => {
      const verdict = this.#referee.judge(player, command);
      return verdict.ok ? undefined : verdict.refusal;
    };
    const forfeit = forfeitOf({ game, teams, departures: [], refusal }, offence);
    if (forfeit || !game.resign || refusal(offence.player, game.resign)) return forfeit?.outcome;
    const resigned = position.clone();
    resigned.apply(offence.player, game.resign);
    return resigned.outcome && withoutLeavers(resigned.outcome, [offence], teams);
  }

  /** Why the rules would not take this from a seat now, if so. */
  refusal(player: number, command: unknown): string | undefined {
    const verdict = this.#referee.judge(player, command);
    return verdict.ok ? undefined : `${verdict.refusal.message} (${verdict.refusal.code})`;
  }

  /** Plays a command that the rules accept, and returns its events, if anyone needs them. */
  play(player: number, sent: Tagged): readonly Tagged[] {
    const { position } = this;
    // A listed command may hold a piece of the state, which is about to change.
    const kept = copy<Tagged>(sent);
    this.#players.push(player);
    this.#commands.push(kept);
    try {
      if (this.#keep) this.#playKeepingEvents(player, parseCommand(this.#game, sent));
      else position.apply(player, sent);
      if (position.outcome && !this.#before) this.#rewardOutcome(position.outcome);
      return this.#events;
    } catch (error) {
      throw blameRules(this.#game.name, { step: this.stepCount, player, command: kept }, error);
    }
  }

  /** Plays it again with every check on. Throws if that does not lead to the same state. */
  replay(): ReplayedEpisode {
    const { name } = this.#game;
    const match = startMatch(this.#game, { seed: this.seed, setup: this.#spaces.setupInput, names: this.names });
    const diverged = (symptom: string): RuleError =>
      new RuleError(name, { step: match.stepCount }, `played again, ${symptom}. Run turnlog check on the game`);
    for (const [index, command] of this.#commands.entries()) {
      let isAccepted: boolean;
      try {
        isAccepted = match.play(this.#players[index], command).ok;
      } catch (error) {
        if (error instanceof RuleError && index === this.stepCount - 1) return { match, ending: errorEnding(error) };
        throw error;
      }
      if (!isAccepted) throw diverged("the episode's next command is refused");
    }
    if (!sameJson(match.state, this.position.state)) throw diverged("the episode leads to another state");
    return { match, ending: this.offence && leave(new PlainKeeper(match), this.offence) };
  }

  #playKeepingEvents(player: number, command: Tagged): void {
    const [before, { working }] = [this.#before, this.#referee];
    this.#events = [];
    working.resolve(player, command, this.#keep);
    if (!before) return;
    const { state: after, outcome } = working;
    const step = { before, player, command, events: this.#events, after, outcome, teams: this.teams };
    for (let seat = 0; seat < this.rewards.length; seat++) this.rewards[seat] += rewardOf(this.#game, step, seat);
    // `reduce` may take an event apart, so it gets a copy if an opponent has yet to hear it.
    for (const event of step.events) this.#game.reduce(before, this.wantsEvents ? copy<Tagged>(event) : event);
  }

  #rewardOutcome(outcome: Outcome): void {
    const [game, { rewards, teams }] = [this.#game, this];
    // The only `reward` that comes here is `outcomeReward`, which counts wins.
    const contest = { teams, metric: game.reward ? "wins" : metricOf(game, rewards.length) } as const;
    for (let seat = 0; seat < rewards.length; seat++) rewards[seat] += worthOf(contest, outcome, seat).payoff;
  }
}
