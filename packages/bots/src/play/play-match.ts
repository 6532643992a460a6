import { counted, InputError, messageOf, shouldYield, yieldToEventLoop } from "@turnlog/base";
import { type Match, RuleError, type Tagged } from "@turnlog/engine";
import { describeStuck, isTagged, nextToAct, type SeatToAct } from "@turnlog/engine/internal";
import type { Ending } from "@turnlog/record";
import { forfeitEnding, quoted } from "./endings.ts";
import { isFault } from "./local-player.ts";
import type { TurnListener } from "./player.ts";
import type { Seat } from "./seat.ts";
import { SeatedBots } from "./seated-bots.ts";

/** When to stop, and how long bots may think. */
export interface PlayOptions {
  /** Stop when the match has this many steps. */
  readonly maxSteps?: number;
  /** A bot that takes longer over a turn forfeits. */
  readonly deadlineMs?: number;
  /** Stop when this is aborted, without waiting for a bot that is thinking. */
  readonly signal?: AbortSignal;
}

/**
 * Lets bots play a match until it ends. A seat left `undefined` is a person's: the result is `stopped` when only
 * people can act, and calling again goes on. A bot that fails forfeits. A rule that throws rejects with its
 * `RuleError`, and `errorEnding` makes that the closing line of a record.
 */
export function playMatch<State extends object, Command extends Tagged, Event extends Tagged, View extends object>(
  match: Match<State, Command, Event, View>,
  seats: readonly (NoInfer<Seat<View, Command, Event, State>> | undefined)[],
  options?: PlayOptions,
): Promise<Ending>;
/** The same, with bots that are typed for any game. */
export function playMatch(match: Match, seats: readonly (Seat | undefined)[], options?: PlayOptions): Promise<Ending>;
export async function playMatch(
  match: Match,
  seats: readonly (Seat | undefined)[],
  options: PlayOptions = {},
): Promise<Ending> {
  if (seats.length !== match.players) {
    throw new InputError(`This match has ${counted(match.players, "seat")}, but ${counted(seats.length, "bot")}.`);
  }
  const loop = new Loop(match, seats, options);
  options.signal?.addEventListener("abort", loop.interrupt);
  try {
    return await loop.run();
  } catch (error) {
    for (const player of seats.keys()) SeatedBots.of(match).dismiss(player);
    throw error;
  } finally {
    options.signal?.removeEventListener("abort", loop.interrupt);
  }
}

class Loop {
  readonly #match: Match;
  readonly #seats: readonly (Seat | undefined)[];
  readonly #options: PlayOptions;
  readonly #seatedBots: SeatedBots;
  #stopWaiting: ((answer?: undefined) => void) | undefined;

  constructor(match: Match, seats: readonly (Seat | undefined)[], options: PlayOptions) {
    this.#match = match;
    this.#seats = seats;
    this.#options = options;
    this.#seatedBots = SeatedBots.of(match);
  }

  readonly interrupt = (): void => this.#stopWaiting?.();

  async run(): Promise<Ending> {
    const [match, seatedBots] = [this.#match, this.#seatedBots];
    const { maxSteps = Number.POSITIVE_INFINITY, deadlineMs, signal } = this.#options;
    for (;;) {
      if (shouldYield()) await yieldToEventLoop();
      const { outcome } = match;
      if (outcome) return this.#finish({ end: "finished", outcome });
      if (match.stepCount >= maxSteps) return this.#finish({ end: "stopped" });
      if (signal?.aborted) return { end: "stopped" };
      const empty = seatedBots.firstEmpty(this.#seats);
      const { player, legal } = empty >= 0 ? { player: empty, legal: [] } : this.#botToAct();
      const seat = this.#seats[player];
      if (!seat) return { end: "stopped" };

      const { revision } = seatedBots;
      const listener: TurnListener = { signal, note: undefined };
      let answer: unknown;
      try {
        answer = empty >= 0 ? seatedBots.seat(player, seat) : seatedBots.ask(player, legal, deadlineMs, listener);
        if (answer instanceof Promise) answer = await (signal ? this.#untilInterrupted(answer) : answer);
      } catch (error) {
        if (!isFault(error)) throw error;
        seatedBots.dismiss(player);
        if (seatedBots.revision === revision)
          return this.#finish(forfeitEnding(match.players, player, messageOf(error)));
      }
      if (signal?.aborted) seatedBots.dismiss(player);
      // While the bot thought, a person may have played or taken a step back. Then it is asked again.
      else if (empty < 0 && seatedBots.revision === revision) {
        const refusal = this.#play(player, answer, listener);
        if (refusal === undefined) continue;
        const reason = `It sent ${quoted(answer)}, which was refused: ${refusal}${await seatedBots.expel(player)}`;
        return this.#finish(forfeitEnding(match.players, player, reason, answer));
      }
    }
  }

  /** The seat is -1 if only people can act. */
  #botToAct(): SeatToAct {
    const match = this.#match;
    const { game, active, stepCount } = match;
    const bots = active.filter((player) => this.#seats[player] !== undefined);
    const next = nextToAct(game, match, this.#seatedBots.lastPlayer, bots);
    if (next || bots.length < active.length) return next ?? { player: -1, legal: [] };
    throw new RuleError(game.name, { step: stepCount }, describeStuck(match));
  }

  /** Plays a bot's answer, or says why it cannot be played. */
  #play(player: number, answer: unknown, { note }: TurnListener): string | undefined {
    if (!isTagged(answer)) return 'A command is an object with a "type". (invalid-command)';
    const result = this.#match.play(player, answer, { note });
    return result.ok ? undefined : `${result.refusal.message} (${result.refusal.code})`;
  }

  #untilInterrupted(answer: Promise<unknown>): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.#stopWaiting = resolve;
      answer.then(resolve, reject);
    });
  }

  #finish(ending: Ending): Ending {
    this.#seatedBots.finish(ending.outcome ?? null);
    return ending;
  }
}
