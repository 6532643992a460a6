import { InputError } from "@turnlog/base";
import type { Match, Outcome, Tagged } from "@turnlog/engine";
import { ChannelBot } from "../remote/channel-bot.ts";
import { type LocalPlayer, startLocally } from "./local-player.ts";
import type { RemoteStart, SeatView, TurnListener } from "./player.ts";
import type { Seat } from "./seat.ts";
import { botSeedOf } from "./turn.ts";

interface SeatedBot {
  readonly seat: Seat;
  readonly bot: LocalPlayer;
  /** The last step whose events it has been given. */
  seen: number;
}

const byMatch = new WeakMap<Match, SeatedBots>();

/** The bots that sit at a match. It lasts as long as the match, so that they remember from one call to the next. */
export class SeatedBots {
  /** Grows with every step and undo, so that an answer to a position that has gone can be told. */
  revision = 0;
  /** The seat that played the last step, or -1. */
  lastPlayer: number;
  /** Whether other matches have the same seed, and so the same secrets, as those of an arena's round do. */
  isSeedShared = false;
  readonly #match: Match;
  readonly #bots = new Map<number, SeatedBot>();

  static of(match: Match): SeatedBots {
    const seatedBots = byMatch.get(match) ?? new SeatedBots(match);
    byMatch.set(match, seatedBots);
    return seatedBots;
  }

  private constructor(match: Match) {
    this.#match = match;
    this.lastPlayer = lastPlayerOf(match);
    match.subscribe(({ type }) => {
      this.revision++;
      this.lastPlayer = lastPlayerOf(match);
      if (type === "undone") for (const player of this.#bots.keys()) this.dismiss(player);
    });
  }

  /** The first seat whose bot has yet to be started, or -1. */
  firstEmpty(seats: readonly (Seat | undefined)[]): number {
    return seats.findIndex((seat, player) => seat !== undefined && this.#bots.get(player)?.seat !== seat);
  }

  /** Starts a bot. It will be given every event so far, so one that joins late can still catch up. */
  async seat(player: number, seat: Seat): Promise<void> {
    const { game, players, seed } = this.#match;
    const start = { game, player, players, botSeed: botSeedOf(seed, player) };
    const bot = await startBot(seat, start, this.isSeedShared ? seed : undefined);
    this.dismiss(player);
    this.#bots.set(player, { seat, bot, seen: 0 });
  }

  /** A seated bot's command, or a promise of it. */
  ask(player: number, legal: readonly Tagged[], deadlineMs?: number, listener?: TurnListener): unknown {
    const seated = this.#bots.get(player);
    if (!seated) throw new RangeError(`No bot sits in seat ${player}`);
    const { view, events } = this.#show(player, seated);
    return seated.bot.choose({ id: this.#match.stepCount + 1, view, events, legal, deadlineMs }, listener);
  }

  /** Ends a bot that sent a refused command, and returns what it has to add to the reason. */
  async expel(player: number): Promise<string> {
    const bot = this.#bots.get(player)?.bot;
    this.#bots.delete(player);
    return (await bot?.expel?.()) ?? "";
  }

  dismiss(player: number): void {
    this.#bots.get(player)?.bot.leave?.();
    this.#bots.delete(player);
  }

  /** Tells the remote bots how it ended, which frees them for other matches. */
  finish(outcome: Outcome | null): void {
    for (const [player, seated] of this.#bots) {
      if (!seated.bot.leave) continue;
      seated.bot.leave({ ...this.#show(player, seated), outcome });
      this.#bots.delete(player);
    }
    // Until a full collection, an entry would keep a short match in memory.
    if (this.#match.outcome) byMatch.delete(this.#match);
  }

  #show(player: number, seated: SeatedBot): SeatView {
    const events = this.#match.events(player, seated.seen);
    seated.seen = this.#match.stepCount;
    return { view: this.#match.view(player), events };
  }
}

/** Starts a bot for one match. With `sharedSeed`, an external one gets a process that has not played that seed. */
export async function startBot(seat: Seat, start: RemoteStart, sharedSeed?: string): Promise<LocalPlayer> {
  if (typeof seat === "function") return startLocally(seat, start);
  if (seat instanceof ChannelBot) return seat.join(start, sharedSeed);
  const what = "A bot is a function, such as randomBot, or comes from execBot.";
  throw new InputError(`Seat ${start.player} has no bot. ${what}`);
}

/** The seat that played the last step, or -1. */
export function lastPlayerOf(match: Match): number {
  return match.stepCount > 0 ? match.step(match.stepCount).player : -1;
}
