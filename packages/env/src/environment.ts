import { copy, InputError } from "@turnlog/base";
import { randomBot, type Seat } from "@turnlog/bots";
import type { Tagged } from "@turnlog/engine";
import {
  commandsFor,
  describeStuck,
  drawFrom,
  freshSeed,
  type LazyList,
  nextToDraw,
  Stream,
} from "@turnlog/engine/internal";
import { PendingAction } from "./decision.ts";
import { Episode } from "./episode.ts";
import { Opponent } from "./opponent.ts";
import type { SeatPlan, Settings } from "./options.ts";
import type { Spaces } from "./spaces.ts";

/** After this many steps of bots in a row, the learner is taken never to be asked again. */
const MAX_BOT_STEPS = 100_000;
const MAX_DEALS = 1000;

/** Work is done at once unless a bot makes it wait, which spares the usual step a turn of the event loop. */
export type Pending = Promise<void> | undefined;

/** One episode after another, each of which is played by the opponents until the learner must act. */
export class Environment {
  episode!: Episode;
  /** The one before, if it was played to its end. */
  previous: Episode | undefined;
  /** The learner's seat that is to act, or at the end the one that acted last. */
  seat = 0;
  /** `undefined` while the episode goes on. */
  end: "terminated" | "truncated" | undefined;
  readonly #spaces: Spaces;
  readonly #settings: Settings;
  #seed = freshSeed();
  #dealt = 0;
  /** For seating and for `randomBot`, which would spend most of its time on seeding new dice for each turn. */
  #random = new Stream(`${this.#seed} opponents`);
  #lineup!: SeatPlan;
  #opponents: (Opponent | undefined)[] = [];
  #decisions: (PendingAction | undefined)[] = [];
  #steps = 0;

  constructor(spaces: Spaces, settings: Settings) {
    this.#spaces = spaces;
    this.#settings = settings;
  }

