import { DefinitionError, startMatch, z } from "turnlog";
import { checkGame } from "turnlog/check";
import { memory, perSeat, rules, Seat, secret, setOf } from "turnlog/kit";
import { expect, test } from "vitest";
import { toy } from "./support/toy.ts";

const Card = z.enum(["J", "Q"]);
const card = secret(Card);
const effect = () => {};

function withCards(state, { fields = {}, hasPool = true } = {}) {
  const g = rules({ state });
  const parts = {
    deck: hasPool && g.pool(card, { contents: () => Card.options }),
    told: g.event("told", { fields }),
    go: g.command("go", { effect }),
  };
  return g.game({ name: "cards", rulesVersion: 1, players: 2, start: () => ({}), parts });
}
const withCommand = (definition, members) => toy((g) => ({ go: g.command("go", { effect, ...definition }) }), members);
const Tree = z.object({
  card: card.open,
  get children() {
    return z.array(Tree);
  },
});

test.each([
  ['Add to the game\'s parts: the command "go".', () => toy((g) => void g.command("go", { effect }))],
  ['Two parts are named "go"', () => toy((g) => ({ a: g.command("go", { effect }), b: g.task("go", { effect }) }))],
  ['begin with "flow."', () => toy((g) => g.event("flow.mine", {}))],
  ['has a field "type"', () => withCommand({ fields: { type: Seat } })],
  ["has fields, so it needs options: () => ({ to: … })", () => withCommand({ fields: { to: Seat } })],
  ["with no z.object around it", () => withCommand({ fields: z.object({ to: Seat }) })],
  ['unknown member "option"', () => withCommand({ option: () => [] })],
  ["has an async effect. To wait for a seat, use ctx.ask", () => withCommand({ effect: async () => {} })],
  ['needs the phase "night"', () => withCommand({ phase: "night" })],
  ['cannot have "view". It follows from the state\'s marks', () => withCommand({}, { view: (state) => state })],
  ["state.flow is the kit's own", () => rules({ state: { flow: Seat } })],
  ["state.top can hold a secret. Say who sees it", () => withCards({ top: Card.describe("bare").optional() })],
  ["event(told).cards[] can hold a secret", () => withCards({}, { fields: { cards: z.array(Card) } })],
  ["state.top is hidden, so its secret needs a pool", () => withCards({ top: card.hidden() }, { hasPool: false })],
  ["state.top has no owner. Put it inside perSeat", () => withCards({ top: card.hidden("owner") })],
  ["state.seen has no owner", () => withCards({ seen: memory(z.array(Card), []) })],
  ['no field around it has that name. Name one of "to".', () => withCards({ to: Seat, top: card.hidden("too") })],
  ["that field holds no seat, seats or boolean", () => withCards({ to: z.string(), top: card.hidden("to") })],
  ["that field holds no seat, seats or boolean", () => withCards({ to: z.array(z.boolean()), top: card.hidden("to") })],
  ["cannot also be nullable. Use .optional()", () => withCards({ tops: perSeat(card.hidden().nullable()) })],
  ["inside a union, which the kit cannot follow", () => withCards({ top: z.union([card.hidden(), Seat]) })],
  ['hidden only in ["top"]', () => withCards({ top: card.hidden(), shown: card.heldIn("tpo") })],
  ["not said by whom", () => withCards({ tops: perSeat(card.hidden()), shown: card.heldIn("tops") })],
  ['is held by "seller", but no field', () => withCards({ top: card.hidden(), shown: card.heldIn("top", "seller") })],
  ["secret(…) takes a schema of texts, numbers or booleans", () => secret(z.object({ rank: Card }))],
  ["setOf(…) takes a schema of texts", () => setOf(z.union([Card, z.tuple([Seat, Seat])]))],
  ["setOf(…) takes a schema, such as", () => setOf(card)],
  ["inside a lazy", () => withCards({ top: z.lazy(() => card.hidden()) })],
  ["a schema that contains itself", () => withCards({ tree: Tree })],
])("a mistake is refused with: %s", (message, define) => {
  expect(define).toThrow(DefinitionError);
  expect(define).toThrow(message);
});

test("check says where a state does not fit its schema", async () => {
  const game = withCommand({ effect: (ctx) => ctx.nextTurn() }, { start: () => ({ notes: [1] }) });
  await expect(checkGame(game, { seed: "1", runs: 1 })).rejects.toThrow("state.notes[0] does not fit");
});

test("a match cannot end twice in different ways", () => {
  const ending = (...winners) => {
    const effect = (ctx) => {
      for (const winner of winners) ctx.end({ winners: [winner] });
    };
    return startMatch(withCommand({ effect })).play(0, { type: "go" });
  };
  expect(ending(1, 1).step.events).toEqual([{ type: "flow.end", outcome: { winners: [1] } }]);
  expect(() => ending(1, 2)).toThrow('has ended with {"winners":[1]}, and ends again with {"winners":[2]}');
});

test("a task that is queued without an argument says which, unless it is optional", () => {
  const queueing = (to) => {
    const game = toy((g, note) => {
      const pay = g.task("pay", { args: { to }, effect: (ctx) => note(ctx, "paid") });
      return { pay, go: g.command("go", { effect: (ctx) => ctx.later(pay) }) };
    });
    return startMatch(game).play(0, { type: "go" });
  };
  expect(queueing(Seat.optional()).ok).toBe(true);
  expect(() => queueing(Seat)).toThrow('"pay" is queued without its argument "to"');
});
