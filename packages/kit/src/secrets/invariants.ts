import { copyJson, createRandom, type Game, sameJson, type Tagged } from "@turnlog/engine";
import { type Position, seatsAround } from "../flow.ts";
import { without } from "../multiset.ts";
import { type Pools, tallyPlaces } from "./deal.ts";
import { type PathStep, whatIsNew } from "./event-marks.ts";
import { heldOutOfSight } from "./held.ts";
import { NOWHERE, type Place, type Pool } from "./pool.ts";
import type { Secrets } from "./secrets.ts";
import { forEachMarked, isSeenBy, type Mapper, mask, Walk } from "./walk.ts";

// Marks and pools are claims about the rules. These invariants let `check` hold the rules to them.

export type Named<Subject> = Record<string, (subject: Subject) => boolean>;

/** An invariant that holds while `why` finds no fault. `check` asks `why` for its report. */
export function explained<Subject>(why: (subject: Subject) => string | undefined): (subject: Subject) => boolean {
  return Object.assign((subject: Subject) => why(subject) === undefined, { why });
}

export function poolInvariants({ state: { map, leaves } }: Secrets, pools: Pools): Named<Position> {
  if (!map || pools.size === 0) return {};
  const invariants: Named<Position> = {
    "every secret comes from its pool": explained((state) => whyNotFromPools(map, pools, state)),
  };
  if ([...pools.values()].some(({ allows }) => allows))
    invariants["`allows` admits the real deal"] = explained((state) => whyNotAllowed(map, pools, state));
  if (leaves.some(({ sight }) => sight.kind === "held"))
    invariants["every secret lies where `heldIn` says"] = explained((state) => whyNotHeld(map, state));
  return invariants;
}

function whyNotFromPools(map: Mapper, pools: Pools, state: Position): string | undefined {
  const view = mask(map, state, "public");
  for (const { pool, owner, seen, faceDown } of tallyPlaces(map, pools, state).counts) {
    if (faceDown.length > 0) return `There is null in ${placeInWords(faceDown[0])}.`;
    if (!pool.contents) continue;
    const contents = pool.contents(view, owner);
    const left = without(contents, seen);
    // The end drops pending work, with any secrets that its arguments held.
    if (left && (left.length === 0 || pool.spare || state.flow.outcome !== null)) continue;
    const count = (items: readonly unknown[], item: unknown) => items.filter((other) => other === item).length;
    const odd = left ? left[0] : seen.find((item) => count(seen, item) > count(contents, item));
    const whose = owner < 0 ? "The pool" : `Seat ${owner}'s pool`;
    return `${whose} has ${count(contents, odd)} of ${JSON.stringify(odd)}, but the places hold ${count(seen, odd)}.`;
  }
}

function whyNotAllowed(map: Mapper, pools: Pools, state: Position): string | undefined {
  if (state.flow.outcome !== null) return undefined;
  let fault: string | undefined;
  for (const viewer of seatsAround(state)) {
    const view = mask(map, state, viewer);
    const judge = (pool: Pool | undefined, item: unknown, place: Place): void => {
      if (fault || !pool?.allows || pool.allows(view, item, place, viewer)) return;
      fault = `For seat ${viewer} it rules out ${JSON.stringify(item)}, which lies in ${placeInWords(place)}.`;
    };
    forEachMarked(map, state, (leaf, item, walk) => {
      if (leaf.sight.kind === "hidden" && !isSeenBy(viewer, leaf, walk)) judge(pools.get(leaf.sight.of), item, walk);
    });
    for (const { pool, owner, seen } of tallyPlaces(map, pools, state).counts) {
      if (!pool.spare || !pool.contents) continue;
      for (const item of without(pool.contents(view, owner), seen) ?? []) judge(pool, item, NOWHERE);
    }
  }
  return fault;
}

function whyNotHeld(map: Mapper, state: Position): string | undefined {
  const [lost] = heldOutOfSight(map, state);
  return lost && `${lost.path} names ${JSON.stringify(lost.item)}, which is missing from "${lost.zone}".`;
}

function placeInWords({ zone, owner, index }: Place): string {
  return `the place ${JSON.stringify({ zone, owner, index })}`;
}

/** `gameOf` gives the compiled game. `onPurpose` are the events that the author says reveal more than the state does. */
export function markInvariants(
  secrets: Secrets,
  pools: Pools,
  onPurpose: readonly string[],
  gameOf: () => Game,
): Named<PathStep> {
  const { map, leaves } = secrets.state;
  if (!map) return {};
  const invariants: Named<PathStep> = {};
  for (const [type, { map: mapEvent }] of secrets.events) {
    if (!mapEvent || onPurpose.includes(type) || type === "flow.pending") continue;
    const name = `the event ${type} shows no secret that the state hides`;
    invariants[name] = explained((step) => {
      for (const event of step.events) {
        const news = event.type === type && whatIsNew({ game: gameOf(), map, pools, onPurpose }, mapEvent, event, step);
        if (news) return news;
      }
    });
  }
  if (leaves.some(({ sight }) => sight.kind === "memory")) {
    invariants["no rule reads a memory"] = (step) => ignoresMemories(map, step, gameOf());
  }
  return invariants;
}

/** Whether the step goes the same way if every memory is blank, as the others' are in an imagined state. */
function ignoresMemories(map: Mapper, { before, player, command }: PathStep, game: Game): boolean {
  const forget = (state: object): object =>
    map(state, new Walk(({ sight }, value) => (sight.kind === "memory" ? sight.blank : value)));
  const forgetful = forget(before);
  if (sameJson(forgetful, before)) return true;
  const [real, blank] = [before, forgetful].map((start) => {
    const state = copyJson<object>(start);
    const legal = copyJson(game.legal(state, player));
    const emit = (event: Tagged): void => void game.reduce(state, copyJson<Tagged>(event));
    game.resolve({ state, player, random: createRandom("memory"), emit }, copyJson<Tagged>(command));
    return { legal, after: forget(state) };
  });
  return sameJson(real, blank);
}
