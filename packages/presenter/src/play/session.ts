import { errorEnding, playMatch } from "@turnlog/bots";
import { type Match, type Refusal, RuleError, type Step, type Tagged } from "@turnlog/engine";
import type { Ending } from "@turnlog/record";
import { lastDecisionOf } from "./last-decision.ts";
import type { Players } from "./players.ts";

/** Where bots stop if no person's turn comes, since a game may never end. */
const MOST_STEPS_UNATTENDED = 100_000;

/** Keeps a match somewhere as it goes on. */
export interface MatchRecorder {
  readonly match: Match;
  readonly file: string;
  close(ending?: Ending): void;
}

/** A match being recorded, and who plays it. */
export interface RecordedMatch {
  readonly recorder: MatchRecorder;
  readonly players: Players;
}

export interface SessionOptions extends RecordedMatch {
  /** Opens the record again, for an undo after it has been closed. */
  reopen(): MatchRecorder;
}

/** Who is told what happens while nobody presses a key. */
export interface SessionListener {
  /** A step was played, or the bots have come to rest. */
  changed(): void;
  failed(error: unknown): void;
}

/** A match between people and bots, and its record. The bots play whenever they can. */
export class Session {
  readonly people: readonly number[];
  /** Set once the match is over, when its record is closed too. */
  ending: Ending | undefined;
  readonly #players: Players;
  readonly #reopen: () => MatchRecorder;
  readonly #listener: SessionListener;
  #recorder: MatchRecorder;
  #botsAtWork: AbortController | undefined;
  #lastRun: Promise<void> = Promise.resolve();

  constructor({ recorder, players, reopen }: SessionOptions, listener: SessionListener) {
    this.people = players.seats.flatMap((seat, index) => (seat ? [] : [index]));
    this.#players = players;
    this.#reopen = reopen;
    this.#listener = listener;
    this.#recorder = recorder;
    this.#watchBots();
    this.#letBotsPlay();
  }

  get match(): Match {
    return this.#recorder.match;
  }

  get file(): string {
    return this.#recorder.file;
  }

  /** Whether it is the bots' move. */
  get isBusy(): boolean {
    return this.#botsAtWork !== undefined;
  }

  /** Plays a person's command, or returns its refusal. If a rule throws, the record is closed with the error. */
  play(player: number, command: Tagged): Refusal | undefined {
    try {
      const result = this.match.play(player, command);
      if (!result.ok) return result.refusal;
    } catch (error) {
      this.#closeAfter(error);
      throw error;
    }
    this.#letBotsPlay();
    return undefined;
  }

  /** Goes back to just before a person's last decision, and returns that step. In real time, idling is no decision. */
  undo(): Step | undefined {
    const decision = lastDecisionOf(this.match, this.people);
    if (!decision) return undefined;
    if (this.ending) {
      this.#recorder = this.#reopen();
      this.#watchBots();
      this.ending = undefined;
    }
    while (this.match.stepCount >= decision.step) this.match.undo();
    this.#letBotsPlay();
    return decision;
  }

  close(): void {
    this.#botsAtWork?.abort();
    void this.#players.close();
    this.#recorder.close();
  }

  #watchBots(): void {
    this.match.subscribe(({ type }) => type === "played" && this.isBusy && this.#listener.changed());
  }

  #letBotsPlay(): void {
    const { match } = this;
    const { outcome, active } = match;
    this.#botsAtWork?.abort();
    this.#botsAtWork = undefined;
    if (outcome) this.#end({ end: "finished", outcome });
    else if (active.length > 0 && active.every((seat) => this.people.includes(seat))) return;
    // Even a finished match goes to the bots, who are owed its end.
    const work = new AbortController();
    if (!outcome) this.#botsAtWork = work;
    this.#lastRun = this.#lastRun.then(() => this.#run(match, work.signal));
  }

  async #run(match: Match, signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    const [maxSteps, wasOver] = [match.stepCount + MOST_STEPS_UNATTENDED, this.ending !== undefined];
    try {
      const ending = await playMatch(match, this.#players.seats, {
        signal,
        maxSteps,
        deadlineMs: this.#players.deadlineMs,
      });
      if (signal.aborted || wasOver) return;
      this.#botsAtWork = undefined;
      if (ending.end !== "stopped" || match.stepCount >= maxSteps) this.#end(ending);
      this.#listener.changed();
    } catch (error) {
      this.#closeAfter(error);
      this.#listener.failed(error);
    }
  }

  #end(ending: Ending): void {
    this.ending = ending;
    this.#recorder.close(ending);
  }

  #closeAfter(error: unknown): void {
    if (error instanceof RuleError) this.#end(errorEnding(error));
  }
}
