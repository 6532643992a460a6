import type { Change, Clocks, Head, Settings, Status } from "./commit.ts";

/** The clocks of a new match, if it has a time limit. */
export function newClocks({ timeLimit, names, bots }: Settings, present: readonly number[] = []): Clocks | undefined {
  if (!timeLimit) return undefined;
  const absent = [...names.keys()].filter((seat) => !bots?.[seat] && !present.includes(seat));
  return { absent, since: names.map(() => null), banks: names.map(() => timeLimit.bankMs ?? 0) };
}

/**
 * The clocks of a match that now stands so. A seat's turn begins when it has to act, and again after its own step or an
 * undo. What it took beyond `turnMs` then comes out of its bank. A step that a seat does not see cannot start its
 * clock, since it would not be told.
 */
export function advanceClocks(
  clocks: Clocks,
  { timeLimit, seating }: Settings,
  { step, due = [] }: Status,
  change: Change | undefined,
  now: number,
): Clocks {
  const isUndo = change?.revisions.some(({ type }) => type === "undo");
  // The creator's seats share one screen, at which only one person can look at a time.
  const sharing = due.filter((seat) => seating?.occupants[seat].kind === "me");
  const running = step > 0 && clocks.absent.length === 0 ? due.filter((seat) => sharing.indexOf(seat) <= 0) : [];
  const banks = [...clocks.banks];
  const since = clocks.since.map((began, seat) => {
    if (began === null && isUnseenBy(seat, change)) return null;
    if (began !== null && running.includes(seat) && !isUndo && change?.acted !== seat) return began;
    const overrun = began === null ? 0 : now - began - (timeLimit?.turnMs ?? 0);
    if (overrun > 0) banks[seat] = Math.max(0, banks[seat] - overrun);
    return running.includes(seat) ? now : null;
  });
  return { absent: clocks.absent, since, banks };
}

function isUnseenBy(seat: number, change: Change | undefined): boolean {
  const revisions = change?.revisions ?? [];
  return revisions.length > 0 && revisions.every((made) => made.type === "step" && made.unseenBy?.includes(seat));
}

/** For each seat the store's time at which it runs out, or `null` while its clock stands. */
export function deadlinesOf({ settings: { timeLimit }, clocks }: Head): (number | null)[] {
  if (!clocks || !timeLimit) return [];
  return clocks.since.map((began, seat) => (began === null ? null : began + timeLimit.turnMs + clocks.banks[seat]));
}
