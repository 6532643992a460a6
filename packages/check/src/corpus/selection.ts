import { isContainer } from "@turnlog/base";
import type { Step } from "@turnlog/engine";

/** Something that a match can reach: the number of a statement or a branch, or a name such as "event hit". */
export type Target = number | string;

/** What a match reached, with the step at which it first did. */
export class Targets {
  /** Statements, branches, and the types of commands and events. A corpus must have them all. */
  readonly needed = new Map<Target, number>();
  /** Values in events, which tell rules apart that run the same lines. They fill a corpus that has room. */
  readonly welcome = new Map<Target, number>();

  readonly add = (step: Step | undefined, branches: readonly number[]): void => {
    const note = (targets: Map<Target, number>, target: Target): void => {
      if (!targets.has(target)) targets.set(target, step?.step ?? 0);
    };
    for (const branch of branches) note(this.needed, branch);
    if (!step) return;
    note(this.needed, `command ${step.command.type}`);
    for (const event of step.events) {
      note(this.needed, `event ${event.type}`);
      for (const [field, value] of Object.entries(event))
        note(this.welcome, `${event.type}.${field} ${classOf(value)}`);
    }
  };
}

const SMALL_NUMBER = 16;
const SHORT_TEXT = 16;

/** Values of one class are alike enough that one of them will do. */
function classOf(value: unknown): unknown {
  if (Array.isArray(value)) return classOf(value.length);
  if (typeof value === "string") return value.length <= SHORT_TEXT && !/\d{3}/.test(value) ? value : "text";
  if (typeof value !== "number") return isContainer(value) ? "object" : value;
  return Math.abs(value) <= SMALL_NUMBER
    ? Math.round(value)
    : Math.sign(value) * 2 ** Math.ceil(Math.log2(Math.abs(value)));
}

/** A match that may go into a corpus. */
export interface Candidate {
  readonly reach: Targets;
  readonly length: number;
}

/** A candidate that was chosen, and the last of its steps that reaches anything new. */
export interface Choice<Chosen> {
  readonly candidate: Chosen;
  readonly lastNewStep: number;
}

const MAX_RECORDS = 20;
/** A corpus that has all that is needed is still filled to this size, while that brings new values. */
const ENOUGH_RECORDS = 8;

/** Greedy set cover: takes the candidate that adds most to what `stored` records reach, again and again. */
export function choose<Chosen extends Candidate>(
  candidates: readonly Chosen[],
  stored: readonly Targets[],
): { choices: Choice<Chosen>[]; missed: Target[] } {
  const covered = new Set(stored.flatMap(({ needed, welcome }) => [...needed.keys(), ...welcome.keys()]));
  const shortestFirst = candidates.toSorted((a, b) => a.length - b.length);
  const newAmong = (targets: Map<Target, number>): [Target, number][] =>
    [...targets].filter(([target]) => !covered.has(target));
  const choices: Choice<Chosen>[] = [];
  for (const [tier, limit] of [
    ["needed", MAX_RECORDS],
    ["welcome", ENOUGH_RECORDS - stored.length],
  ] as const) {
    while (choices.length < limit) {
      const gains = shortestFirst.map(({ reach }) => newAmong(reach[tier]).length);
      const most = gains.reduce((best, gain) => Math.max(best, gain), 0);
      if (most === 0) break;
      const candidate = shortestFirst[gains.indexOf(most)];
      const gained = [...newAmong(candidate.reach.needed), ...newAmong(candidate.reach.welcome)];
      for (const [target] of gained) covered.add(target);
      choices.push({ candidate, lastNewStep: gained.reduce((last, [, step]) => Math.max(last, step), 0) });
    }
  }
  const missed = new Set(candidates.flatMap(({ reach }) => newAmong(reach.needed).map(([target]) => target)));
  return { choices, missed: [...missed] };
}
