import { quote } from "@turnlog/base";
import type { Catalog } from "../catalog.ts";
import { type Position, seatsAround } from "../flow.ts";
import { explained, type Named } from "../secrets/invariants.ts";
import { listIn, piecesIn } from "./pieces.ts";

/** What the kit relies on in a game with pieces, for `check` to hold the rules to. */
export function pieceInvariants(catalog: Catalog, viewOf: (state: Position, seat: number) => object): Named<Position> {
  const invariants: Named<Position> = {};
  if (catalog.lists.length > 0)
    invariants["no two pieces share an id"] = explained((state) => whyShared(catalog, state));
  if (catalog.fogs.length > 0) {
    invariants["no view names a piece that it lacks"] = explained((state) =>
      seatsAround(state, 0)
        .map((seat) => whyNamesUnseen(catalog, state, viewOf(state, seat), seat))
        .find(Boolean),
    );
  }
  return invariants;
}

function whyShared({ lists }: Catalog, state: Position): string | undefined {
  const ids = new Set<string>();
  for (const { id } of lists.flatMap((list) => listIn(state, list))) {
    if (ids.has(id)) return `Two pieces have the id ${quote(id)}. Give each its own with newRef(owner, random).`;
    ids.add(id);
  }
}

function whyNamesUnseen({ fogs }: Catalog, state: Position, view: object, seat: number): string | undefined {
  const unseen = new Map(fogs.flatMap(({ name }) => listIn(state, name)).map((piece) => [piece.id, piece]));
  for (const { name } of fogs) for (const { id } of listIn(view, name)) unseen.delete(id);
  for (const [key, value] of Object.entries(view)) {
    if (fogs.some(({ memory }) => memory === key)) continue;
    const named = piecesIn(value, (text) => unseen.get(text)).find(({ id }) => unseen.has(id));
    if (!named) continue;
    const where = key === "flow" ? "the arguments of pending work, which are public, name" : `its view.${key} names`;
    return `Seat ${seat} cannot see the piece ${quote(named.id)}, but ${where} it. Keep that fact in a field of the piece itself.`;
  }
}
