import { createRequire } from "node:module";
import type { Writable } from "node:stream";

/** The version of this turnlog. */
export const VERSION: string = createRequire(import.meta.url)("turnlog/package.json").version;

export const EXIT = { finding: 1, badInput: 2 } as const;

/** Where a command writes. Standard input, and the screen of an interactive command, are always the process's. */
export interface Io {
  readonly stdout: Writable & { readonly isTTY?: boolean };
  readonly stderr: Writable;
}

/** The command that is running. A process runs one at a time, since they share its folder and its signals. */
export const invocation: { io: Io; exitCode: number | undefined } = { io: process, exitCode: undefined };
