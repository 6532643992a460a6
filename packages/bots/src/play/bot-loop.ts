import { messageOf, shouldYield, yieldToEventLoop } from "@turnlog/base";
import { RuleError, type Tagged } from "@turnlog/engine";
import { describeStuck, hasLeft, isTagged, nextToAct } from "@turnlog/engine/internal";
import type { Ending } from "@turnlog/record";
import { randomBot } from "../built-in/random.ts";
import { defaultBotOf } from "../included.ts";
import { botFailure, quoted } from "./endings.ts";
import { leave, type MatchKeeper } from "./keeper.ts";
import { isFault } from "./local-player.ts";
import type { TurnListener } from "./player.ts";
import type { Seat } from "./seat.ts";
import { lastStepOf, SeatedBots } from "./seated-bots.ts";

/** When to stop, and how long bots may think. */
export interface PlayOptions {
  /** Stop when the match has this many steps. */
  readonly maxSteps?: number;
  /** A bot that takes longer over a turn leaves the match. */
  readonly deadlineMs?: number;
  /** Stop when this is aborted, without waiting for a bot that is thinking. */
  readonly signal?: AbortSignal;
}

/** For each seat its bot, or `undefined` for a person. */
export type Seats = readonly (Seat | undefined)[];

/** What a loop needs to know besides its match. */
export interface LoopSettings {
  /** Whether other matches have the same seed, and so the same secrets, as those of an arena's round do. */
  readonly isSeedShared?: boolean;
  /** The game's or turnlog's bot of a name, to stand in for a seat that has left. By default it runs in this thread. */
  botNamed?(name: string, player: number): Seat;
}

/** A bot that is to start, or to choose among some commands. */
interface Task {
  readonly player: number;
  readonly seat: Seat;
  readonly legal?: readonly Tagged[];
}

/** Asks a match's bots for their moves, and plays them. Every match with bots is played by this. */
export class BotLoop {
  readonly #keeper: MatchKeeper;
  readonly #settings: LoopSettings;
  readonly #bots: SeatedBots;
  /** For each seat that has left, the bots that may still stand in for it. */
  readonly #standIns = new Map<number, Seat[]>();

  constructor(keeper: MatchKeeper, settings: LoopSettings = {}) {
    this.#keeper = keeper;
    this.#settings = settings;
    this.#bots = new SeatedBots(keeper, settings.isSeedShared ?? false);
  }

  /** Plays until the match ends, or only people can act. One call at a time. */
  async run(seats: Seats, { maxSteps = Number.POSITIVE_INFINITY, deadlineMs, signal }: PlayOptions): Promise<Ending> {
    try {
      for (;;) {
        if (shouldYield()) await yieldToEventLoop();
        const next = this.#keeper.run("ask", () => this.#next(seats, maxSteps, signal));
        const ending = "end" in next ? next : await this.#perform(next, deadlineMs, signal);
        if (ending) return ending;
      }
    } catch (error) {
      this.dismiss();
      throw error;
    }
  }

  /** Tells the bots how the match ended, which frees those in other processes for other matches. */
  finish(ending: Ending): Ending {
    this.#bots.finish(ending.outcome ?? null);
    return ending;
  }

  /** Frees the bots of a match that is left unfinished. */
  dismiss(): void {
    this.#bots.dismissAll();
  }

