// Each viewer has its own clocks, which only the changes that it sees can start or stop, so that they tell of no unseen
// step. A seat runs out of time by its own. Another seat may have more time than a viewer is shown.

import type { Viewer } from "@turnlog/engine";
import { isUnseenBy } from "@turnlog/table";
import type { Commit, Settings } from "./commit.ts";

export interface Clocks {
  /** The people who have yet to come. No clock runs until they have. */
  readonly absent: readonly number[];
  /** As each seat sees them, and last as the public does. */
  readonly seen: readonly SeenClocks[];
}

interface Timed {
  readonly settings: Settings;
  readonly clocks?: Clocks;
}

interface SeenClocks {
  /** Whether the viewer has seen a step. */
  readonly hasBegun: boolean;
  readonly due: readonly number[];
  /** For each seat the store's time at which its turn began, or `null` while its clock stands. */
  readonly since: readonly (number | null)[];
  /** What each seat had in its bank when its turn began. */
  readonly banks: readonly number[];
}

/**
 * A seat's turn begins when it has to act, and again after its own step or an undo. What it took beyond `turnMs` then
 * comes out of its bank.
 */
export function clocksAfter(clocks: Clocks | undefined, settings: Settings, commit: Commit): Clocks | undefined {
  const { timeLimit, names, seating } = settings;
  if (!timeLimit || !commit.timing) return clocks;
  const { now, arrived = [], awaited = [], lostMs = 0 } = commit.timing;
  const before = clocks ?? newClocks(settings);
  const absent = [...new Set([...before.absent, ...awaited])].filter((seat) => !arrived.includes(seat));
  const advance = (old: SeenClocks, viewer: Viewer): SeenClocks => {
    const change = commit.change && !isUnseenBy(viewer, commit.change.revisions) ? commit.change : undefined;
    const has = (wanted: string): boolean => change?.revisions.some(({ type }) => type === wanted) ?? false;
    const hasBegun = old.hasBegun || has("step");
    const due = change ? (change.status.due ?? []) : old.due;
    // The creator's seats share one screen, at which only one person can look at a time.
    const sharing = due.filter((seat) => seating?.occupants[seat].kind === "me");
    const running = hasBegun && absent.length === 0 ? due.filter((seat) => sharing.indexOf(seat) <= 0) : [];
    const banks = [...old.banks];
    const since = old.since.map((began, seat) => {
      if (began !== null) {
        if (running.includes(seat) && change?.acted !== seat && !has("undo")) return began + lostMs;
        const overrun = Math.max(0, now - began - timeLimit.turnMs);
        banks[seat] = Math.max(0, banks[seat] - overrun);
      }
      return running.includes(seat) ? now : null;
    });
    return { hasBegun, due, since, banks };
  };
  return { absent, seen: before.seen.map((old, index) => advance(old, index < names.length ? index : "public")) };
}

/** For each seat, as a viewer sees it: its bank, and the store's time at which it runs out if its clock is running. */
export function readClocks({ settings, clocks }: Timed, viewer: Viewer): { bankMs: number; deadline: number | null }[] {
  const { timeLimit, names } = settings;
  if (!clocks || !timeLimit) return [];
  return names.map((_, seat) => {
    const { since, banks } = clocks.seen[viewer === "all" ? seat : viewer === "public" ? names.length : viewer];
    const [began, bankMs] = [since[seat], banks[seat]];
    return { bankMs, deadline: began === null ? null : began + timeLimit.turnMs + bankMs };
  });
}

/** The seat that runs out of time first, and when. */
export function nextTimeout(head: Timed): { player: number; at: number } | undefined {
  const timeouts = readClocks(head, "all").flatMap(({ deadline: at }, player) => (at === null ? [] : { player, at }));
  return timeouts.sort((left, right) => left.at - right.at)[0];
}

function newClocks({ timeLimit, names, bots }: Settings): Clocks {
  const banks = names.map(() => timeLimit?.bankMs ?? 0);
  const stopped = { hasBegun: false, due: [], since: names.map(() => null), banks };
  return { absent: [...names.keys()].filter((seat) => !bots?.[seat]), seen: Array(names.length + 1).fill(stopped) };
}
