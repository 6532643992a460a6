import { copyJson, DefinitionError, type Random, z } from "@turnlog/engine";
import { annotate, annotationOf } from "../annotations.ts";
import type { Onlooker, Sighting } from "../flow.ts";
import { assertDefinition } from "../parts.ts";
import { memory, perSeat } from "../secrets/marks.ts";
import type { Shape } from "../types/shape.ts";
import { isPieceList, listIn, newRef, type Ref } from "./pieces.ts";

export interface FogDefinition {
  prepare?(state: object, viewer: Onlooker): unknown;
  visibleTo(state: object, piece: Ref, viewer: Onlooker, prepared: unknown): boolean;
  guess(view: object, seat: number, random: Random): readonly { readonly owner: number }[];
  text?(piece: Ref, isSighted: boolean): string | undefined;
}

/** Who sees the pieces of one list, with the types erased. */
export interface Fog extends FogDefinition {
  readonly kind: "fog";
  /** The list's field in the state. */
  readonly name: string;
  /** The field of the state that is its `lastSeen`, if any. */
  readonly memory: string | undefined;
}

/**
 * A field of the state that the kit keeps for a list in fog: by seat, the pieces that have gone out of its sight, as it
 * last saw them. Start it with an empty list for each seat; with no lists, nobody remembers. It is a `memory`, so rules
 * must not read it.
 */
export function lastSeen<Piece extends z.ZodType>(
  list: z.ZodArray<Piece>,
): z.ZodType<z.input<Piece>[][], z.input<Piece>[][]>;
export function lastSeen(list: z.ZodArray): z.ZodType {
  if (!(list instanceof z.ZodArray && isPieceList(list))) {
    throw new DefinitionError("lastSeen takes what pieces(…) returned: { units, ghosts: lastSeen(units) }.");
  }
  return annotate(perSeat(memory(z.array(list.element), [])), "remembers", (other: z.ZodType) => other === list);
}

/** Of a `lastSeen`, the test for its list. A note that held the list would be taken for a part of the schema. */
function remembersOf(field: z.ZodType): ((list: z.ZodType) => boolean) | undefined {
  return annotationOf(field, "remembers");
}

export function fogPart(state: Shape, name: string, definition: FogDefinition): Fog {
  assertDefinition("fog", name, definition);
  if (!Object.hasOwn(state, name) || !isPieceList(state[name])) {
    throw new DefinitionError(`g.fog("${name}", …) needs state.${name} to be pieces({ … }).`);
  }
  const { prepare, visibleTo, guess, text } = definition;
  const fail = (fault: string): DefinitionError => new DefinitionError(`The fog "${name}" ${fault}`);
  if (typeof visibleTo !== "function") throw fail("needs visibleTo: (state, piece, viewer) => boolean.");
  if (typeof guess !== "function") throw fail("needs guess: (view, seat, random) => pieces that may be out of sight.");
  const memory = Object.keys(state).find((key) => remembersOf(state[key])?.(state[name]));
  return { kind: "fog", name, memory, prepare, visibleTo, guess, text };
}

/** Throws unless each `lastSeen` of a state belongs to one fog. */
export function assertMemoriesKept(state: Shape, fogs: readonly Fog[]): void {
  for (const key of Object.keys(state).filter((key) => remembersOf(state[key]))) {
    if (fogs.filter(({ memory }) => memory === key).length === 1) continue;
    throw new DefinitionError(
      `state.${key} needs a list of its own in fog. Give lastSeen the schema of one such list.`,
    );
  }
}

/** Whether a viewer sees a piece of this state. It holds until the state changes. */
export function sightOf({ prepare, visibleTo }: Fog, state: object, viewer: Onlooker): (piece: Ref) => boolean {
  const prepared = prepare?.(state, viewer);
  return (piece) => piece.owner === viewer || visibleTo(state, piece, viewer, prepared);
}

export function byId(left: Ref, right: Ref): number {
  return left.id < right.id ? -1 : Number(left.id > right.id);
}

/** The state without the pieces that a viewer cannot see. The rest go by id, since their order would tell their age. */
export function knownTo<State extends object>(fogs: readonly Fog[], state: State, viewer: Onlooker): State {
  let known = state;
  for (const fog of fogs) {
    const seen = listIn(state, fog.name).filter(sightOf(fog, state, viewer));
    known = { ...known, [fog.name]: seen.sort(byId) };
  }
  return known;
}

/** A view with a guess at the pieces that it lacks. Their secrets may be left `null`, for the pools to deal. */
export function withGuesses<View extends object>(fogs: readonly Fog[], view: View, seat: number, random: Random): View {
  let full = view;
  for (const { name, guess } of fogs) {
    const guessed = guess(full, seat, random);
    if (!Array.isArray(guessed) || !guessed.every((piece) => Number.isInteger(piece?.owner))) {
      throw new TypeError(`The guess of the fog "${name}" must return a list of pieces, each with its owner.`);
    }
    const named = guessed.map((piece) => ({ ...newRef(piece.owner, random), ...piece }));
    full = { ...full, [name]: [...listIn(view, name), ...named] };
  }
  return full;
}

/** The fog whose guess was wrong on its face: in the imagined state, the seat would see other pieces than it does. */
export function misguessed(fogs: readonly Fog[], view: object, imagined: object, seat: number): Fog | undefined {
  return fogs.find((fog) => {
    const [sees, count] = [sightOf(fog, imagined, seat), listIn(view, fog.name).length];
    return listIn(imagined, fog.name).some((piece, index) => Boolean(sees(piece)) !== index < count);
  });
}

/** Whether any seat keeps a `lastSeen`. */
export function isRemembering(fogs: readonly Fog[], state: object): boolean {
  return fogs.some(({ memory }) => memory !== undefined && Reflect.get(state, memory).length > 0);
}

/** The `reduce` of a sighting, which keeps the list's `lastSeen`. */
export function remember(fogs: readonly Fog[], state: object, { type, list, piece, flow }: Sighting): undefined {
  const key = fogs.find(({ name }) => name === list)?.memory;
  if (key === undefined) return;
  const bySeat: Ref[][] = Reflect.get(state, key);
  for (const seat of flow?.seenBy ?? []) {
    if (seat === "public" || !bySeat[seat]) continue;
    bySeat[seat] = bySeat[seat].filter(({ id }) => id !== piece.id);
    if (type === "flow.lost" && piece.owner !== seat) bySeat[seat].push(copyJson<Ref>(piece));
  }
}
