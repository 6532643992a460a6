import type { Readable, Writable } from "node:stream";
import { finished } from "node:stream/promises";
import { MAX_MESSAGE_BYTES, MAX_UNREAD_LENGTH } from "../limits.ts";
import { TOO_LARGE_REPLY } from "../rpc/replies.ts";
import type { GameServer } from "../server.ts";
import { LineSplitter } from "./line-splitter.ts";

const BLANKS = Buffer.from(" \t\r");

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
  const hangUp = new AbortController();
  const caller = { trusted: true, signal: hangUp.signal };
  const lateReplies = new Set<Promise<void>>();

  const send = (reply: string): void => {
    output.write(`${reply}\n`);
    if (output.writableLength > MAX_UNREAD_LENGTH) input.pause();
  };
  const answer = (line: Buffer): void => {
    if (line.every((byte) => BLANKS.includes(byte))) return;
    const reply = server.handle(line, caller);
    if (typeof reply === "string") send(reply);
    if (typeof reply !== "object") return;
    const sent: Promise<void> = reply.then((text) => {
      lateReplies.delete(sent);
      send(text);
    });
    lateReplies.add(sent);
  };

  const lines = new LineSplitter(MAX_MESSAGE_BYTES, answer, () => send(TOO_LARGE_REPLY));
  output.on("drain", () => input.resume()).on("error", () => input.destroy());
  input.on("data", (chunk: Buffer | string) => lines.push(typeof chunk === "string" ? Buffer.from(chunk) : chunk));
  try {
    await finished(input, { writable: false });
    lines.endLine();
  } catch (error) {
    if (!output.errored) throw error;
  } finally {
    hangUp.abort();
    await Promise.all(lateReplies);
  }
}
