import { copyJson, sameJson, type Tagged } from "@turnlog/engine";
import type { Catalog } from "../catalog.ts";
import {
  type EventFlow,
  isFlowEvent,
  type KitEvent,
  type Onlooker,
  type Position,
  type Sighting,
  type State,
  seatsAround,
} from "../flow.ts";
import type { EventPart } from "../parts.ts";
import { byId } from "./fog.ts";
import { listIn, piecesIn, type Ref } from "./pieces.ts";
import { type Seen, Survey } from "./survey.ts";

/** What a witness needs of a game in fog. */
export interface WitnessRules {
  readonly catalog: Catalog;
  /** The game's own `reveals`. */
  readonly reveals: readonly string[];
  reduce(state: State, event: Tagged): void;
  /** Hides the secrets that are marked, and leaves the pieces. */
  mask(state: Position, viewer: Onlooker): Position;
}

type Audience = EventFlow & Required<Pick<EventFlow, "seenBy">>;

/** What an event does to one piece. It has no `before` if it is new, and no `after` if it is gone. */
interface Change {
  readonly before: Seen | undefined;
  readonly after: Seen | undefined;
}

/**
 * Works out who is shown each event of one step. It builds no views: for an event it asks once who sees each piece,
 * and then looks only at what has changed.
 */
export class Witness {
  readonly #rules: WitnessRules;
  readonly #state: Position;
  readonly #isUnwatched: boolean;
  /** A copy that runs one event ahead of the state, since an event is recorded before it is reduced. */
  readonly #ahead: State;
  readonly #viewers: readonly Onlooker[];
  #before: Survey;
  #after: Survey;
  /** The pieces that have left play in this step, as they were at the end. */
  readonly #gone = new Map<string, Seen>();

  /** Of an unwatched step only the sightings matter, which the seats remember. */
  constructor(rules: WitnessRules, state: Position, isUnwatched: boolean) {
    this.#isUnwatched = isUnwatched;
    this.#rules = rules;
    this.#state = state;
    this.#ahead = copyJson<State>(state);
    this.#viewers = isUnwatched ? seatsAround(state, 0) : [...seatsAround(state, 0), "public"];
    this.#before = this.#after = new Survey(rules.catalog, this.#ahead, this.#viewers);
  }

