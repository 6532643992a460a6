import { InputError, type Match, type Outcome, type Tagged } from "turnlog";
import { ChannelBot } from "../remote/channel-bot.ts";
import { type LocalPlayer, startLocally } from "./local-player.ts";
import type { RemotePlayer, Sight } from "./player.ts";
import type { Seat } from "./seat.ts";
import { botSeedOf } from "./turn.ts";

interface Sitting {
  readonly seat: Seat;
  readonly bot: RemotePlayer | LocalPlayer;
  /** The last step whose events it has been given. */
  seen: number;
}

const tables = new WeakMap<Match, Table>();

/** The bots that sit at a match. It lasts as long as the match, so that they remember from one call to the next. */
export class Table {
  /** Grows with every step and undo, so that an answer to a position that has gone can be told. */
  revision = 0;
  /** The seat that played the last step, or -1. */
  lastPlayer: number;
  readonly #match: Match;
  readonly #sittings = new Map<number, Sitting>();

  static of(match: Match): Table {
    const table = tables.get(match) ?? new Table(match);
    tables.set(match, table);
    return table;
  }

  private constructor(match: Match) {
    this.#match = match;
    this.lastPlayer = match.steps.at(-1)?.player ?? -1;
    match.subscribe(({ type, step }) => {
      this.revision++;
      this.lastPlayer = type === "played" ? step.player : (match.steps.at(-1)?.player ?? -1);
      if (type === "undone") for (const player of this.#sittings.keys()) this.dismiss(player);
    });
  }

  /** The first seat whose bot has yet to be started, or -1. */
  firstEmpty(seats: readonly (Seat | undefined)[]): number {
    return seats.findIndex((seat, player) => seat !== undefined && this.#sittings.get(player)?.seat !== seat);
  }

  /** Starts a bot. It will be given every event so far, so one that joins late can still catch up. */
  async seat(player: number, seat: Seat): Promise<void> {
    const { game, players, seed } = this.#match;
    const start = { game, player, players, botSeed: botSeedOf(seed, player) };
    if (typeof seat !== "function" && !(seat instanceof ChannelBot)) {
      throw new InputError(`Seat ${player} has no bot. A bot is a function, such as randomBot, or comes from execBot.`);
    }
    const bot = typeof seat === "function" ? startLocally(seat, start) : await seat.join(start);
    this.dismiss(player);
    this.#sittings.set(player, { seat, bot, seen: 0 });
  }

  /** A seated bot's command, or a promise of it. */
  ask(player: number, legal: readonly Tagged[], deadlineMs: number | undefined): unknown {
    const sitting = this.#sittings.get(player);
    if (!sitting) throw new RangeError(`No bot sits in seat ${player}`);
    const { view, events } = this.#show(player, sitting);
    return sitting.bot.choose({ id: this.#match.stepCount + 1, view, events, legal, deadlineMs });
  }

  /** Ends a bot that sent a refused command, and returns what it has to add to the reason. */
  async expel(player: number): Promise<string> {
    const bot = this.#sittings.get(player)?.bot;
    this.#sittings.delete(player);
    return (await bot?.expel?.()) ?? "";
  }

  dismiss(player: number): void {
    this.#sittings.get(player)?.bot.leave?.();
    this.#sittings.delete(player);
  }

  /** Tells the remote bots how it ended, which frees them for other matches. */
  finish(outcome: Outcome | null): void {
    for (const [player, sitting] of this.#sittings) {
      if (!sitting.bot.leave) continue;
      sitting.bot.leave({ ...this.#show(player, sitting), outcome });
      this.#sittings.delete(player);
    }
  }

  #show(player: number, sitting: Sitting): Sight {
    const events = this.#match.events(player, sitting.seen);
    sitting.seen = this.#match.stepCount;
    return { view: this.#match.view(player), events };
  }
}
