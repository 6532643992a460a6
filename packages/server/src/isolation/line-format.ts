// Processes send each other lines. A line is a JSON list of values, and then for each value a tab and its text.
// The texts are JSON themselves. They are most of the bytes, and quoting them would cost more than most steps do.

import { LineSplitter } from "../transports/line-splitter.ts";

const [TAB, NEWLINE, RETURN] = Buffer.from("\t\n\r");
const LINE_END = Buffer.of(NEWLINE);
const NO_TEXT = Buffer.alloc(0);

/** Values that will arrive together or not at all. */
export class LineBuilder<Value> {
  #values: Value[] = [];
  #texts = "";

  get length(): number {
    return this.#values.length;
  }

  /** The text must come from `JSON.stringify`, which writes no tab or newline. */
  add(value: Value, text = ""): void {
    this.#values.push(value);
    this.#texts += `\t${text}`;
  }

  /** Gives the line, and begins the next. */
  take(): string {
    const line = `${JSON.stringify(this.#values)}${this.#texts}\n`;
    this.#values = [];
    this.#texts = "";
    return line;
  }
}

/** The line of one value, whose text may be any bytes that claim to be JSON. */
export function lineOf(value: unknown, text: Buffer = NO_TEXT): Buffer {
  // To JSON the two are the same: a blank between values, and an error in a string.
  const unbroken = text.includes(NEWLINE) ? text.map((byte) => (byte === NEWLINE ? RETURN : byte)) : text;
  return Buffer.concat([Buffer.from(`[${JSON.stringify(value)}]\t`), unbroken, LINE_END]);
}

/** Takes the bytes of lines, and calls back with each of their values. */
export function lineReader<Value>(onValue: (value: Value, text: Buffer) => void): LineSplitter {
  const onLine = (line: Buffer): void => {
    let tab = line.indexOf(TAB);
    const values: Value[] = JSON.parse(line.toString("utf8", 0, tab));
    for (let index = 0; index < values.length; index++) {
      const start = tab + 1;
      tab = index === values.length - 1 ? line.length : line.indexOf(TAB, start);
      onValue(values[index], line.subarray(start, tab));
    }
  };
  return new LineSplitter(Number.POSITIVE_INFINITY, onLine, () => {});
}
