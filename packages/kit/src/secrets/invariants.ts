import { copyJson, createRandom, type Game, sameJson, type Tagged } from "turnlog";
import { type Position, seatsAround } from "../flow.ts";
import { without } from "../multiset.ts";
import { type Pools, tallyPlaces } from "./deal.ts";
import { type Step, showsNothingNew } from "./event-marks.ts";
import { NOWHERE } from "./pool.ts";
import type { Secrets } from "./secrets.ts";
import { forEachMarked, isSeenBy, type Mapper, mask, Walk } from "./walk.ts";

// Marks and pools are claims about the rules. These invariants let `check` hold the rules to them.

type Named<Subject> = Record<string, (subject: Subject) => boolean>;

export function poolInvariants({ state: { map } }: Secrets, pools: Pools): Named<Position> {
  if (!map || pools.size === 0) return {};
  const hasAllows = [...pools.values()].some(({ allows }) => allows);
  return {
    "every secret comes from its pool": (state) => addsUp(map, pools, state),
    ...(hasAllows && {
      "`allows` admits the real deal": (state: Position) =>
        state.flow.outcome !== null || seatsAround(state).every((viewer) => isAllowed(map, pools, state, viewer)),
    }),
  };
}

function addsUp(map: Mapper, pools: Pools, state: Position): boolean {
  const view = mask(map, state, "public");
  return tallyPlaces(map, pools, state).every(({ pool, owner, seen, faceDown }) => {
    if (faceDown.length > 0) return false;
    if (!pool.contents) return true;
    const left = without(pool.contents(view, owner), seen);
    // The end drops pending work, with any secrets that its arguments held.
    return left !== undefined && (left.length === 0 || pool.spare || state.flow.outcome !== null);
  });
}

function isAllowed(map: Mapper, pools: Pools, state: Position, viewer: number): boolean {
  const view = mask(map, state, viewer);
  let isEachAllowed = true;
  forEachMarked(map, state, (leaf, item, walk) => {
    if (leaf.sight.kind !== "hidden" || isSeenBy(viewer, leaf, walk)) return;
    isEachAllowed &&= pools.get(leaf.sight.of)?.allows?.(view, item, walk, viewer) ?? true;
  });
  const areSparesAllowed = tallyPlaces(map, pools, state).every(
    ({ pool: { spare, contents, allows }, owner, seen }) => {
      if (!spare || !contents || !allows) return true;
      return (without(contents(view, owner), seen) ?? []).every((item) => allows(view, item, NOWHERE, viewer));
    },
  );
  return isEachAllowed && areSparesAllowed;
}

/** `gameOf` gives the compiled game. `onPurpose` are the events that the author says reveal more than the state does. */
export function markInvariants(
  secrets: Secrets,
  pools: Pools,
  onPurpose: readonly string[],
  gameOf: () => Game,
): Named<Step> {
  const { map, leaves } = secrets.state;
  if (!map) return {};
  const invariants: Named<Step> = {};
  for (const [type, { map: mapEvent }] of secrets.events) {
    if (!mapEvent || onPurpose.includes(type) || type === "flow.pending") continue;
    const name = `the event ${type} shows no secret that the state hides (to show one on purpose, use .named or reveals)`;
    invariants[name] = (step) =>
      step.events.every(
        (event) => event.type !== type || showsNothingNew({ game: gameOf(), map, pools }, mapEvent, event, step),
      );
  }
  if (leaves.some(({ sight }) => sight.kind === "memory")) {
    invariants["no rule reads a memory"] = (step) => ignoresMemories(map, step, gameOf());
  }
  return invariants;
}

/** Whether the step goes the same way if every memory is blank, as the others' are in an imagined state. */
function ignoresMemories(map: Mapper, { before, player, command }: Step, game: Game): boolean {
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
