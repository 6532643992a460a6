import { distance } from "fastest-levenshtein";

const LONGEST_WORD = 200;

/** The known word that `word` is most likely a slip for, if any is close. */
export function closest(word: string, known: Iterable<string>): string | undefined {
  const typed = word.slice(0, LONGEST_WORD).toLowerCase();
  let best: string | undefined;
  let fewestEdits = Math.max(2, Math.floor(typed.length / 3)) + 1;
  for (const candidate of known) {
    const lowered = candidate.toLowerCase();
    const isPart = typed.length >= 3 && lowered.includes(typed);
    const edits = Math.min(editsBetween(typed, lowered), isPart ? 2 : Number.POSITIVE_INFINITY);
    // Rewriting most of a short word is no slip.
    if (edits < fewestEdits && 2 * edits <= Math.max(typed.length, lowered.length))
      [best, fewestEdits] = [candidate, edits];
  }
  return best;
}

// Two letters swapped are one slip, though they take two edits.
function editsBetween(typed: string, known: string): number {
  const edits = distance(typed, known);
  const letters = (word: string): string => [...word].sort().join("");
  return edits === 2 && letters(typed) === letters(known) ? 1 : edits;
}

/** `Did you mean "x"?` if a known word is close, else the list of them. `noun` is their plural, such as "games". */
export function suggest(word: string, known: Iterable<string>, noun: string): string {
  const words = [...known];
  const match = closest(word, words);
  if (match !== undefined) return `Did you mean "${match}"?`;
  return words.length > 0 ? `The ${noun} are: ${words.join(", ")}.` : `There are no ${noun}.`;
}
