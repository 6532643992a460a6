import type { Tagged } from "@turnlog/engine";
import { briefly, type Finding, fieldFindings } from "./difference.ts";

const LOOK_AHEAD = 32;

/** Pairs a step's recorded events with today's by their types, so that one new event does not offset all the rest. */
export function compareEvents(recorded: readonly Tagged[], now: readonly Tagged[]): Finding[] {
  const findings: Finding[] = [];
  for (let old = 0, fresh = 0; old < recorded.length || fresh < now.length; ) {
    const [was, is] = [recorded.at(old), now.at(fresh)];
    const path = `events[${old}]`;
    if (was && is && was.type === is.type) {
      findings.push(...fieldFindings("event", { root: ["events", old++], subject: was.type }, was, is));
      fresh++;
    } else if (was && (!is || distanceTo(is, recorded, old) <= distanceTo(was, now, fresh))) {
      const message = `This event no longer happens: ${briefly(was)}`;
      findings.push({ kind: "missing-event", path, recorded: was, now: null, message });
      old++;
    } else {
      const message = `This event now happens too: ${briefly(is)}`;
      findings.push({ kind: "extra-event", path, recorded: null, now: is, message });
      fresh++;
    }
  }
  return findings;
}

function distanceTo({ type }: Tagged, events: readonly Tagged[], from: number): number {
  const distance = events.slice(from, from + LOOK_AHEAD).findIndex((event) => event.type === type);
  return distance < 0 ? LOOK_AHEAD : distance;
}
