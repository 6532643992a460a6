import { randomUUID } from "node:crypto";
import { availableParallelism } from "node:os";
import { InputError } from "@turnlog/base";
import { KeyedQueue } from "../keyed-queue.ts";
import { Child } from "./child.ts";
import type { WorkerSettings } from "./messages.ts";
import { ProcessPool } from "./process-pool.ts";
import { type Rules, WorkerStopped } from "./workers.ts";

const DECIDERS = { most: 8, patienceMs: 100 };
/** One core is left for the requests. A bot that changes its process starts anew, so it waits longer for its own. */
const THINKERS = { least: 0, most: Math.max(2, Math.min(8, availableParallelism() - 1)), patienceMs: 500 };

/** How to run a server's rules in processes of their own. */
export interface IsolatedSettings extends WorkerSettings {
  /** Whether many callers share the server. Then a spare process stands ready for the time when a rule hangs. */
  readonly isShared: boolean;
}

/** Rules that run in other processes, and can be loaded anew. */
export class IsolatedRules implements Rules {
  games: Rules["games"] = [];
  edition = "";
  deciders!: ProcessPool;
  thinkers!: ProcessPool;
  readonly #transitions = new KeyedQueue();
  #isClosed = false;

  /** Rejects with an `InputError` if a game does not load. */
  static async start(settings: IsolatedSettings, onError: (error: unknown) => void): Promise<IsolatedRules> {
    const rules = new IsolatedRules(settings, onError);
    await rules.#load();
    return rules;
  }

  private constructor(
    private readonly settings: IsolatedSettings,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Goes on with the games' files as they are now. If one no longer loads it rejects, and the old rules stay. */
  reload(): Promise<void> {
    return this.#transitions.run([""], async () => {
      if (this.#isClosed) return;
      const old = [this.deciders, this.thinkers];
      await this.#load();
      for (const pool of old) void pool.drain();
    });
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.#transitions.run([""], async () => {
      await Promise.all([this.deciders.close(), this.thinkers.close()]);
    });
  }

  async #load(): Promise<void> {
    const { games, withBuiltInGames, bots, botDeadlineMs, stepTimeoutMs, extension, isShared } = this.settings;
    const { onError } = this;
    const load = {
      load: { games, withBuiltInGames, bots, botDeadlineMs, stepTimeoutMs, extension },
      edition: randomUUID(),
    };
    const first = new Child(onError);
    const reply = await first.request(load).catch(async (error) => {
      await first.close();
      throw error instanceof WorkerStopped
        ? new InputError(`The games cannot be loaded: their rules ${error.how}.`)
        : error;
    });
    const pinned = "loaded" in reply ? reply.loaded : [];
    this.games = pinned.map((game) => ({ name: game.name, path: "path" in game ? game.path : undefined }));
    this.edition = load.edition;
    this.deciders = new ProcessPool(
      { ...DECIDERS, least: isShared ? 2 : 1, load: { ...load, pinned }, onError },
      first,
    );
    this.thinkers = new ProcessPool({ ...THINKERS, load: { ...load, pinned }, onError });
  }
}
