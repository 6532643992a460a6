import { constants } from "node:os";
import { fill } from "../text/block.ts";
import { paint, paletteOf } from "../text/paint.ts";
import { run, wrap } from "../text/row.ts";
import type { MountedFrame, mountFrame } from "./frame.tsx";
import { holdConsole } from "./held-console.ts";
import type { Key, Screen, Shell } from "./screen.ts";

const CLEAR = "\u001b[2J\u001b[H";
const ENTER_ALTERNATE_SCREEN = `\u001b[?1049h${CLEAR}`;
const LEAVE_ALTERNATE_SCREEN = "\u001b[?1049l\u001b[?25h";
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const KILLED_BY_SIGNAL = 128;
const SMALLEST = { columns: 30, rows: 10 };
const USUAL = { columns: 80, rows: 24 };

/** Gives the whole terminal to a screen until it is left, and restores the terminal on every way out. */
export async function inTerminal(first: (shell: Shell) => Screen): Promise<void> {
  const mount = await loadInk();
  await new Promise<void>((resolve, reject) => new Terminal(resolve, reject).start(first, mount));
}

/** Ink draws nothing if CI is set as it loads, even on a real terminal. */
async function loadInk(): Promise<typeof mountFrame> {
  const hidden = Object.entries(process.env).filter(([name]) => name === "CI" || name === "CONTINUOUS_INTEGRATION");
  for (const [name] of hidden) delete process.env[name];
  try {
    return (await import("./frame.tsx")).mountFrame;
  } finally {
    Object.assign(process.env, Object.fromEntries(hidden));
  }
}

class Terminal implements Shell {
  readonly #palette = paletteOf(process.stdout);
  readonly shaded = this.#palette === "rich";
  readonly #screens: Screen[] = [];
  readonly #removers: (() => void)[] = [];
  readonly #failures: unknown[] = [];
  #frame: MountedFrame | undefined;
  #nextFrame: NodeJS.Immediate | undefined;

  constructor(
    private readonly resolve: () => void,
    private readonly reject: (error: unknown) => void,
  ) {}

  start(first: (shell: Shell) => Screen, mount: typeof mountFrame): void {
    this.#screens.push(first(this));
    for (const signal of SIGNALS) this.#listen(process, signal, () => this.#interrupt(signal));
    this.#listen(process, "exit", () => this.#finish());
    this.#listen(process, "uncaughtException", (error) => this.fail(error));
    this.#listen(process.stdin, "end", () => this.#interrupt("SIGHUP"));
    // Stays on: restoring a terminal that has hung up fails too.
    process.stdin.on("error", () => this.#interrupt("SIGHUP"));
    process.stdout.write(ENTER_ALTERNATE_SCREEN);
    this.#removers.push(holdConsole());
    this.#frame = mount((key) => this.#press(key));
    this.#listen(process.stdout, "resize", () => {
      process.stdout.write(CLEAR);
      this.#draw();
    });
    this.redraw();
  }

  redraw(): void {
    this.#nextFrame ??= setImmediate(() => {
      this.#nextFrame = undefined;
      this.#draw();
    });
  }

  open(screen: Screen): void {
    this.#screens.push(screen);
    if (this.#frame) this.redraw();
    else this.#finish();
  }

  leave(): void {
    if (this.#screens.length > 1) this.#screens.pop()?.close();
    else this.#finish();
  }

  fail(error: unknown): void {
    this.#failures.push(error);
    this.#finish();
  }

  #listen(emitter: NodeJS.EventEmitter, event: string, listener: (value: unknown) => void): void {
    emitter.on(event, listener);
    this.#removers.push(() => emitter.off(event, listener));
  }

  #press(key: Key): void {
    try {
      if (key === "ctrl+c") this.#interrupt("SIGINT");
      else this.#screens.at(-1)?.press(key);
      this.redraw();
    } catch (error) {
      this.fail(error);
    }
  }

  #draw(): void {
    const screen = this.#screens.at(-1);
    if (!screen) return;
    const [columns, rows] = [process.stdout.columns || USUAL.columns, process.stdout.rows || USUAL.rows];
    // Ink ends each frame with a line break, which would scroll a frame that took the last row.
    const size = { width: columns, height: rows - 1 };
    try {
      const isTooSmall = columns < SMALLEST.columns || rows < SMALLEST.rows;
      const block = isTooSmall ? wrap([run("The terminal is too small.")], columns, rows) : screen.draw(size);
      this.#frame?.show(fill(block, size).map((row) => paint(row, this.#palette)));
    } catch (error) {
      this.fail(error);
    }
  }

  #interrupt(signal: (typeof SIGNALS)[number]): void {
    if (!this.#frame) return;
    process.exitCode = KILLED_BY_SIGNAL + constants.signals[signal];
    this.#finish();
  }

  /** Records are closed first, as the terminal may be gone. */
  #finish(): void {
    for (const screen of this.#screens.splice(0).reverse()) {
      try {
        screen.close();
      } catch (error) {
        this.#failures.push(error);
      }
    }
    const frame = this.#frame;
    if (!frame) return;
    this.#frame = undefined;
    frame.unmount();
    process.stdout.write(LEAVE_ALTERNATE_SCREEN);
    for (const remove of this.#removers) remove();
    if (this.#failures.length > 0) this.reject(this.#failures[0]);
    else this.resolve();
  }
}
