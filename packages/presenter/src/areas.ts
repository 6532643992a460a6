import type { Area, Hand } from "@turnlog/engine";

/** An area of a scene, with the hands that lie in it. */
export interface FilledArea extends Area {
  readonly hands: readonly Hand[];
}

/** Each area with its hands, and then one for any hands that are in none. */
export function fillAreas(areas: readonly Area[], hands: readonly Hand[]): FilledArea[] {
  const filled = areas.map((area, index) => ({ ...area, hands: hands.filter((hand) => hand.area === index) }));
  const others = hands.filter(({ area }) => area === undefined || !areas[area]);
  return others.length > 0 ? [...filled, { hands: others }] : filled;
}
