import { createContext, Script } from "node:vm";
import { isContainer, shouldYield, yieldToEventLoop } from "@turnlog/base";
import type { Game } from "@turnlog/engine";
import { Violation } from "../laws/laws.ts";
import { Ambient } from "./ambient.ts";
import { watch } from "./watch.ts";

/** Work on a game's rules. It yields after each step to show that it is alive, or yields a promise to wait for. */
export type Task<Result = void> = Generator<Promise<unknown> | undefined, Result, void>;

/** How long one step may take, unless the user says otherwise. */
export const DEFAULT_STEP_TIMEOUT_MS = 2000;

/** Arming a timeout starts a thread, which costs as much as many steps, so steps run in slices of this length. */
const SLICE_MS = 25;
const CALL_SLICE = new Script("slice()");
const now = performance.now.bind(performance);

/** Thrown in place of a task's result if the task was told to stop. */
export class Interrupted extends Error {}

/** Runs a game's rules so that one that never returns can be stopped, and named. */
export class Sandbox {
  /** The game with its rules watched. */
  readonly game: Game;
  readonly #context = createContext({});
  #signal: AbortSignal | undefined;

  constructor(
    game: Game,
    readonly stepTimeoutMs: number = DEFAULT_STEP_TIMEOUT_MS,
    /** Two games that are played in one task share it. */
    readonly ambient: Ambient = new Ambient(),
  ) {
    this.game = watch(game, this.ambient);
  }

  /** Does a job, and stops its task within a step if `signal` is aborted. It then gives `undefined`. */
  async until<Result>(signal: AbortSignal | undefined, job: () => Promise<Result>): Promise<Result | undefined> {
    const outer = this.#signal;
    this.#signal = AbortSignal.any([outer, signal].filter((one) => one !== undefined));
    try {
      return await job();
    } catch (error) {
      if (!(error instanceof Interrupted) || outer?.aborted) throw error;
    } finally {
      this.#signal = outer;
    }
  }

  /** Runs a task to its end. If a step outlasts the timeout, the task is dead and this throws a `no-hang`. */
  async run<Result>(task: Task<Result>, timeoutMs: number = this.stepTimeoutMs): Promise<Result> {
    for (;;) {
      if (shouldYield()) await yieldToEventLoop();
      if (this.#signal?.aborted) throw new Interrupted();
      const progress = this.#slice(task, timeoutMs);
      if (progress.done) return progress.value;
      if (progress.value) await inTime(progress.value, timeoutMs);
    }
  }

  #slice<Result>(task: Task<Result>, timeoutMs: number): IteratorResult<Promise<unknown> | undefined, Result> {
    let progress: ReturnType<typeof task.next> = { done: false, value: undefined };
    this.#context.slice = (): void => {
      const end = now() + SLICE_MS;
      do progress = task.next();
      while (!progress.done && !progress.value && now() < end);
    };
    try {
      this.ambient.during(() =>
        CALL_SLICE.runInContext(this.#context, { timeout: timeoutMs + SLICE_MS, displayErrors: false }),
      );
      return progress;
    } catch (error) {
      if (!isContainer(error) || error.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      // A timeout skips every `finally` on its way out, so the rule that was running is still marked.
      const rule = this.ambient.rule ?? "A step";
      this.ambient.rule = undefined;
      throw new Violation("no-hang", `${rule} did not return within ${timeoutMs} ms.`);
    }
  }
}

function inTime(promise: Promise<unknown>, timeoutMs: number): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(
      () => reject(new Violation("no-hang", `No answer came within ${timeoutMs} ms.`)),
      timeoutMs,
    );
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
