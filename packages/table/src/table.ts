import { sameJson, yieldToEventLoop } from "@turnlog/base";
import { BotLoop, type LoopSettings, leave, type MatchKeeper, type Seats } from "@turnlog/bots/internal";
import type { Leaving, Match, Refusal, Step, Tagged } from "@turnlog/engine";
import { hasLeft } from "@turnlog/engine/internal";
import type { Ending } from "@turnlog/record";

/** Where bots stop if no person's turn comes, since a game may never end. */
const MAX_UNATTENDED_STEPS = 100_000;

/** The rules know nothing of a forfeit, so they cannot refuse a command after one. */
export const FORFEITED: Refusal = { code: "game-over", message: "The game is over: a seat has forfeited." };
const OVER: Refusal = { code: "game-over", message: "The game is over." };
const HAS_LEFT: Refusal = { code: "seat-left", message: "That seat has left the match." };

/** Makes and keeps the changes to a table's match. */
export interface TableKeeper extends MatchKeeper {
  /** Set while the match is over for a reason that its rules do not know of, such as a forfeit. */
  readonly ending: Ending | undefined;
  /** Told when the match is over, for whatever reason. */
  end(ending: Ending): void;
  /** Takes back the last step, and any ending. */
  undo(): void;
}

/** Who sits at a table, and who is told what its bots do. */
export interface TableSettings extends LoopSettings {
  readonly seats: Seats;
  /** A bot that thinks longer leaves the match. */
  readonly deadlineMs?: number;
  /** With this the bots play only within `letBotsMove`, for a host that must keep each move before the next is made. */
  readonly isStepped?: boolean;
  /** The bots have come to rest. */
  onRest?(): void;
  /** A rule threw while the bots played. */
  onError?(error: unknown): void;
}

/** A match between people and bots. The bots play whenever they can. */
export class Table {
  readonly #keeper: TableKeeper;
  readonly #settings: TableSettings;
  readonly #loop: BotLoop;
  #thinking = new AbortController();
  #isRunning = false;
  #mayHaveWork = false;
  #isClosed = false;

  /** Nothing happens until `wake`. */
  constructor(keeper: TableKeeper, settings: TableSettings) {
    this.#keeper = keeper;
    this.#settings = settings;
    this.#loop = new BotLoop(keeper, settings);
  }

  get match(): Match {
    return this.#keeper.match;
  }

  /** How the match ended, once it has. */
  get ending(): Ending | undefined {
    const { outcome } = this.match;
    return this.#keeper.ending ?? (outcome && { end: "finished", outcome });
  }

  /** The seats of people, whether or not they have left. */
  get people(): number[] {
    return this.match.names.flatMap((_, seat) => (this.#settings.seats[seat] ? [] : seat));
  }

  /** Whether bots are playing, or about to. */
  get isBusy(): boolean {
    return this.#isRunning && !this.ending && !this.#waitsForPeople;
  }

  /** Plays a person's command, or gives its refusal. */
  play(player: number, command: Tagged): Refusal | undefined {
    const refusal = this.#refusalFor(player) ?? this.#keeper.play(player, command);
    if (!refusal) this.wake();
    return refusal;
  }

  /** Has a seat leave: by the game's `resign`, by a forfeit to the other side, or with a bot standing in. */
  leave(leaving: Leaving): Refusal | undefined {
    if (this.ending) return OVER;
    const forfeit = leave(this.#keeper, leaving);
    if (forfeit) {
      this.#keeper.end(forfeit);
      this.pause();
    }
    this.wake();
  }

  /** Goes back to just before the last decision of one of these seats, and returns that step. */
  undo(people: readonly number[] = this.people): Step | undefined {
    const decision = lastDecisionOf(this.match, people);
    if (!decision) return undefined;
    this.pause();
    while (this.match.stepCount >= decision.step) this.#keeper.undo();
    this.wake();
    return decision;
  }

  /** Lets the bots play. Call it at the start, and after any change that did not go through the table. */
  wake(): void {
    const { ending } = this;
    if (ending && !this.#keeper.ending) this.#keeper.end(ending);
    this.#mayHaveWork = true;
    if (!this.#isRunning && !this.#isClosed && !this.#settings.isStepped) void this.#letBotsPlay();
  }

  /** At a stepped table, has the bots play until `pause` is called or none of them can act. */
  letBotsMove(): Promise<void> {
    return this.#playOn();
  }

  /** Stops the bots. They keep what they remember, unless one is thinking. */
  pause(): void {
    this.#thinking.abort();
    this.#thinking = new AbortController();
  }

  /** Stops the bots. Their processes are for whoever started them to end. */
  close(): void {
    this.#isClosed = true;
    this.pause();
    this.#loop.dismiss();
  }

  /** Why the table takes no command from a seat, whatever the rules would say. */
  #refusalFor(player: number): Refusal | undefined {
    const { ending } = this.#keeper;
    if (ending) return ending.end === "forfeit" ? FORFEITED : this.match.outcome ? undefined : OVER;
    return hasLeft(this.match, player) && !this.match.outcome ? HAS_LEFT : undefined;
  }

  get #waitsForPeople(): boolean {
    const { match } = this;
    const { active } = match;
    return active.length > 0 && active.every((seat) => !this.#settings.seats[seat] && !hasLeft(match, seat));
  }

  async #letBotsPlay(): Promise<void> {
    this.#isRunning = true;
    try {
      while (this.#mayHaveWork) {
        // A person's step is drawn, or answered, before a bot takes the thread.
        await yieldToEventLoop();
        this.#mayHaveWork = false;
        if (!this.#isClosed) await this.#playOn();
      }
      this.#isRunning = false;
      if (!this.#isClosed) this.#settings.onRest?.();
    } catch (error) {
      this.#isRunning = false;
      if (!this.#isClosed) this.#settings.onError?.(error);
    }
  }

  async #playOn(): Promise<void> {
    const { seats, deadlineMs } = this.#settings;
    const { signal } = this.#thinking;
    const over = this.ending;
    // Even a finished match goes to the bots, who are owed its end.
    if (over) return void this.#keeper.run("ask", () => this.#loop.finish(over));
    const maxSteps = this.match.stepCount + MAX_UNATTENDED_STEPS;
    const ending = await this.#loop.run(seats, { maxSteps, deadlineMs, signal });
    const isOver = ending.end !== "stopped" || this.match.stepCount >= maxSteps;
    if (isOver && !signal.aborted && !this.#keeper.ending) this.#keeper.run("leave", () => this.#keeper.end(ending));
  }
}

/** The last step that one of these seats chose. In real time, idling is no choice. */
function lastDecisionOf({ game, steps }: Match, people: readonly number[]): Step | undefined {
  const clock = game.controls?.clock;
  const isPersons = ({ player }: Step): boolean => people.includes(player);
  const isIdle = ({ command }: Step): boolean => Boolean(clock?.realTime) && sameJson(command, clock?.command);
  return steps.findLast((step) => isPersons(step) && !isIdle(step)) ?? steps.findLast(isPersons);
}