  #next(given: Seats, maxSteps: number, signal: AbortSignal | undefined): Task | Ending {
    const { match } = this.#keeper;
    const { game, outcome, active, stepCount } = match;
    if (outcome) return this.finish({ end: "finished", outcome });
    if (stepCount >= maxSteps) return this.finish({ end: "stopped" });
    if (signal?.aborted) return { end: "stopped" };
    const seats = match.names.map((_, player) => (hasLeft(match, player) ? this.#standInFor(player) : given[player]));
    // A bot is started before its first turn, so that one which cannot start is found at once.
    for (const [player, seat] of seats.entries()) {
      const isNeeded = !hasLeft(match, player) || active.includes(player);
      if (seat && isNeeded && !this.#bots.isReady(player, seat)) return { player, seat };
    }
    const bots = active.filter((player) => seats[player]);
    const next = nextToAct(game, match, lastStepOf(match)?.player ?? -1, bots);
    const seat = next && seats[next.player];
    if (next && seat) return { ...next, seat };
    if (bots.length < active.length) return { end: "stopped" };
    throw new RuleError(game.name, { step: stepCount }, describeStuck(match));
  }

  /** Gives the ending, if the bot's failure ends the match. */
  async #perform(
    task: Task,
    deadlineMs: number | undefined,
    signal: AbortSignal | undefined,
  ): Promise<Ending | undefined> {
    const { player, seat, legal } = task;
    const [keeper, bots] = [this.#keeper, this.#bots];
    const asked = lastStepOf(keeper.match);
    // While the bot thought, a person may have played or taken a step back. Then it is asked again.
    const isWanted = (): boolean => !signal?.aborted && lastStepOf(keeper.match) === asked && !this.#hasJustLeft(task);
    const listener: TurnListener = { signal, note: undefined };
    const question = legal && keeper.run("ask", () => bots.turnFor(player, legal, deadlineMs));
    let answer: unknown;
    try {
      answer = question ? bots.ask(player, question, listener) : bots.seat(player, seat);
      if (answer instanceof Promise) answer = await untilAborted(answer, signal);
    } catch (error) {
      if (!isFault(error)) throw error;
      const isItsFault = !bots.isLost(player);
      bots.dismiss(player);
      return isItsFault && isWanted() ? this.#failed(player, messageOf(error)) : undefined;
    }
    if (signal?.aborted) bots.dismiss(player);
    if (!question || !isWanted()) return undefined;
    const refusal = keeper.run("move", () => this.#play(player, answer, listener));
    if (refusal === undefined) return undefined;
    const reason = `It sent ${quoted(answer)}, which was refused: ${refusal}${await bots.expel(player)}`;
    return this.#failed(player, reason, answer);
  }

  #hasJustLeft({ player, seat }: Task): boolean {
    return hasLeft(this.#keeper.match, player) && seat !== this.#standInFor(player);
  }

  /** Plays a bot's answer, or says why it cannot be played. */
  #play(player: number, answer: unknown, { note }: TurnListener): string | undefined {
    if (!isTagged(answer)) return 'A command is an object with a "type". (invalid-command)';
    const refusal = this.#keeper.play(player, answer, note);
    if (refusal) return `${refusal.message} (${refusal.code})`;
    this.#bots.moved(player);
  }

  #failed(player: number, reason: string, command?: unknown): Ending | undefined {
    const { match } = this.#keeper;
    if (!hasLeft(match, player)) {
      return this.#keeper.run("leave", () => {
        const forfeit = leave(this.#keeper, botFailure(player, reason), command);
        return forfeit && this.finish(forfeit);
      });
    }
    const standIns = this.#standIns.get(player);
    standIns?.shift();
    if (standIns?.length) return undefined;
    throw new RuleError(
      match.game.name,
      { step: match.stepCount },
      `no bot can stand in for seat ${player}. ${reason}`,
    );
  }

  /** The game's default bot. That may be the very one that failed, so `random` is behind it. */
  #standInFor(player: number): Seat {
    const { game } = this.#keeper.match;
    const { botNamed = (name: string): Seat => game.bots?.[name] ?? randomBot } = this.#settings;
    const standIns = this.#standIns.get(player) ?? [botNamed(defaultBotOf(game), player), randomBot];
    this.#standIns.set(player, standIns);
    return standIns[0] ?? randomBot;
  }
}

function untilAborted(answer: Promise<unknown>, signal: AbortSignal | undefined): Promise<unknown> {
  if (!signal) return answer;
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", resolve);
    answer.then(resolve, reject).finally(() => signal.removeEventListener("abort", resolve));
  });
}