  /** Begins an episode. A seed decides it, and all those after it that are given none. */
  reset(seed?: string): Pending {
    if (seed !== undefined) [this.#seed, this.#dealt, this.#random] = [seed, 0, new Stream(`${seed} opponents`)];
    if (this.end) this.previous = this.episode;
    return this.#deal(1);
  }

  /** Takes up the position of another, and its dice. The opponents start anew and are told all so far, as after a fork. */
  imitate(other: Environment): void {
    [this.#seed, this.#dealt, this.#random] = [other.#seed, other.#dealt, other.#random.copyAt()];
    this.#begin(other.episode.seed, other.#lineup);
    for (const [player, command] of other.episode.moves) this.#play(player, copy<Tagged>(command));
    this.episode.rewards.splice(0, this.#spaces.players, ...other.episode.rewards);
    this.episode.offence = other.episode.offence;
    [this.previous, this.seat, this.end, this.#steps] = [other.previous, other.seat, other.end, other.#steps];
    for (const [seat, decision] of other.#decisions.entries()) {
      if (decision) this.#ask(seat, commandsFor(this.#spaces.game, this.episode.position, seat), decision.taken);
    }
  }

  /** What a seat of the learner's may do now, if it may act. */
  decisionOf(seat: number): PendingAction | undefined {
    return this.#decisions[seat];
  }

  /** Takes an action of one seat. `settle` must follow, once all of this step's are taken. */
  act(seat: number, action: number): void {
    const decision = this.#decisions[seat];
    // Of seats that act at once, an earlier one may have taken away what this one chose. It is then asked again.
    if (!decision?.allowed.includes(action)) return;
    this.seat = seat;
    const command = decision.take(action);
    if (!command) return;
    this.#decisions[seat] = undefined;
    this.#play(seat, command);
    if (this.#settings.everySeat) this.#askEverySeat();
  }

  /** Ends the episode as a loss for a seat that chose an illegal action. */
  forfeit(seat: number, action: number): void {
    this.seat = seat;
    this.episode.offence = { player: seat, cause: "fault", reason: `It chose action ${action}, which was not legal.` };
    this.episode.rewards[seat] += this.#settings.illegalReward;
    this.#finish("terminated");
  }

  /** Closes the learner's step, and lets the opponents answer it. */
  settle(): Pending {
    this.#steps++;
    const isComposing = this.#decisions[this.seat]?.taken.length;
    return isComposing ? this.#truncateIfDue() : this.#advance(0);
  }

  /** Lets the opponents go. */
  leave(): void {
    for (const opponent of this.#opponents) opponent?.leave();
  }

  /** An episode that is over before the learner's first action is no use to it, so another is dealt. */
  #deal(tries: number): Pending {
    const { game } = this.#spaces;
    if (tries > MAX_DEALS) throw new InputError(`1,000 matches of ${game.name} ended before the learner's first turn.`);
    this.leave();
    const { lineups } = this.#settings;
    const seed = this.#dealt++ === 0 ? this.#seed : `${this.#seed}/${this.#dealt}`;
    this.#begin(seed, lineups.length === 1 ? lineups[0] : this.#random.pick(lineups));
    const again = (): Pending => this.end && this.#deal(tries + 1);
    return this.#advance(0)?.then(again) ?? again();
  }

  #begin(seed: string, lineup: SeatPlan): void {
    const { seats, names } = lineup;
    const hasListeners = seats.some(listens);
    const episode = new Episode(this.#spaces, seed, names, hasListeners);
    this.episode = episode;
    this.#lineup = lineup;
    this.#opponents = hasListeners
      ? seats.map((bot, seat) => (listens(bot) ? new Opponent(this.#spaces.game, episode, seat, bot) : undefined))
      : [];
    this.#decisions = [];
    this.#steps = 0;
    this.end = undefined;
  }

  #advance(botSteps: number): Pending {
    const { episode } = this;
    const { position } = episode;
    for (let played = botSteps; !position.outcome; played++) {
      if (played >= MAX_BOT_STEPS) return this.#finish("truncated");
      const next = nextToDraw(this.#spaces.game, position, episode.lastPlayer);
      if (!next) throw new Error(describeStuck(position));
      const { player, legal } = next;
      if (!this.#lineup.seats[player]) return this.#askLearner(player, legal);
      const command = this.#opponents[player]?.choose(this.#whole(player, legal)) ?? drawFrom(legal, this.#random);
      if (command instanceof Promise) {
        return command.then((chosen) => {
          this.#play(player, chosen);
          return this.#advance(played + 1);
        });
      }
      this.#play(player, command);
    }
    return this.#finish("terminated");
  }

  #play(player: number, command: Tagged): void {
    const events = this.episode.play(player, command);
    for (const opponent of this.#opponents) opponent?.hear(events);
  }

  #askLearner(seat: number, legal: LazyList<Tagged>): undefined {
    this.#truncateIfDue();
    if (this.end) return;
    this.seat = seat;
    if (this.#settings.everySeat) this.#askEverySeat();
    else this.#ask(seat, legal);
  }

  #askEverySeat(): void {
    for (const [seat, bot] of this.#lineup.seats.entries()) {
      if (!bot) this.#ask(seat, commandsFor(this.#spaces.game, this.episode.position, seat));
    }
  }

  #ask(player: number, legal: LazyList<Tagged>, begun = this.#decisions[player]?.taken): void {
    const situation = { player, legal: () => this.#whole(player, legal), state: this.episode.position.state };
    this.#decisions[player] = legal.length > 0 ? new PendingAction(this.#spaces.actions, situation, begun) : undefined;
  }

  #whole(player: number, legal: LazyList<Tagged>): readonly Tagged[] {
    return Array.isArray(legal) ? legal : this.episode.position.legal(player);
  }

  #truncateIfDue(): undefined {
    if (this.#steps >= this.#settings.maxSteps) this.#finish("truncated");
  }

  #finish(end: "terminated" | "truncated"): undefined {
    this.end = end;
    this.#decisions = [];
    this.leave();
  }
}

/** `randomBot` needs no view and no events, so the environment picks for it. */
function listens(bot: Seat | null): bot is Seat {
  return bot !== null && bot !== randomBot;
}
