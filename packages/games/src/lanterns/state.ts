import { type SeatStyle, z } from "@turnlog/engine";
import { type ContextOf, lastSeen, perSeat, pieces, rules, type StateOf, secret, type ViewOf } from "@turnlog/kit";
import { Cell } from "./marsh.ts";

export const Kind = z.enum(["warden", "pikeman", "archer", "rider", "scout", "sapper"]);
export type Kind = z.infer<typeof Kind>;

/** A side has one unit of each kind. With four seats, the second partner leads those that are `outriders`. */
export const KINDS = {
  warden: { health: 5, moves: 2, sight: 2, damage: 1, range: 1, isOutrider: false },
  pikeman: { health: 6, moves: 2, sight: 2, damage: 2, range: 1, isOutrider: false },
  archer: { health: 3, moves: 2, sight: 2, damage: 2, range: 3, isOutrider: false },
  rider: { health: 4, moves: 4, sight: 1, damage: 3, range: 1, isOutrider: true },
  scout: { health: 2, moves: 4, sight: 3, damage: 1, range: 2, isOutrider: true },
  sapper: { health: 3, moves: 3, sight: 2, damage: 1, range: 1, isOutrider: true },
} satisfies Record<Kind, object>;

export const KEGS = 3;
export const BLAST_DAMAGE = 3;

export const SEATS: readonly Required<SeatStyle>[] = [
  { name: "Blue", color: "blue" },
  { name: "Red", color: "red" },
  { name: "Cyan", color: "cyan" },
  { name: "Orange", color: "orange" },
];

export const Side = z.int().min(0).max(1);
export const stock = secret(z.int().min(0).max(KEGS));

const units = pieces({ kind: Kind, at: Cell, health: z.int(), kegs: stock.hidden("owner") });

export const g = rules({
  state: {
    units,
    ghosts: lastSeen(units),
    kegs: pieces({ at: Cell }),
    /** Where kegs have burst. All see the flash. */
    craters: z.array(Cell),
    /** By side. All hear a unit fall. */
    fallen: z.array(z.array(Kind)),
    /** By side. */
    points: z.array(z.int()),
    hasResigned: perSeat(z.boolean()),
    /** How many orders have been given. */
    orders: z.int(),
    goal: z.int(),
    lastOrder: z.int(),
  },
});

export type State = StateOf<typeof g>;
export type View = ViewOf<typeof g>;
export type Context = ContextOf<typeof g>;
export type Unit = State["units"][number];

/** Seats 0 and 2 are one side, and 1 and 3 the other. */
export const sideOf = (seat: number): number => seat % 2;

export function unitsOf<Piece extends { readonly owner: number }>(units: readonly Piece[], side: number): Piece[] {
  return units.filter(({ owner }) => sideOf(owner) === side);
}

export function unitAt<Piece extends { readonly at: number }>(
  units: readonly Piece[],
  cell: number,
): Piece | undefined {
  return units.find(({ at }) => at === cell);
}

/** The seat itself or, if it has resigned, its partner. */
export function actingFor(hasResigned: readonly boolean[], seat: number): number {
  return hasResigned[seat] ? (seat + 2) % hasResigned.length : seat;
}

/** The seat that leads a side's unit of one kind. */
export function leaderOf(hasResigned: readonly boolean[], side: number, kind: Kind): number {
  return actingFor(hasResigned, hasResigned.length === 4 && KINDS[kind].isOutrider ? side + 2 : side);
}

/** "Blue's archer". */
export function nameOf({ owner, kind }: Pick<Unit, "owner" | "kind">): string {
  return `${SEATS[owner].name}'s ${kind}`;
}
