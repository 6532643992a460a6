import { isContainer, quote, schemasWithin } from "@turnlog/base";
import { DefinitionError, type Random, z } from "@turnlog/engine";
import { annotate, annotationOf } from "../annotations.ts";
import { mark } from "../secrets/marks.ts";
import type { Shape } from "../types/shape.ts";

/** Names a piece. Every piece is one too. An `owner` of -1 is nobody. */
export interface Ref {
  readonly id: string;
  readonly owner: number;
}

const REF = { id: z.string(), owner: z.int().min(-1) };

/** A field of an event or an argument that names a piece. Give it the piece: only `id` and `owner` are kept. */
export const Ref: z.ZodType<Ref, Ref> = annotate(z.strictObject(REF), "piece", "ref");

/** A field of the state that lists pieces, each with an `id` and an `owner`. Inside one, `"owner"` is its owner. */
export function pieces<Fields extends Shape>(
  fields: Fields,
): z.ZodArray<z.ZodObject<{ id: z.ZodString; owner: z.ZodInt } & Fields>>;
export function pieces(fields: Shape): z.ZodType {
  if (!isContainer(fields) || !Object.values(fields).every((field) => field instanceof z.ZodType)) {
    throw new DefinitionError("Write pieces({ at: Cell, health: z.int() }), with no z.object around the fields.");
  }
  if ("id" in fields || "owner" in fields) throw new DefinitionError("Every piece has id and owner. Leave them out.");
  return annotate(z.array(mark(z.strictObject({ ...REF, ...fields }), { kind: "piece" })), "piece", "list");
}

/** For a new piece. Its id is random, so that it tells nothing of the pieces that were made before it. */
export function newRef(owner: number, random: Random): Ref {
  if (!Number.isInteger(owner) || typeof random?.int !== "function") {
    throw new TypeError("Write newRef(owner, random), with a seat or -1, and the dice of start or of ctx.");
  }
  return { id: random.int(36 ** 8, 36 ** 9 - 1).toString(36), owner };
}

/** The piece, or `undefined` if it is gone or out of sight. */
export function findPiece<Piece extends Ref>(list: readonly Piece[], ref: Ref): Piece | undefined {
  const id = ref?.id;
  if (id === undefined) throw new TypeError(`${quote(ref)} names no piece. Give a piece or a Ref: { id, owner }.`);
  for (const piece of list) if (piece.id === id) return piece;
}

/** The piece, which must be there. */
export function getPiece<Piece extends Ref>(list: readonly Piece[], ref: Ref): Piece {
  const piece = findPiece(list, ref);
  if (piece) return piece;
  throw new RangeError(`The list has no piece ${quote(ref.id)}. If it may be gone or out of sight, use findPiece.`);
}

export function isRef(value: unknown): value is Ref {
  return isContainer(value) && typeof value.id === "string" && typeof value.owner === "number";
}

export function isRefSchema(schema: z.core.$ZodType): boolean {
  return annotationOf(schema, "piece") === "ref";
}

export function isPieceList(schema: z.core.$ZodType): boolean {
  return annotationOf(schema, "piece") === "list";
}

/** The fields of a state that list pieces. */
export function pieceListsOf(state: Shape): string[] {
  for (const [key, field] of Object.entries(state)) {
    if (![...schemasWithin(field)].some((inner) => inner !== field && isPieceList(inner))) continue;
    throw new DefinitionError(`state.${key} has pieces(…) inside it. Make that a field of the state itself.`);
  }
  return Object.keys(state).filter((key) => isPieceList(state[key]));
}

export function listIn(state: object, list: string): readonly Ref[] {
  return Reflect.get(state, list);
}

/** The pieces that a value names at any depth: by a `Ref`, or by a text or a key in which `byId` knows an id. */
export function piecesIn(value: unknown, byId: (text: string) => Ref | undefined, found: Ref[] = []): Ref[] {
  const piece = isRef(value) ? value : typeof value === "string" && byId(value);
  if (piece) found.push(piece);
  if (!isContainer(value)) return found;
  for (const key of Object.keys(value)) {
    if (piece && key === "id") continue;
    if (!Array.isArray(value)) piecesIn(key, byId, found);
    piecesIn(value[key], byId, found);
  }
  return found;
}
