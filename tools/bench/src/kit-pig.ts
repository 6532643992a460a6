import { type Game, z } from "turnlog";
import { rules, Seat } from "turnlog/kit";

const g = rules({ state: { scores: z.array(z.int()), pot: z.int() } });

const rolled = g.event("rolled", {
  fields: { face: z.int(), pot: z.int() },
  reduce(s, e) {
    s.pot = e.pot;
  },
});
const banked = g.event("banked", {
  fields: { player: Seat, score: z.int() },
  reduce(s, e) {
    s.scores[e.player] = e.score;
    s.pot = 0;
  },
});

const roll = g.command("roll", {
  effect(ctx) {
    const face = ctx.random.int(1, 6);
    ctx.emit(rolled, { face, pot: face === 1 ? 0 : ctx.state.pot + face });
    if (face === 1) ctx.nextTurn();
  },
});
const hold = g.command("hold", {
  when: (s) => s.pot > 0,
  effect(ctx) {
    ctx.emit(banked, { player: ctx.player, score: ctx.state.scores[ctx.player] + ctx.state.pot });
    ctx.nextTurn();
  },
});

/** `endlessPig`, written on the kit. */
export const kitPig: Game = g.game({
  name: "kit-pig",
  rulesVersion: 1,
  players: 2,
  start: () => ({ scores: [0, 0], pot: 0 }),
  parts: { rolled, banked, roll, hold },
});