  /** Who is shown an event that is about to be reduced, and the sightings that follow it. All must then be emitted. */
  tell(event: Tagged, player: number): { audience: Audience | undefined; sightings: Sighting[] } {
    const { catalog, reduce } = this.#rules;
    const part = catalog.events.get(event.type);
    this.#before = this.#after;
    const isReduced = !part || part.reduce !== undefined;
    if (isReduced) {
      reduce(this.#ahead, copyJson(event));
      const survey = new Survey(catalog, this.#ahead, this.#viewers);
      if (!survey.isSameAs(this.#before)) this.#after = survey;
    }
    if (this.#before === this.#after && (!part || this.#isUnwatched)) return { audience: undefined, sightings: [] };
    const changes = isReduced ? this.#changes() : [];
    // Of the pieces that enter or leave a viewer's sight, the event can show only those that enter or leave play.
    const hasAudience = part && (!this.#isUnwatched || changes.some(({ before, after }) => !before || !after));
    const keys = hasAudience ? part.keys : [];
    const named = new Map(keys.map((key) => [key, piecesIn(Reflect.get(event, key), this.#byId)]));
    const audience = hasAudience ? this.#audienceOf(part, named, changes, player) : undefined;
    const sightings = this.#sightings(changes, (viewer) => {
      if (!audience?.seenBy.includes(viewer)) return [];
      return [...named].flatMap(([key, pieces]) => (audience.nullTo?.[key]?.includes(viewer) ? [] : pieces));
    });
    for (const { before, after } of changes) if (before && !after) this.#gone.set(before.piece.id, before);
    for (const sighting of sightings) reduce(this.#ahead, sighting);
    return { audience, sightings };
  }

  #changes(): Change[] {
    const changes: Change[] = [];
    // The pieces in `#before` are those of the copy, which the event has changed since. The state still has them as they were.
    for (const list of this.#rules.catalog.lists) {
      for (const piece of listIn(this.#state, list)) {
        const by = this.#before.byId.get(piece.id)?.by ?? [];
        const after = this.#after.byId.get(piece.id);
        if (after?.list === list && sameJson(by, after.by) && sameJson(piece, after.piece)) continue;
        changes.push({ before: { list, piece, by }, after });
      }
    }
    for (const after of this.#after.byId.values()) {
      if (!this.#before.byId.has(after.piece.id)) changes.push({ before: undefined, after });
    }
    return changes;
  }

  readonly #byId = (id: string): Ref | undefined =>
    (this.#after.byId.get(id) ?? this.#before.byId.get(id) ?? this.#gone.get(id))?.piece;

  /** Whether a viewer sees a piece before and after the event. One that is gone is known to those who saw it go. */
  #follows(viewer: Onlooker, { id, owner }: Ref): boolean {
    const change = { before: this.#before.byId.get(id), after: this.#after.byId.get(id) };
    if (change.before || change.after) return isFollowed(change, viewer);
    return this.#gone.get(id)?.by.includes(viewer) ?? owner === viewer;
  }

  #audienceOf(
    { name, reduce, refs }: EventPart,
    named: ReadonlyMap<string, readonly Ref[]>,
    changes: readonly Change[],
    player: number,
  ): Audience {
    const { catalog, reveals } = this.#rules;
    const fields = [...named].filter(([, pieces]) => pieces.length > 0);
    if (!reduce && fields.length === 0 && refs.nullable.length === 0) {
      // Nothing tells who would notice it, so it is public only if the author says so.
      const isPublic = reveals.includes(name) || reveals.includes(`${name}.type`);
      return { seenBy: isPublic ? [...this.#viewers] : [player] };
    }
    const isAltered = (key: string): boolean =>
      !catalog.fogs.some((fog) => fog.name === key) && differ(this.#state, this.#ahead, key);
    const altered = reduce ? Object.keys(this.#state).filter(isAltered) : [];
    const seenBy: Onlooker[] = [];
    let nullTo: Record<string, Onlooker[]> | undefined;
    for (const viewer of this.#viewers) {
      const unseen = fields.filter(([, pieces]) => !pieces.every((piece) => this.#follows(viewer, piece)));
      if (!unseen.every(([key]) => refs.nullable.includes(key))) continue;
      if (reduce && !this.#changesView(viewer, altered, changes)) continue;
      seenBy.push(viewer);
      for (const [key] of unseen) nullTo = { ...nullTo, [key]: [...(nullTo?.[key] ?? []), viewer] };
    }
    return nullTo ? { seenBy, nullTo } : { seenBy };
  }

  /** A piece that only enters or leaves sight does not count, or the event would tell whence it came or where it went. */
  #changesView(viewer: Onlooker, altered: readonly string[], changes: readonly Change[]): boolean {
    const followed = changes.filter((change) => isFollowed(change, viewer));
    if (followed.length === 0 && altered.length === 0) return false;
    const before = this.#excerpt(
      this.#state,
      followed.map((change) => change.before),
      viewer,
    );
    const after = this.#excerpt(
      this.#ahead,
      followed.map((change) => change.after),
      viewer,
    );
    const isAltered = (key: string): boolean => differ(before, after, key);
    return altered.some(isAltered) || this.#rules.catalog.fogs.some(({ name }) => isAltered(name));
  }

  /** A viewer's view of a state, but with only these of the pieces in fog. */
  #excerpt(state: Position, pieces: readonly (Seen | undefined)[], viewer: Onlooker): Position {
    const excerpt = { ...state };
    for (const { name } of this.#rules.catalog.fogs) {
      const kept: Ref[] = [];
      for (const seen of pieces) if (seen?.list === name) kept.push(seen.piece);
      Reflect.set(excerpt, name, kept);
    }
    return this.#rules.mask(excerpt, viewer);
  }

  /** Losses come first, and each kind goes by id. `toldOf` gives the pieces that the event itself shows to a viewer. */
  #sightings(changes: readonly Change[], toldOf: (viewer: Onlooker) => readonly Ref[]): Sighting[] {
    const sightings = new Map<string, Sighting>();
    for (const viewer of this.#viewers) {
      const crossing = changes.filter(({ before, after }) => isSeenBy(before, viewer) !== isSeenBy(after, viewer));
      if (crossing.length === 0) continue;
      const told = new Set(toldOf(viewer).map(({ id }) => id));
      const add = (type: Sighting["type"], state: Position, side: keyof Change): void => {
        const pieces = crossing.map((change) => change[side]);
        const untold = pieces.filter((seen) => seen?.by.includes(viewer) && !told.has(seen.piece.id));
        if (untold.length === 0) return;
        const excerpt = this.#excerpt(state, untold, viewer);
        for (const { name: list } of this.#rules.catalog.fogs) {
          for (const piece of listIn(excerpt, list)) {
            // Viewers who see the same share one event.
            const key = type + JSON.stringify(piece);
            const seenBy = [...(sightings.get(key)?.flow?.seenBy ?? []), viewer];
            sightings.set(key, { type, list, piece: copyJson<Ref>(piece), flow: { seenBy } });
          }
        }
      };
      add("flow.lost", this.#state, "before");
      add("flow.sighted", this.#ahead, "after");
    }
    const rank = ({ type }: Sighting): number => (type === "flow.lost" ? 0 : 1);
    return [...sightings.values()].sort((left, right) => rank(left) - rank(right) || byId(left.piece, right.piece));
  }
}

function isSeenBy(seen: Seen | undefined, viewer: Onlooker): boolean {
  return seen?.by.includes(viewer) ?? false;
}

/** Whether a viewer sees a piece both before and after a change, so far as it exists. */
function isFollowed({ before, after }: Change, viewer: Onlooker): boolean {
  return (!before || before.by.includes(viewer)) && (!after || after.by.includes(viewer));
}

function differ(left: object, right: object, key: string): boolean {
  return !sameJson(Reflect.get(left, key), Reflect.get(right, key));
}

/**
 * An event as a viewer is shown it, without its `flow`: a trigger's name may tell a secret. `mask` hides what is marked.
 * In fog, an author's event that has no witnesses on it is shown to nobody.
 */
export function asWitnessed(
  { flow, ...event }: KitEvent,
  viewer: Onlooker,
  hasFog: boolean,
  mask: (event: Tagged) => Tagged,
): Tagged | undefined {
  if (hasFog && !(flow?.seenBy?.includes(viewer) ?? isFlowEvent(event))) return undefined;
  const shown = mask(event);
  for (const [key, viewers] of Object.entries(flow?.nullTo ?? {})) {
    if (viewers.includes(viewer)) Reflect.set(shown, key, null);
  }
  return shown;
}
