import { fileURLToPath } from "node:url";
import { repeatFor, shouldYield, waitAtMost, yieldToEventLoop } from "@turnlog/base";
import type { Game } from "@turnlog/engine";
import { DEFAULT_STEP_TIMEOUT_MS } from "@turnlog/record/internal";
import { Violation } from "../laws/laws.ts";
import { Ambient } from "./ambient.ts";
import { watch } from "./watch.ts";

/** Work on a game's rules. It yields after each step to show that it is alive, or yields a promise, which is given one timeout to settle. */
export type Task<Result = void> = Generator<Promise<unknown> | undefined, Result, void>;

const SLICE_MS = 25;
const CHECKER = new URL("..", import.meta.url);

/** Thrown in place of a task's result if the task was told to stop. */
export class Interrupted extends Error {}

/** Runs a game's rules so that one that never returns can be stopped, and named. */
export class Sandbox {
  /** The game with its rules watched. */
  readonly game: Game;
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
      if (progress.value) await waitAtMost(timeoutMs, progress.value);
    }
  }

  #slice<Result>(task: Task<Result>, timeoutMs: number): IteratorResult<Promise<unknown> | undefined, Result> {
    let progress: ReturnType<typeof task.next> = { done: false, value: undefined };
    const step = (): boolean => {
      progress = task.next();
      return !progress.done && !progress.value;
    };
    if (this.ambient.during(() => repeatFor(SLICE_MS, timeoutMs, step))) return progress;
    // A timeout skips every `finally` on its way out, so the rule that was running is still marked.
    const rule = this.ambient.rule ?? "A step";
    this.ambient.rule = undefined;
    throw new Violation("no-hang", `${rule} did not return within ${timeoutMs} ms.`);
  }
}

/** An error's stack without the checker's frames, or those that led to it, so that it is the same from any thread. */
export function gameStack({ stack = "" }: Error): string {
  const lines = stack.split("\n");
  const isCheckers = (line: string): boolean => line.includes(CHECKER.href) || line.includes(fileURLToPath(CHECKER));
  const sandbox = lines.findIndex((line) => isCheckers(line) && /sandbox\.[jt]s/.test(line));
  return lines
    .slice(0, sandbox < 0 ? undefined : sandbox)
    .filter((line) => !isCheckers(line))
    .join("\n");
}
