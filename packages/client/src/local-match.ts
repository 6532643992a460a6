import { counted, InputError, messageOf, yieldToEventLoop } from "@turnlog/base";
import { playMatch, type Seat } from "@turnlog/bots";
import {
  type Game,
  type Match,
  type MatchOptions,
  resumeMatch,
  startMatch,
  type Tagged,
  type Viewer,
} from "@turnlog/engine";
import { assertViewer } from "@turnlog/engine/internal";
import type { Ending } from "@turnlog/record";
import { botNamed } from "./bot-names.ts";
import type { MatchClient } from "./match-client.ts";
import type { PlayReply } from "./protocol.ts";
import { Snapshots } from "./snapshots.ts";
import { FORFEITED, updateOf } from "./update.ts";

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
  readonly #options: LocalOptions;
  readonly #seats: readonly (Seat | undefined)[];
  readonly #viewer: Viewer;
  readonly #closing = new AbortController();
  #forfeit: Ending | undefined;
  #revision = 0;
  #areBotsPlaying = false;
  #mayBotsHaveWork = false;

  constructor(game: Game, options: LocalOptions) {
    super();
    const { match, error } = openMatch(game, options);
    const { bots = match.names.map(() => null) } = options;
    if (bots.length !== match.players) {
      throw new InputError(`This match has ${counted(match.players, "seat")}. Give a bot or null for each.`);
    }
    this.#match = match;
    this.#options = options;
    this.#seats = bots.map((bot) =>
      typeof bot === "string" ? botNamed(game, bot, match.players) : (bot ?? undefined),
    );
    this.#viewer = options.player ?? (bots.includes(null) ? bots.indexOf(null) : "public");
    assertViewer(this.#viewer, match.players);
    this.#show(0);
    if (error) this.amend({ connection: "open", error });
    else this.#save();
    match.subscribe(({ step }) => this.#changed(step.step - 1));
    this.#letBotsPlay();
  }

  readonly play = async (command: Tagged): Promise<PlayReply> => {
    const player = this.#viewer;
    if (typeof player !== "number") throw new InputError("A spectator cannot play.");
    if (this.#closing.signal.aborted) throw new InputError("The client was closed.");
    const result = this.#forfeit ? ({ ok: false, refusal: FORFEITED } as const) : this.#match.play(player, command);
    const position = { revision: this.#revision, step: this.#match.stepCount };
    this.#letBotsPlay();
    return result.ok ? { ok: true, ...position } : { ...result, ...position };
  };

  undo(): boolean {
    const own = this.#match.steps.findLast(({ player }) => player === this.#viewer);
    if (!own) return false;
    this.#forfeit = undefined;
    while (this.#match.stepCount >= own.step) this.#match.undo();
    this.#letBotsPlay();
    return true;
  }

  close(): void {
    this.#closing.abort();
    for (const seat of this.#seats) if (typeof seat === "object") seat.close();
    this.amend({ connection: "closed" });
  }

  /** One loop at a time. It notices by itself when the person plays while a bot thinks. */
  async #letBotsPlay(): Promise<void> {
    this.#mayBotsHaveWork = true;
    if (this.#areBotsPlaying || !this.#seats.some(Boolean)) return;
    this.#areBotsPlaying = true;
    try {
      const { signal } = this.#closing;
      while (this.#mayBotsHaveWork && !this.#forfeit) {
        // The page draws the person's step before a bot takes the thread.
        await yieldToEventLoop();
        this.#mayBotsHaveWork = false;
        const ending = await playMatch(this.#match, this.#seats, { signal });
        if (ending.end === "forfeit" && !signal.aborted) this.#endBy(ending);
      }
    } catch (error) {
      this.amend({ connection: "open", error: error instanceof Error ? error : new Error(messageOf(error)) });
    } finally {
      this.#areBotsPlaying = false;
    }
  }

  #endBy(forfeit: Ending): void {
    this.#forfeit = forfeit;
    this.#changed(this.#match.stepCount);
    this.amend({ connection: "open", error: new Error(`A bot forfeits. ${forfeit.reason}`) });
  }

  #changed(from: number): void {
    this.#revision++;
    this.#show(from);
    this.#save();
  }

  #save(): void {
    const { save } = this.#options;
    try {
      save?.storage.setItem(save.key, JSON.stringify(this.#match.history));
    } catch (cause) {
      this.amend({ connection: "open", error: new Error(`The match cannot be saved: ${messageOf(cause)}`, { cause }) });
    }
  }

  #show(from: number): void {
    if (this.#closing.signal.aborted) return;
    const viewer = this.#viewer;
    const bots = this.#options.bots?.map((bot) => (bot === null || typeof bot === "string" ? bot : "bot"));
    const status = { revision: this.#revision, connected: typeof viewer === "number" ? [viewer] : [], bots };
    const since = { from: Math.min(from, this.snapshot.step), sentences: true, forfeit: this.#forfeit };
    this.apply({ ...status, ...updateOf(this.#match, viewer, since) });
  }
}

/** A saved match that cannot go on is left in place until the new one's first step, and the player is told. */
function openMatch(game: Game, { save, seed, setup, names }: LocalOptions): { match: Match; error?: Error } {
  const start = (): Match => startMatch(game, { seed, setup, names });
  try {
    const saved = save?.storage.getItem(save.key);
    if (saved) return { match: resumeMatch(game, JSON.parse(saved)) };
  } catch (cause) {
    return { match: start(), error: new Error(`The saved match cannot go on: ${messageOf(cause)}`, { cause }) };
  }
  return { match: start() };
}
