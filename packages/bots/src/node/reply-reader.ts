import { quoted } from "../play/endings.ts";

/** The longest line that a bot may print. */
const MAX_REPLY_LENGTH = 2 ** 20;

/** Cuts what a program prints into JSON values, a line each, however it comes in pieces. */
export class ReplyReader {
  #text = "";

  /** Whether more has come than any one reply could hold. */
  get isFull(): boolean {
    return this.#text.length > MAX_REPLY_LENGTH;
  }

  add(text: string): void {
    this.#text += text;
  }

  /** The next value, or `undefined` until its line is whole. Throws, with the reason for a forfeit, on junk. */
  next(): unknown {
    for (;;) {
      const end = this.#text.indexOf("\n");
      if (end < 0 ? this.isFull : end > MAX_REPLY_LENGTH) {
        throw new Error(`It printed a line of more than ${MAX_REPLY_LENGTH.toLocaleString("en-US")} characters.`);
      }
      if (end < 0) return undefined;
      // Trimming also takes off a carriage return and a byte order mark.
      const line = this.#text.slice(0, end).trim();
      this.#text = this.#text.slice(end + 1);
      if (line !== "") return parse(line);
    }
  }
}

function parse(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    throw new Error(`It printed ${quoted(line)}, which is not JSON. Anything but replies belongs on standard error.`);
  }
}
