import { createRandom, simulateFrom, startMatch } from "turnlog";
import { checkGame } from "turnlog/check";
import { expect, test } from "vitest";
import { good, market } from "./support/market.ts";

const check = (game) => checkGame(game, { seed: "1", runs: 10 });

function handsImagined(game, hands, stock) {
  const random = createRandom("worlds");
  const table = simulateFrom(game, { ...startMatch(game).state, hands, stock }, random);
  table.apply(0, { type: "offer" });
  return Array.from({ length: 60 }, () => game.imagine(table.view(1), 1, random).hands);
}
const different = (hands, seat) => [...new Set(hands.map((all) => all[seat].toSorted().join()))].sort();
const HANDS = [["salt", "salt", "gem"], ["silk"], ["salt"]];
const STOCK = ["salt", "silk", "silk", "gem"];

test.each([["owner"], ["from"]])("each good on offer is imagined in the hand of %s, and the rest anywhere", (seat) => {
  const hands = handsImagined(market(good.heldIn("hands", seat)), HANDS, STOCK);
  expect(different(hands, 0)).toEqual(["gem,salt,salt", "salt,salt,salt", "salt,salt,silk"]);
  expect(different(hands, 2)).toEqual(["gem", "salt", "silk"]);
});

test("a deal keeps to heldIn and allows at once", () => {
  const allows = (_, item, { owner }) => item !== "silk" || owner < 0;
  const hands = handsImagined(market(good.heldIn("hands"), allows), HANDS, STOCK);
  expect(different(hands, 0)).toEqual(["gem,salt,salt", "salt,salt,salt"]);
});

test("check passes an offer with heldIn, and points to it without", async () => {
  expect(await check(market(good.heldIn("hands")))).toMatchObject({ ok: true, warnings: [] });
  await expect(check(market(good.named))).rejects.toThrow(/The pool has \d of "\w+", but the places hold \d.*heldIn/s);
});

test("check finds a mention that is not true", async () => {
  await expect(check(market(good.heldIn("stock")))).rejects.toThrow(/args.goods\[\] names "\w+", .* from "stock"/);
});
