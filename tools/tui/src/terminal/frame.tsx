import { type Instance, render, Transform, useInput } from "ink";
import type { ReactElement } from "react";
import { keysOf } from "./keys.ts";
import type { Key } from "./screen.ts";

const MAX_FPS = 60;

interface FrameProps {
  /** Painted rows, none wider than the terminal. */
  readonly lines: readonly string[];
  readonly onKey: (key: Key) => void;
}

function Frame({ lines, onKey }: FrameProps): ReactElement {
  useInput((input, key) => {
    for (const each of keysOf(input, key)) onKey(each);
  });
  // Ink remembers every text that it measures, for ever. It does not measure what a Transform puts in its place.
  return <Transform transform={(_, y) => lines[y] ?? ""}>{lines.map(() => " ").join("\n")}</Transform>;
}

/** Ink, showing whatever lines it was last given. */
export interface MountedFrame {
  show(lines: readonly string[]): void;
  unmount(): void;
}

export function mountFrame(onKey: (key: Key) => void): MountedFrame {
  const ink: Instance = render(<Frame lines={[]} onKey={onKey} />, {
    stdout: withoutHeight(process.stdout),
    exitOnCtrlC: false,
    patchConsole: false,
    maxFps: MAX_FPS,
    isScreenReaderEnabled: false,
  });
  return { show: (lines) => ink.rerender(<Frame lines={lines} onKey={onKey} />), unmount: () => ink.unmount() };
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
