import { z } from "@turnlog/engine";
import { findPiece, getPiece, Ref, Seat } from "@turnlog/kit";
import { Cell, marsh } from "./marsh.ts";
import { actingFor, g, Kind, nameOf, SEATS, Side, stock } from "./state.ts";

export const stepped = g.event("stepped", {
  fields: { unit: Ref, to: Cell },
  reduce(s, e) {
    getPiece(s.units, e.unit).at = e.to;
  },
  text: (e, view) => `${nameOf(getPiece(view.units, e.unit))} steps to ${marsh.name(e.to)}.`,
});

/** `by` is a unit or a keg. It is `null` to those who cannot see it. */
export const hurt = g.event("hurt", {
  fields: { unit: Ref, by: Ref.nullable(), damage: z.int() },
  reduce(s, e) {
    getPiece(s.units, e.unit).health -= e.damage;
  },
  text(e, view) {
    const attacker = e.by && findPiece(view.units, e.by);
    return `${nameOf(getPiece(view.units, e.unit))} takes ${e.damage}${attacker ? ` from ${nameOf(attacker)}` : ""}.`;
  },
});

export const fell = g.event("fell", {
  fields: { unit: Ref.nullable(), side: Side, kind: Kind },
  reduce(s, e) {
    s.units = s.units.filter(({ id }) => id !== e.unit?.id);
    s.fallen[e.side].push(e.kind);
  },
  text: (e) => `${nameOf({ owner: e.unit?.owner ?? e.side, kind: e.kind })} falls${e.unit ? "" : " in the dark"}.`,
});

export const laid = g.event("laid", {
  fields: { sapper: Ref, keg: Ref, at: Cell, left: stock.hidden("sapper") },
  reduce(s, e) {
    getPiece(s.units, e.sapper).kegs = e.left;
    s.kegs.push({ ...e.keg, at: e.at });
  },
  text: (e) => `${SEATS[e.sapper.owner].name} buries a keg on ${marsh.name(e.at)}.`,
});

export const burst = g.event("burst", {
  fields: { keg: Ref.nullable(), at: Cell },
  reduce(s, e) {
    s.kegs = s.kegs.filter(({ id }) => id !== e.keg?.id);
    s.craters.push(e.at);
  },
  text: (e) => `A keg bursts on ${marsh.name(e.at)}.`,
});

/** Closes every order. */
export const tallied = g.event("tallied", {
  fields: { side: Side, points: z.int() },
  reduce(s, e) {
    s.points[e.side] += e.points;
    s.orders++;
  },
  text: (e) => (e.points > 0 ? `${SEATS[e.side].name}'s side holds more shrines, and scores.` : undefined),
});

export const resigned = g.event("resigned", {
  fields: { player: Seat },
  reduce(s, e) {
    s.hasResigned[e.player] = true;
    for (const piece of [...s.units, ...s.kegs]) {
      if (piece.owner === e.player) piece.owner = actingFor(s.hasResigned, e.player);
    }
  },
  text: (e) => `${SEATS[e.player].name} resigns.`,
});
