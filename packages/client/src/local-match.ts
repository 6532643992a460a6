import { counted, InputError, messageOf } from "@turnlog/base";
import type { Seat } from "@turnlog/bots";
import { leaversOf } from "@turnlog/bots/internal";
import {
  type Game,
  type Match,
  type MatchOptions,
  type Refusal,
  resumeMatch,
  startMatch,
  type Tagged,
  type Viewer,
} from "@turnlog/engine";
import { assertViewer } from "@turnlog/engine/internal";
import type { Ending } from "@turnlog/record";
import { LocalKeeper, Numbering, revisionOfStep, Table } from "@turnlog/table";
import { botNamed } from "./bot-names.ts";
import type { MatchClient } from "./match-client.ts";
import type { PlayReply } from "./protocol.ts";
import { Snapshots } from "./snapshots.ts";
import { updateOf } from "./update.ts";

/** How to run a match in the page. */
export interface LocalOptions extends MatchOptions {
  /** For each seat `null` for the person, or a bot: a spec such as `"mcts"`, a function, or a `workerBot`. */
  readonly bots?: readonly (Seat | string | null)[];
  /** Who is looking. By default the first seat without a bot. */
  readonly player?: Viewer;
  /** Keeps the match under `key`, and goes on with the one that is there, under today's rules. */
  readonly save?: {
    /** Such as `localStorage`. */
    readonly storage: { getItem(key: string): string | null; setItem(key: string, value: string): void };
    readonly key: string;
  };
}

/** A match in the page, which its player may also take back. */
export interface LocalClient<G extends Game = Game> extends MatchClient<G> {
  /** Takes back the player's last step, and those that bots played after it. Says whether there was one. */
  undo(): boolean;
}

/** Runs a match with no server, behind the same interface. Closing it closes its bots' workers. */
export function playLocally<G extends Game>(game: G, options?: LocalOptions): LocalClient<G>;
export function playLocally(game: Game, options: LocalOptions = {}): LocalClient {
  return new LocalMatch(game, options);
}

class LocalMatch extends Snapshots implements LocalClient {
  readonly #match: Match;
  readonly #table: Table;
  readonly #options: LocalOptions;
  readonly #seen: Numbering;
  /** How many of the match's steps have been counted. */
  #stepCount: number;
  #isClosed = false;

  constructor(game: Game, options: LocalOptions) {
    super();
    const { match, forfeit, error } = openMatch(game, options);
    const { bots = match.names.map(() => null) } = options;
    if (bots.length !== match.players) {
      throw new InputError(`This match has ${counted(match.players, "seat")}. Give a bot or null for each.`);
    }
    this.#match = match;
    this.#options = options;
    const keeper = new LocalKeeper(match, () => this.#changed());
    keeper.ending = forfeit;
    this.#table = new Table(keeper, {
      seats: bots.map((bot) => (typeof bot === "string" ? botNamed(game, bot, match.players) : (bot ?? undefined))),
      onRest: () => this.#reportFailedBot(),
      onError: (thrown) => this.#report(thrown instanceof Error ? thrown : new Error(messageOf(thrown))),
    });
    const viewer = options.player ?? (bots.includes(null) ? bots.indexOf(null) : "public");
    assertViewer(viewer, match.players);
    this.#seen = new Numbering(
      viewer,
      match.steps.map(({ step }) => revisionOfStep(match, step)),
    );
    this.#stepCount = match.stepCount;
    this.#show(0);
    if (error) this.#report(error);
    else this.#save();
    this.#table.wake();
  }

  readonly play = async (command: Tagged): Promise<PlayReply> => this.#replyTo(this.#table.play(this.#player, command));

  readonly resign = async (): Promise<PlayReply> =>
    this.#replyTo(this.#table.leave({ player: this.#player, cause: "resigned" }));

  undo(): boolean {
    const { viewer } = this.#seen;
    return typeof viewer === "number" && this.#table.undo([viewer]) !== undefined;
  }

  close(): void {
    this.#isClosed = true;
    this.#table.close();
    for (const bot of this.#options.bots ?? []) if (typeof bot === "object") bot?.close();
    this.amend({ connection: "closed" });
  }

  get #player(): number {
    const { viewer } = this.#seen;
    if (typeof viewer !== "number") throw new InputError("A spectator cannot play.");
    if (this.#isClosed) throw new InputError("The client was closed.");
    return viewer;
  }

  #replyTo(refusal: Refusal | undefined): PlayReply {
    const { revision, step } = this.#seen;
    return refusal ? { ok: false, refusal, revision, step } : { ok: true, revision, step };
  }

  #reportFailedBot(): void {
    const failed = leaversOf(this.#match, this.#table.ending).findLast(({ cause }) => cause !== "resigned");
    if (failed) this.#report(new Error(`A bot has left the match. ${failed.reason}`));
  }

  #report(error: Error): void {
    this.amend({ connection: "open", error });
  }

  #changed(): void {
    const { stepCount } = this.#match;
    const { revision } = this.#seen;
    const type = stepCount < this.#stepCount ? "undo" : "other";
    this.#seen.add(stepCount > this.#stepCount ? revisionOfStep(this.#match, stepCount) : { type });
    this.#stepCount = stepCount;
    if (this.#seen.revision > revision) this.#show(this.#seen.standingSince(revision));
    this.#save();
  }

  #save(): void {
    const { save } = this.#options;
    const { ending } = this.#table;
    // The rules know nothing of a forfeit, so the history lacks it.
    const forfeit = ending?.end === "forfeit" ? ending : undefined;
    try {
      save?.storage.setItem(save.key, JSON.stringify({ ...this.#match.history, forfeit }));
    } catch (cause) {
      this.#report(new Error(`The match cannot be saved: ${messageOf(cause)}`, { cause }));
    }
  }

  #show(from: number): void {
    if (this.#isClosed) return;
    const { viewer } = this.#seen;
    const bots = this.#options.bots?.map((bot) => (bot === null || typeof bot === "string" ? bot : "bot"));
    const status = { connected: typeof viewer === "number" ? [viewer] : [], bots };
    this.apply({ ...status, ...updateOf(this.#table, this.#seen, { from, sentences: true }) });
  }
}

/** A saved match that cannot go on is left in place until the new one's first step, and the player is told. */
function openMatch(game: Game, options: LocalOptions): { match: Match; forfeit?: Ending; error?: Error } {
  const { save, seed, setup, names } = options;
  const start = (): Match => startMatch(game, { seed, setup, names });
  try {
    const saved = save?.storage.getItem(save.key);
    if (saved) {
      const { forfeit, ...history } = JSON.parse(saved);
      return { match: resumeMatch(game, history), forfeit };
    }
  } catch (cause) {
    return { match: start(), error: new Error(`The saved match cannot go on: ${messageOf(cause)}`, { cause }) };
  }
  return { match: start() };
}
