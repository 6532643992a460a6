import { startMatch, z } from "turnlog";
import { rules } from "turnlog/kit";

/** A game whose state is a list of notes. `define` gets the builder and a way to add a note, and gives the other parts. */
export function toy(define, { phases = undefined, ...members } = {}) {
  const g = rules({ state: { notes: z.array(z.string()) }, phases });
  const noted = g.event("noted", { fields: { note: z.string() }, reduce: (s, e) => void s.notes.push(e.note) });
  const parts = define(g, (ctx, note) => ctx.emit(noted, { note }));
  const start = () => ({ notes: [] });
  return g.game({ name: "toy", rulesVersion: 1, players: 3, start, parts: { noted, ...parts }, ...members });
}

/** A match of a game with one command, `choose`. */
export function choosing(definition) {
  const game = toy((g, note) => ({
    choose: g.command("choose", { effect: (ctx) => note(ctx, "chosen"), ...definition }),
  }));
  return startMatch(game, { seed: "1" });
}
