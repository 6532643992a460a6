import { yieldToEventLoop } from "@turnlog/base";
import type { BotTurn, Game, Simulation, Tagged } from "@turnlog/engine";
import { lensOf, nextToAct, type SeatToAct } from "@turnlog/engine/internal";
import type { BaseBot } from "./base-bot.ts";
import { Dice } from "./dice.ts";
import { mix } from "./hash.ts";
import { type Imagined, ImaginedTurn } from "./imagined-turn.ts";
import { stuck } from "./playout.ts";
import type { SearchClock } from "./search-clock.ts";

/** One guess at the secrets and at all the luck to come. Commands that are compared in one world differ less by chance. */
export interface World {
  /** It is never played on. */
  readonly position: Simulation;
  readonly diceSeed: number;
  /** Of the base's own dice. */
  readonly botSeed: number;
}

/** The clock is read once in so many steps. */
const STEPS_A_CHECK = 16;
/** The part of the time left that a base which searches is given for one command. */
const BASE_SHARE = 1 / 8;

/** A match played on in a world, by given commands and by the base. */
export class ImaginedMatch implements Imagined {
  readonly game: Game;
  readonly position: Simulation;
  readonly random: Dice;
  /** Whether the last step closed a turn. It is false if turns are not tracked. */
  hasEndedTurn = false;
  readonly #base: BaseBot;
  readonly #time: SearchClock;
  readonly #tracksTurns: boolean;
  readonly #dice = new Dice(0);
  readonly #diceSeed: number;
  readonly #seats: ImaginedSeat[];
  readonly #events: Tagged[] = [];
  #last = -1;

  constructor(base: BaseBot, world: World, time: SearchClock, tracksTurns = false) {
    this.position = world.position.clone(this.#dice);
    this.game = base.game;
    this.#base = base;
    this.#time = time;
    this.#tracksTurns = tracksTurns && base.game.endsTurn !== undefined;
    this.#diceSeed = world.diceSeed;
    this.random = new Dice(world.botSeed);
    this.#seats = Array.from({ length: base.players }, () => ({ ask: undefined, rolls: 0, seen: undefined }));
  }

  /** Whether any command has rolled the game's dice. */
  get hasRolled(): boolean {
    return this.#dice.draws > 0;
  }

  play(player: number, command: Tagged): void {
    const [seat, { draws }] = [this.#seats[player], this.#dice];
    // A seat's third shuffle then falls alike in all of a world's matches, whatever else has been rolled.
    this.#dice.reseed(mix(this.#diceSeed, player), seat.rolls);
    if (this.#tracksTurns || this.#base.readsEvents) {
      const events = this.position.play(player, command);
      this.hasEndedTurn = this.#tracksTurns && events.some((event) => this.game.endsTurn?.(event));
      for (const event of events) this.#events.push(event);
    } else this.position.apply(player, command);
    if (this.#dice.draws !== draws) seat.rolls++;
    this.#last = player;
  }

  /** What the base would send. */
  ask(next: SeatToAct): Tagged | Promise<Tagged> {
    const { player, legal } = next;
    if (legal.length === 1 && !this.game.unlisted?.includes(legal[0].type)) return legal[0];
    const seat = this.#seats[player];
    const [from, to] = [seat.seen, this.#events.length];
    seat.seen = to;
    seat.ask ??= this.#base.seat(player, this.position);
    return seat.ask(
      new ImaginedTurn(this, next, () => this.#eventsFor(player, from, to), this.#time.share(BASE_SHARE)),
    );
  }

  /** Lets the base play every seat, to the end or for so many steps, or until `isDone` says so of who is next. */
  async playOn(steps: number, isDone?: (next: SeatToAct) => boolean): Promise<void> {
    const { position } = this;
    for (let step = 1; step <= steps && !position.outcome; step++) {
      const next = nextToAct(this.game, position, this.#last) ?? stuck(position);
      if (isDone?.(next)) return;
      const answer = this.ask(next);
      this.play(next.player, answer instanceof Promise ? await answer : answer);
      if (step % STEPS_A_CHECK !== 0 && !(answer instanceof Promise)) continue;
      if (this.#time.isUp) return;
      if (this.#time.shouldYield) await yieldToEventLoop();
    }
  }

  /** What a seat has seen of some events. Without `from` they begin with the real match's. */
  #eventsFor(player: number, from: number | undefined, to: number): Tagged[] {
    this.#base.readsEvents = true;
    const imagined = lensOf(this.game, player).events(this.#events.slice(from, to));
    return from === undefined ? [...this.#base.history, ...imagined] : imagined;
  }
}

interface ImaginedSeat {
  ask: ReturnType<BaseBot["seat"]> | undefined;
  /** How many of its commands have rolled dice. */
  rolls: number;
  /** How many of the imagined events it has been given, once it has had a turn. */
  seen: number | undefined;
}

/** A fresh world that fits all that the seat knows. */
export function imagineWorld(turn: BotTurn): World {
  const seed = (): number => turn.random.int(0, 2 ** 31 - 1);
  return { position: turn.simulate(), diceSeed: seed(), botSeed: seed() };
}
