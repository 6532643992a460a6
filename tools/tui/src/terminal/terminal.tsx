import { constants } from "node:os";
import chalk from "chalk";
import { render } from "ink";
import type { ReactElement } from "react";
import { paletteOf } from "../text/palette.ts";
import { RemeasuredContext } from "../widgets/pane.tsx";
import { App } from "./app.tsx";
import { CLEAR, ENTER_ALTERNATE_SCREEN, LEAVE_ALTERNATE_SCREEN } from "./escapes.ts";
import { holdConsole } from "./held-console.ts";
import { type Screen, Shell } from "./shell.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const KILLED_BY_SIGNAL = 128;
const USUAL = { columns: 80, rows: 24 };
const MAX_FPS = 60;

/** Gives the whole terminal to a screen until it is left, and restores the terminal on every way out. */
export function inTerminal(first: (shell: Shell) => Screen): Promise<void> {
  return new Promise((resolve, reject) => {
    const restorers: (() => void)[] = [];
    // Records are closed before this, as the terminal may be gone.
    const shell = new Shell((failures) => {
      for (const restore of restorers) restore();
      if (failures.length > 0) reject(failures[0]);
      else resolve();
    });
    shell.open(first(shell));
    restorers.push(...takeTerminal(shell));
  });
}

/** Returns what undoes it, in order. */
function takeTerminal(shell: Shell): (() => void)[] {
  const { stdin, stdout } = process;
  const interrupt = (signal: (typeof SIGNALS)[number]): void => {
    if (shell.screens.length > 0) process.exitCode = KILLED_BY_SIGNAL + constants.signals[signal];
    shell.close();
  };
  const palette = paletteOf(stdout);
  const frames = new HeldFrames(stdout);
  const app = (): ReactElement => {
    // Ink ends each frame with a line break, which would scroll a frame that took the last row.
    const size = { width: stdout.columns || USUAL.columns, height: (stdout.rows || USUAL.rows) - 1 };
    return (
      <RemeasuredContext value={frames.outdate}>
        <App shell={shell} size={size} palette={palette} onInterrupt={() => interrupt("SIGINT")} />
      </RemeasuredContext>
    );
  };
  const listeners = [
    ...SIGNALS.map((signal) => listen(process, signal, () => interrupt(signal))),
    listen(process, "exit", () => shell.close()),
    listen(process, "uncaughtException", (error) => shell.fail(error)),
    listen(stdin, "end", () => interrupt("SIGHUP")),
    listen(stdout, "resize", () => {
      stdout.write(CLEAR);
      ink.clear();
      ink.rerender(app());
    }),
  ];
  // Stays on: restoring a terminal that has hung up fails too.
  stdin.on("error", () => interrupt("SIGHUP"));

  // Ink styles text with chalk. Bold, dim and inverse are not colours, so they are used even under NO_COLOR.
  const { level } = chalk;
  chalk.level = 2;
  stdout.write(ENTER_ALTERNATE_SCREEN);
  const releaseConsole = holdConsole();
  const ink = render(app(), {
    stdout: withoutHeight(stdout),
    exitOnCtrlC: false,
    patchConsole: false,
    maxFps: MAX_FPS,
    onRender: frames.hold,
    isScreenReaderEnabled: false,
  });
  ink.waitUntilExit().catch((error) => shell.fail(error));
  const leave = (): void => {
    ink.unmount();
    frames.release();
    stdout.write(LEAVE_ALTERNATE_SCREEN);
    chalk.level = level;
  };
  return [leave, releaseConsole, ...listeners];
}

/** Ink draws a frame before its panes are measured, and again after. The first waits for the second, or it would flicker. */
class HeldFrames {
  readonly #stdout: NodeJS.WriteStream;
  #isOutdated = false;

  constructor(stdout: NodeJS.WriteStream) {
    this.#stdout = stdout;
  }

  readonly hold = (): void => {
    this.#isOutdated = false;
    this.#stdout.cork();
    setImmediate(() => {
      if (!this.#isOutdated) this.release();
    });
  };

  readonly outdate = (): void => {
    this.#isOutdated = true;
  };

  release(): void {
    while (this.#stdout.writableCorked > 0) this.#stdout.uncork();
  }
}

function listen(emitter: NodeJS.EventEmitter, event: string, listener: (value: unknown) => void): () => void {
  emitter.on(event, listener);
  return () => emitter.off(event, listener);
}

// When a frame is as tall as the window, as the last one is after the window shrinks, Ink erases the shell's scrollback.
function withoutHeight(stdout: NodeJS.WriteStream): NodeJS.WriteStream {
  return new Proxy(stdout, {
    get(target, key) {
      const member = key === "rows" ? Number.POSITIVE_INFINITY : Reflect.get(target, key);
      return typeof member === "function" ? member.bind(target) : member;
    },
  });
}
