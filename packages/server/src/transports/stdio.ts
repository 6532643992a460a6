import type { Readable, Writable } from "node:stream";
import { finished } from "node:stream/promises";
import { MAX_MESSAGE_BYTES } from "@turnlog/client/internal";
import { MAX_UNREAD_LENGTH } from "../limits.ts";
import { TOO_LARGE_REPLY } from "../rpc/replies.ts";
import type { GameServer } from "../server.ts";
import { isBlank, LineSplitter } from "./line-splitter.ts";
import { Session } from "./session.ts";

/** Streams to use in place of the process's own. */
export interface StdioOptions {
  /** Where requests come from. By default, standard input. */
  readonly input?: Readable;
  /** Where replies go. By default, standard output, to which nothing else may then write. */
  readonly output?: Writable;
}

/** Serves a message a line, until the input ends or the output breaks. The other end is the host of every match. */
export async function serveStdio(server: GameServer, options: StdioOptions = {}): Promise<void> {
  const { input = process.stdin, output = process.stdout } = options;
  const isReadFast = (): boolean => output.writableLength <= MAX_UNREAD_LENGTH;
  const send = (text: string): void => {
    output.write(`${text}\n`);
    if (!isReadFast()) input.pause();
  };
  const resume = (): void => void (isReadFast() && input.resume());
  const session = new Session(server, { trusted: true }, { send, pause: () => input.pause(), resume });
  const answer = (line: Buffer): void => {
    if (!isBlank(line)) session.receive(line);
  };

  const lines = new LineSplitter(MAX_MESSAGE_BYTES, answer, () => session.sendInTurn(TOO_LARGE_REPLY));
  output.on("drain", resume).on("error", () => input.destroy());
  input.on("data", (chunk: Buffer | string) => lines.push(typeof chunk === "string" ? Buffer.from(chunk) : chunk));
  try {
    await finished(input, { writable: false });
    lines.endLine();
  } catch (error) {
    if (!output.errored) throw error;
  } finally {
    await session.end();
  }
}
