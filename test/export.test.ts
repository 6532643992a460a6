import { existsSync } from "node:fs";
import pig from "@turnlog/fixtures/pig";
import { connectFour, goofspiel, kuhnPoker, squadBattle } from "turnlog/games";
import { formatRecord } from "turnlog/record";
import { expect, test } from "vitest";
import { exported, played } from "./support/exports.ts";
import { PIG, project } from "./support/turnlog.ts";

test("a seat's page is the same, byte for byte, whatever that seat does not know", () => {
  const deals = Array.from({ length: 30 }, (_, seed) => played(kuhnPoker, 0, { seed: `secret-${seed}` }));
  const pages = ["Q", "K"].map((card) => {
    const match = deals.find(({ state }) => state.cards[0] === "J" && state.cards[1] === card);
    match.play(0, { type: "bet" });
    match.play(1, { type: "pass" });
    return exported(formatRecord(match), "--as", "0").text;
  });
  expect(pages[0]).toBe(pages[1]);
});

test("another seat's sealed command is not in the file, nor the reason for its forfeit", () => {
  const bidding = (card) => {
    const match = played(goofspiel, 0);
    match.play(1, { type: "bid", card });
    return formatRecord(match, { end: "forfeit", player: 1, reason: `bid ${card} twice`, outcome: { winners: [0] } });
  };
  expect(exported(bidding(3), "--as", "0").text).toBe(exported(bidding(7), "--as", "0").text);
  expect(exported(bidding(7)).text).toMatch(/Bid 7.*bid 7 twice/);
});

test("a usual Squad Battle is under 2 MB", () => {
  const match = played(squadBattle, Number.POSITIVE_INFINITY);
  expect(match.stepCount).toBeGreaterThan(500);
  expect(exported(formatRecord(match)).bytes).toBeLessThan(2_000_000);
});

test("export replaces no file unasked, and never the record", async () => {
  const record = formatRecord(played(connectFour, 3));
  const { turnlog, read } = project({ "a.jsonl": record, "a.html": "mine" });
  expect((await turnlog("export", "a.jsonl", "-o", "a.html")).status).toBe(2);
  expect((await turnlog("export", "a.jsonl", "-o", "a.jsonl", "--force")).status).toBe(2);
  expect([read("a.html"), read("a.jsonl")]).toEqual(["mine", record]);
});

test("a whole game of Connect Four is under 500 kB", () => {
  expect(exported(formatRecord(played(connectFour, 42))).bytes).toBeLessThan(500_000);
});

/** Exports three steps of Pig for seat 0, under rules with one more member, which throws. */
async function exportedWith(member) {
  const source = PIG.replace("invariants:", `${member}() { throw new Error("the deck is " + "AKQ"); }, invariants:`);
  const space = project({ "match.jsonl": formatRecord(played(pig, 3)), "pig.ts": source });
  return {
    ...space,
    ...(await space.turnlog("export", "match.jsonl", "--game", "pig.ts", "--as", "0", "-o", "page.html")),
  };
}

test.each(["view", "viewEvent"])("if %s throws, a seat's page is refused and none is left", async (member) => {
  const { status, stderr, path } = await exportedWith(member);
  expect({ status, stderr }).toMatchObject({ status: 2, stderr: expect.stringMatching(/Seat 0.*the deck is AKQ/) });
  expect(existsSync(path("page.html"))).toBe(false);
});

test.each(["scene", "describe"])("what %s throws is kept off a seat's page", async (member) => {
  const page = (await exportedWith(member)).read("page.html");
  expect(page).toContain(`${member} threw`);
  expect(page).not.toContain("the deck is");
});

test("a seat's page has neither the text of the error that ended the match, nor another seat's note", () => {
  const record = formatRecord(played(connectFour, 2), { end: "error", reason: "a thrown text" })
    .replace('"step":1,', '"step":1,"note":"my plan",')
    .replace('"step":2,', '"step":2,"note":"their plan",');
  expect(exported(record).text).toMatch(/my plan.*their plan.*a thrown text/);
  const { text } = exported(record, "--as", "0");
  expect(text).toContain("my plan");
  expect(text).not.toMatch(/their plan|a thrown text/);
});
