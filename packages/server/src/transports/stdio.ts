import type { Readable, Writable } from "node:stream";
import { finished } from "node:stream/promises";
import { MAX_MESSAGE_BYTES } from "@turnlog/client/internal";
import { MAX_UNREAD_LENGTH } from "../limits.ts";
import { TOO_LARGE_REPLY } from "../rpc/replies.ts";
import type { GameServer } from "../server.ts";
import { Session } from "./session.ts";

const NEWLINE = 0x0a;
const BLANKS = [...Buffer.from(" \t\r")];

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
  const take = lineReader(session);
  output.on("drain", resume).on("error", () => input.destroy());
  input.on("data", (chunk: Buffer | string) => take(Buffer.from(chunk)));
  try {
    await finished(input, { writable: false });
    take(Buffer.of(NEWLINE));
  } catch (error) {
    if (!output.errored) throw error;
  } finally {
    await session.end();
  }
}

/** Cuts chunks into messages. A line that is too long is refused as soon as it is, and the rest of it is skipped. */
function lineReader(session: Session): (chunk: Buffer) => void {
  let parts: Buffer[] = [];
  let length = 0;
  const keep = (part: Buffer): void => {
    if (length > MAX_MESSAGE_BYTES) return;
    length += part.length;
    parts.push(part);
    if (length <= MAX_MESSAGE_BYTES) return;
    parts = [];
    session.sendInTurn(TOO_LARGE_REPLY);
  };
  return (chunk) => {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; start = end + 1, end = chunk.indexOf(NEWLINE, start)) {
      keep(chunk.subarray(start, end));
      const line = Buffer.concat(parts);
      [parts, length] = [[], 0];
      if (!line.every((byte) => BLANKS.includes(byte))) session.receive(line);
    }
    keep(chunk.subarray(start));
  };
}
