import { type Change, formatPath, isContainer, type Path, sameJson, unlessItThrows } from "@turnlog/base";
import type { Viewer } from "@turnlog/engine";
import type { InspectionContext } from "../inspect/context.ts";
import type { Violation } from "../laws/laws.ts";
import { isTwin } from "./twins.ts";

// An imagined world differs from the real one in every secret, and a leak comes of one or two of them.

const MAX_TRIES = 400;

type Parts = Map<unknown, unknown>;

/** The leak that a twin shows. If its story is to be told, it is that of the nearest twin that still shows it. */
export function leakBetween(
  { game, explains }: InspectionContext,
  viewer: Viewer,
  state: object,
  twin: object,
  leakIn: (twin: object) => Violation | undefined,
): Violation | undefined {
  let leak = leakIn(twin);
  if (!leak || !explains) return leak;
  const { law, subject } = leak;
  let tries = 0;
  narrow(state, twin, (nearer) => {
    if (!isContainer(nearer) || tries++ >= MAX_TRIES) return false;
    const found = unlessItThrows(() => (isTwin(game, viewer, state, nearer) ? leakIn(nearer) : undefined));
    const isSame = found?.law === law && found.subject === subject;
    if (isSame) leak = found;
    return isSame;
  });
  return leak;
}

/** Where two states differ. Items with ids are matched by id, so that one more piece is one difference. */
export function differencesBetween(real: unknown, other: unknown, keys: Path = []): Change[] {
  if (sameJson(real, other)) return [];
  const [left, right] = partsOf(real, other) ?? [];
  const whole = [{ path: formatPath(keys), keys, before: real, after: other }];
  if (!left || !right) return whole;
  const inner = keysOf(left, right).flatMap((key, index) =>
    differencesBetween(left.get(key), right.get(key), [...keys, Array.isArray(real) ? index : String(key)]),
  );
  return inner.length > 0 ? inner : whole;
}

/** `other`, with every part put back as it is in `real` where `holds` stays true of the whole. */
function narrow(real: unknown, other: unknown, holds: (value: unknown) => boolean): unknown {
  if (sameJson(real, other) || holds(real)) return real;
  const [left, right] = partsOf(real, other) ?? [];
  if (!left || !right) return other;
  const build = (from: Parts): unknown => {
    const present = [...from].filter(([, part]) => part !== undefined);
    return Array.isArray(real) ? present.map(([, part]) => part) : Object.fromEntries(present);
  };
  const parts: Parts = new Map(keysOf(left, right).map((key) => [key, right.get(key)]));
  if (!sameJson(build(parts), other) && !holds(build(parts))) return other;
  for (const [key, part] of parts) {
    parts.set(
      key,
      narrow(left.get(key), part, (value) => holds(build(new Map(parts).set(key, value)))),
    );
  }
  return build(parts);
}

/** The parts of two lists or two objects, by key, by index, or by id if every item has one of its own. */
function partsOf(left: unknown, right: unknown): Parts[] | undefined {
  if (!isContainer(left) || !isContainer(right) || Array.isArray(left) !== Array.isArray(right)) return undefined;
  if (!Array.isArray(left) || !Array.isArray(right)) return [left, right].map((side) => new Map(Object.entries(side)));
  const lists: unknown[][] = [left, right];
  const byId = lists.map((list) => new Map(list.map((item) => [isContainer(item) ? item.id : undefined, item])));
  const hasIds = byId.every((parts, side) => parts.size === lists[side].length && !parts.has(undefined));
  return hasIds ? byId : lists.map((list) => new Map(list.entries()));
}

function keysOf(left: Parts, right: Parts): unknown[] {
  return [...new Set([...left.keys(), ...right.keys()])];
}
