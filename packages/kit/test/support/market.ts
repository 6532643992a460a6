import { z } from "turnlog";
import { perSeat, rules, Seat, secret } from "turnlog/kit";

const Good = z.enum(["salt", "silk", "gem"]);
export const good = secret(Good);
const GOODS = ["salt", "salt", "salt", "salt", "silk", "silk", "silk", "gem", "gem"];

/** Three seats hold two goods each, and offer some to the next. `mention` marks the goods on offer. */
export function market(mention, allows = undefined) {
  const g = rules({ state: { hands: perSeat(z.array(good.hidden("owner"))), stock: z.array(good.hidden()) } });
  const goods = g.pool(good, { contents: () => GOODS, allows });
  const given = g.event("given", {
    fields: { from: Seat, to: Seat, goods: z.array(good.named) },
    reduce({ hands }, { from, to, goods }) {
      for (const one of goods) hands[from].splice(hands[from].indexOf(one), 1);
      hands[to].push(...goods);
    },
  });
  const offer = g.command("offer", {
    effect(ctx) {
      const from = ctx.player;
      ctx.ask(accept, (from + 1) % 3, { from, goods: ctx.state.hands[from].slice(0, 2) });
    },
  });
  const accept = g.decision("accept", {
    args: { from: Seat, goods: z.array(mention) },
    fields: { take: z.boolean() },
    effect(ctx, { take }, { from, goods }) {
      if (take) ctx.emit(given, { from, to: ctx.player, goods });
      if (ctx.state.flow.turn === 3) ctx.end({ winners: [] });
      else ctx.nextTurn();
    },
  });
  function start(_, random) {
    const stock = random.shuffle(GOODS);
    return { hands: [0, 1, 2].map(() => stock.splice(0, 2)), stock };
  }
  return g.game({ name: "market", rulesVersion: 1, players: 3, start, parts: { goods, given, offer, accept } });
}
