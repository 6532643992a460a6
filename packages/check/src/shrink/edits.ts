import { sameJson } from "@turnlog/base";
import type { Tagged } from "@turnlog/engine";
import type { ScriptedMove } from "../script.ts";

/**
 * Offers changed lists of moves. `current` gives the best so far, which may change with any offer,
 * so a pass goes on from where it stands instead of starting again.
 */
export type Pass = Iterable<readonly ScriptedMove[]>;
type Current = () => readonly ScriptedMove[];

/** For each move of the best so far, the commands that were listed when it was made. */
type Listings = () => readonly (readonly Tagged[])[];

/** How far apart two moves may be to go together, such as a move and the one that takes it back. */
const PAIR_REACH = 40;
/** Runs up to this length are tried at every place: a turn or a round is often so long. */
const SHORT_RUN = 4;
const MAX_REPLACEMENTS = 12;

/** Drops runs of moves: halves, then quarters, and so on down to single ones. */
export function* dropRuns(current: Current): Pass {
  for (let length = current().length >> 1; length > SHORT_RUN; length >>= 1) yield* dropEach(current, length, length);
  for (let length = SHORT_RUN; length >= 1; length--) yield* dropEach(current, length, 1);
}

/** Drops `length` moves at every `stride`th place, from the end, where a drop disturbs the least. */
export function* dropEach(current: Current, length: number, stride: number): Pass {
  for (let from = current().length - length; from >= 0; from = Math.min(from - stride, current().length - length)) {
    yield current().toSpliced(from, length);
  }
}

/** Drops two moves at once, which keeps the seats in step in a game of alternating turns. */
export function* dropPairs(current: Current): Pass {
  for (let second = current().length - 1; second > 0; second--) {
    for (let first = second - 1; first >= Math.max(0, second - PAIR_REACH) && second < current().length; first--) {
      yield current().filter((_, index) => index !== first && index !== second);
    }
  }
}

/** Replaces a command with one that `legal` lists before it. */
export function* simplify(current: Current, listings: Listings): Pass {
  for (let index = 0; index < current().length; index++) {
    const moves = current();
    const listed = listings()[index] ?? [];
    const rank = listed.findIndex((command) => sameJson(command, moves[index].command));
    for (const command of spread(rank < 0 ? listed : listed.slice(0, rank))) {
      if (current() === moves) yield moves.with(index, { ...moves[index], command });
    }
  }
}

/** Drops a move or two and replaces another, to take a short cut such as one long stride for two short ones. */
export function* shortcut(current: Current, listings: Listings): Pass {
  const moves = current();
  for (const length of [1, 2]) {
    for (let from = moves.length - length; from >= 0; from--) {
      for (let index = moves.length - 1; index >= 0; index--) {
        if (index >= from && index < from + length) continue;
        // The move just after the gap is now made where the first dropped one was.
        for (const command of spread(listings()[index === from + length ? from : index] ?? [])) {
          if (current() !== moves) return;
          yield moves.with(index, { ...moves[index], command }).toSpliced(from, length);
        }
      }
    }
  }
}

/** A few commands from all along a list, the first among them. */
function spread(commands: readonly Tagged[]): readonly Tagged[] {
  const stride = Math.ceil(commands.length / MAX_REPLACEMENTS);
  return commands.filter((_, index) => index % stride === 0);
}
