import { copyJson, type Game, type Tagged, type Transition } from "turnlog";
import { type Position, seatsAround } from "../flow.ts";
import type { Pools } from "./deal.ts";
import type { Secret } from "./marks.ts";
import { forEachMarked, isSeenBy, type Mapper, mask } from "./walk.ts";

export type Step = Transition<Position, Tagged, Tagged>;

/** The game whose events are held to its state. */
export interface Subject {
  readonly game: Game;
  readonly map: Mapper;
  readonly pools: Pools;
}

interface Shown {
  readonly of: Secret<unknown>;
  readonly item: unknown;
}

/** Whether each viewer knows, without the event, every secret that its `.open` and `.hidden` marks show them. */
export function showsNothingNew(subject: Subject, mapEvent: Mapper, event: Tagged, step: Step): boolean {
  return ["public" as const, ...seatsAround(step.before)].every((viewer) => {
    const shown: Shown[] = [];
    forEachMarked(mapEvent, event, (leaf, item, walk) => {
      const { sight } = leaf;
      if (!("of" in sight) || !subject.pools.has(sight.of) || !isSeenBy(viewer, leaf, walk)) return;
      if (viewer === "public" || !isSeenBy("public", leaf, walk)) shown.push({ of: sight.of, item });
    });
    return (
      shown.length === 0 ||
      unseenIn(subject, shown, step, viewer).every((one) => isAccountedFor(subject, one, step, viewer))
    );
  });
}

/** Those that the viewer sees at no moment of the step: in no place, no memory and no sealed answer. */
function unseenIn(
  { game, map }: Subject,
  shown: readonly Shown[],
  step: Step,
  viewer: number | "public",
): readonly Shown[] {
  let unseen = shown;
  const lookAt = (state: object): void =>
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
function isAccountedFor({ map, pools }: Subject, { of, item }: Shown, step: Step, viewer: number | "public"): boolean {
  if (viewer === step.player && mentions(step.command, item)) return true;
  const pool = pools.get(of);
  const [before, after] = [step.before, step.after].map((state) => mask(map, state, "public"));
  const count = (view: object, owner: number) => pool?.contents?.(view, owner).filter((other) => other === item).length;
  return (pool?.perSeat ? seatsAround(before) : [-1]).some((owner) => count(before, owner) !== count(after, owner));
}

function mentions(value: unknown, item: unknown): boolean {
  if (typeof value !== "object" || value === null) return value === item;
  return Object.values(value).some((part) => mentions(part, item));
}
