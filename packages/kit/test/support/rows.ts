import { z } from "turnlog";
import { memory, perSeat, rules, Seat, secret } from "turnlog/kit";

// Each seat has a row of three cards that nobody sees. A turn is a peek at one place, or an open swap of two.
// The lower row wins after twelve turns. The deck has pairs, and two cards are left over.

export const DECK = [1, 1, 2, 2, 3, 3, 4, 4];
const PLACES = [0, 1, 2, 3, 4, 5];

/** `flaw` plants one mistake. */
export function rows(flaw = "") {
  const Card = z.int().min(1);
  const card = secret(Card);
  const g = rules({
    state: {
      rows: perSeat(z.array(card.hidden())),
      moves: z.array(z.string()),
      known: perSeat(
        memory(
          z.array(Card.nullable()),
          PLACES.map(() => null),
        ),
      ),
    },
  });
  const deck = g.pool(card, {
    spare: true,
    contents: () => (flaw === "short pool" ? DECK.slice(1) : DECK),
    allows: (view, item, { zone, owner, index }, viewer) =>
      zone === "nowhere" || (view.known[viewer][owner * 3 + index] ?? item) === item,
  });
  const peeked = g.event("peeked", {
    fields: {
      player: Seat,
      rival: Seat,
      place: z.int(),
      card: flaw === "open peek" ? card.open : card.hidden(flaw === "wrong viewer" ? "rival" : "player"),
    },
    reduce(s, e) {
      s.known[e.player][e.place] = e.card;
      s.moves.push(`peek ${e.place}`);
    },
  });
  const swapped = g.event("swapped", {
    fields: { index: z.int() },
    reduce({ rows, known, moves }, { index }) {
      moves.push(`swap ${index}`);
      [rows[0][index], rows[1][index]] = [rows[1][index], rows[0][index]];
      if (flaw !== "stale memory") for (const own of known) [own[index], own[index + 3]] = [own[index + 3], own[index]];
    },
  });
  const ended = g.event("ended", { fields: { rows: z.array(z.array(card.named)) } });
  function endTurn(ctx) {
    if (ctx.state.flow.turn < 12) return ctx.nextTurn();
    const [first, second] = ctx.state.rows.map((row) => row[0] + row[1] + row[2]);
    ctx.emit(ended, { rows: ctx.state.rows });
    ctx.end({ winners: first === second ? [] : [first < second ? 0 : 1] });
  }
  const peek = g.command("peek", {
    fields: { place: z.int() },
    options: () => ({ place: PLACES }),
    effect(ctx, { place }) {
      ctx.emit(peeked, { player: ctx.player, rival: 1 - ctx.player, place, card: ctx.state.rows.flat()[place] });
      endTurn(ctx);
    },
  });
  const swap = g.command("swap", {
    fields: { index: z.int() },
    options: () => ({ index: [0, 1, 2] }),
    effect(ctx, { index }) {
      if (flaw !== "reads memory" || !ctx.state.known[ctx.player][index]) ctx.emit(swapped, { index });
      endTurn(ctx);
    },
  });
  return g.game({
    name: "rows",
    rulesVersion: 1,
    players: 2,
    start(_, random) {
      const cards = random.shuffle(DECK);
      return {
        moves: [],
        rows: [cards.slice(0, 3), cards.slice(3, 6)],
        known: [0, 1].map(() => PLACES.map(() => null)),
      };
    },
    parts: { deck, peeked, swapped, ended, peek, swap },
  });
}
