import type { LogEntry, SeatLabel } from "../../page-data.ts";

/** What heads a step in the log, after its seat's name. `undefined` if the step's sentences already say it. */
export function headingOf({ command, events }: LogEntry): string | undefined {
  if (command === undefined) return events.length > 0 ? undefined : "makes a hidden move";
  // A command is told by sentences that have all its numbers, and most of its words in some form: "buy" as "buys".
  const [words, told] = [command, events.join(" ")].map(wordsOf);
  const isNumber = (word: string): boolean => /\d/.test(word);
  const untold = words.filter(
    (word) => !told.some((other) => (isNumber(word) ? other === word : other.startsWith(word))),
  );
  return 2 * untold.length < words.length && !untold.some(isNumber) ? undefined : command;
}

/** Whether a line that the log shows for a step has a phrase in it, whatever its capitals and colons. */
export function mentions(entry: LogEntry, seats: readonly SeatLabel[], phrase: string): boolean {
  const plain = (text: string): string => text.toLowerCase().replace(/[:\s]+/g, " ");
  const heading = headingOf(entry);
  const lines = heading === undefined ? entry.events : [`${seats[entry.player].name} ${heading}`, ...entry.events];
  return lines.some((line) => plain(line).includes(plain(phrase)));
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
