// Control characters, line separators, and the marks that reverse the direction of text.
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const NUMBER = /-?\d+(?:,\d{3}(?!\d))*(?:\.\d+)?(?:e[+-]?\d+)?/g;
const LONGEST_NUMBER = 32;

/** Text that is safe on one line of a terminal: control characters are spelt out, as in `\u001b`. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** As `printable`, but line breaks stay. */
export function printableLines(text: string): string {
  return text.split(/\r?\n/).map(printable).join("\n");
}

/** The start of a long text, with an ellipsis for the rest. */
export function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, cutBeforeNumber(text, length))}…` : text;
}

/** Where to cut a text at or before `length`, so that no number is cut to look like another. */
export function cutBeforeNumber(text: string, length: number): number {
  const around = Math.max(0, length - LONGEST_NUMBER);
  for (const { 0: number, index } of text.slice(around, length + LONGEST_NUMBER).matchAll(NUMBER)) {
    const start = around + index;
    if (start < length && start + number.length > length) return start;
  }
  return length;
}

/** A count with its noun: "1 step", "1,200 steps". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en-US")} ${count === 1 ? noun : plural}`;
}

/** A value as JSON, cut to fit in a message. */
export function quote(value: unknown, length = 200): string {
  return shortened(JSON.stringify(value) ?? "absent", length);
}

/** One argument of a command, as a POSIX shell takes it. */
export function shellWord(word: string): string {
  return /^[\w./:=,@%+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
