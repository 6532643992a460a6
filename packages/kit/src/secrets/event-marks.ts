import { copyJson, type Game, type Tagged, type Transition } from "@turnlog/engine";
import { type Position, seatsAround } from "../flow.ts";
import type { Pools } from "./deal.ts";
import type { Secret } from "./marks.ts";
import { forEachMarked, isSeenBy, type Mapper, mask } from "./walk.ts";

export type PathStep = Transition<Position, Tagged, Tagged>;

/** The game whose events are held to its state. */
export interface Subject {
  readonly game: Game;
  readonly map: Mapper;
  readonly pools: Pools;
  /** The game's own `reveals`. */
  readonly onPurpose: readonly string[];
}

interface Shown {
  readonly of: Secret<unknown>;
  readonly item: unknown;
  readonly field: string;
}

/** A secret that an event's `.open` and `.hidden` marks show to a viewer who would not know it otherwise, in words. */
export function whatIsNew(subject: Subject, mapEvent: Mapper, event: Tagged, step: PathStep): string | undefined {
  for (const viewer of ["public" as const, ...seatsAround(step.before)]) {
    if (subject.game.viewEvent && !subject.game.viewEvent(event, viewer)) continue;
    const shown: Shown[] = [];
    forEachMarked(mapEvent, event, (leaf, item, walk) => {
      const { sight } = leaf;
      if (sight.kind !== "open" && sight.kind !== "hidden") return;
      if (subject.onPurpose.includes(`${event.type}.${walk.zone}`)) return;
      if (!subject.pools.has(sight.of) || !isSeenBy(viewer, leaf, walk)) return;
      if (viewer === "public" || !isSeenBy("public", leaf, walk)) shown.push({ of: sight.of, item, field: walk.zone });
    });
    if (shown.length === 0) continue;
    const news = unseenIn(subject, shown, step, viewer).find((one) => !isAccountedFor(subject, one, step, viewer));
    if (!news) continue;
    const [who, item] = [viewer === "public" ? "everyone" : `seat ${viewer}`, JSON.stringify(news.item)];
    const advice = `Hide the field or, if that is meant, mark it .named or list "${event.type}" in reveals.`;
    return `Its field "${news.field}" shows ${item} to ${who}, though the state does not. ${advice}`;
  }
}

/** Those that the viewer sees at no moment of the step: in no place, no memory and no sealed answer. */
function unseenIn(
  { game, map }: Subject,
  shown: readonly Shown[],
  step: PathStep,
  viewer: number | "public",
): readonly Shown[] {
  let unseen = shown;
  const lookAt = (state: object): object =>
    forEachMarked(map, state, (leaf, value, walk) => {
      const { sight } = leaf;
      if (unseen.length === 0 || !isSeenBy(viewer, leaf, walk)) return;
      unseen = unseen.filter(({ of, item }) => ("of" in sight && sight.of !== of) || !mentions(value, item));
    });
  lookAt(step.after);
  if (unseen.length === 0) return unseen;
  const state = copyJson<object>(step.before);
  for (const event of step.events) {
    lookAt(state);
    game.reduce(state, copyJson<Tagged>(event));
  }
  return unseen;
}

/** A seat knows what it has just chosen. All know what joins or leaves a pool, since its contents are public. */
function isAccountedFor(subject: Subject, { of, item }: Shown, step: PathStep, viewer: number | "public"): boolean {
  const { map, pools } = subject;
  if (viewer === step.player && mentions(step.command, item)) return true;
  const pool = pools.get(of);
  if (pool?.guess) return changesInSight(subject, of, step, viewer).includes(Math.abs(Number(item)));
  const [before, after] = [step.before, step.after].map((state) => mask(map, state, "public"));
  const count = (view: object, owner: number) => pool?.contents?.(view, owner).filter((other) => other === item).length;
  return (pool?.perSeat ? seatsAround(before) : [-1]).some((owner) => count(before, owner) !== count(after, owner));
}

/** By how much each event changes the values that a viewer sees. Whoever sees a purse knows what is paid into it. */
function changesInSight(
  { game, map }: Subject,
  of: Secret<unknown>,
  step: PathStep,
  viewer: number | "public",
): number[] {
  const state = copyJson<object>(step.before);
  const inSight = (): unknown[] => {
    const values: unknown[] = [];
    forEachMarked(map, state, (leaf, value, walk) => {
      if ("of" in leaf.sight && leaf.sight.of === of && isSeenBy(viewer, leaf, walk)) values.push(value);
    });
    return values;
  };
  return step.events.flatMap((event) => {
    const before = inSight();
    game.reduce(state, copyJson<Tagged>(event));
    const changes = inSight().map((value, index) => Math.abs(Number(value) - Number(before[index])));
    return changes.filter(Number.isFinite);
  });
}

function mentions(value: unknown, item: unknown): boolean {
  if (typeof value !== "object" || value === null) return value === item;
  return Object.values(value).some((part) => mentions(part, item));
}
