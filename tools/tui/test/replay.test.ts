import { existsSync } from "node:fs";
import pig from "@turnlog/fixtures/pig";
import { goofspiel, hearts, kuhnPoker } from "turnlog/games";
import { findSteps, readRecord, why } from "turnlog/record";
import { expect, test } from "vitest";
import { viewerScreen } from "../src/screens.tsx";
import { openScreens, recordOf, viewerOf } from "./support/screens.ts";

const LONG = { setup: { goal: 1e9 }, maxSteps: 10_000 };

test("the up and down keys go through a step's events, and on into the next step", async () => {
  const viewer = await viewerOf(pig, await recordOf(pig));
  const [step] = findSteps(viewer.timeline, 'command.type == "hold"');
  await viewer.enter(`g${step}`);
  expect(await viewer.press("down")).toMatch(new RegExp(`event 1/2  step ${step}/[^]*pot: \\d+ → 0`));
  expect(await viewer.press("down")).toMatch(/event 2\/2[\s\S]*turn: \d → \d/);
  expect(await viewer.press("down")).toMatch(new RegExp(`event 1/\\d  step ${step + 1}/`));
  expect(await viewer.press("up")).toContain(`event 2/2  step ${step}/`);
  expect(await viewer.enter("g99999")).toContain("There is no step 99999");
});

test("the tree of a kit game sums up its flow, and says what has left a hand", async () => {
  const viewer = await viewerOf(hearts, await recordOf(hearts, { maxSteps: 5 }));
  await viewer.press("t");
  expect(await viewer.press("right", "pagedown", "pagedown")).toContain("▸ flow: turn 1, pass waits for ");
  await viewer.press("t");
  await viewer.enter("g5");
  expect(await viewer.press("t")).toMatch(/−\["2♣"\] now[\s\S]*trick: \+\["2♣"\][\s\S]*▸ flow: turn 3, seat \d/);
});

test("a redraw folds no more events late in a long match than early", async () => {
  let folds = 0;
  const counting = {
    ...pig,
    reduce(state, event) {
      folds++;
      pig.reduce(state, event);
    },
  };
  const viewer = await viewerOf(counting, await recordOf(pig, LONG));
  const costFrom = async (step) => {
    await viewer.enter(`g${step}`);
    folds = 0;
    for (let count = 0; count < 128; count++) await viewer.press("left");
    return folds;
  };
  expect(await costFrom(9984)).toBeLessThan(2 * (await costFrom(256)));
});

test("a search runs to each hit both ways, and autoplay stops at the next", async () => {
  const viewer = await viewerOf(pig, await recordOf(pig));
  const hits = findSteps(viewer.timeline, "state.pot >= 8");
  await viewer.enter("/state.pot >= 8");
  await viewer.sees(new RegExp(`step ${hits[0]}/[^]*hit 1/${hits.length}`));
  expect(await viewer.press("n", "n", "N")).toContain(`step ${hits[1]}/`);
  await viewer.press(..."++++++", "space");
  await viewer.sees(new RegExp(`step ${hits[2]}/[^]*‖`));
  await viewer.press("home");
  await viewer.enter("/BANKED");
  await viewer.sees(/▸ *\d+ Seat \d: hold/);
  await viewer.enter("/state.pott > 1");
  await viewer.sees(/× .*pott/);
});

test("keys that are pasted each find the screen as the one before left it", async () => {
  const viewer = await viewerOf(pig, await recordOf(pig));
  viewer.paste("g12\rlg7\rl");
  await viewer.sees("step 8/");
});

test("Esc cancels a search that is under way", async () => {
  const viewer = await viewerOf(pig, await recordOf(pig, { ...LONG, maxSteps: 30_000 }));
  expect(await viewer.enter("/step == 29000")).toContain("Esc cancels");
  expect(await viewer.press("escape")).toContain("The search was cancelled.");
  await viewer.press("d");
  await viewer.sees(/^(?![\s\S]*verifying)/);
  expect(viewer.text()).toContain("step 0/");
});

test("the tree folds, pins a field with a sparkline, and walks back through its changes", async () => {
  const viewer = await viewerOf(pig, await recordOf(pig));
  const causes = why(viewer.timeline, "scores[0]");
  expect(await viewer.press("t", "down", "down", "down", "enter", "down", "w", "end")).toContain("State: scores[0]");
  await viewer.sees(/scores\[0\] .*▁.*█/);
  for (const { step, before, after } of causes.slice(-2).reverse()) {
    await viewer.press("c");
    await viewer.sees(new RegExp(`step ${step}/[^]*scores\\[0\\]: ${before} → ${after}, by banked`));
  }
  expect(await viewer.press("enter", "W")).not.toMatch(/▾ scores|Watch/);
  await viewer.press("escape");
  await viewer.enter("wscore");
  await viewer.sees(/× .*score/);
});

test("steps that today's rules decide otherwise are marked, and still replay as they were", async () => {
  const strict = {
    ...pig,
    refuse: (_, { type }) => (type === "hold" ? { code: "no", message: "No holding." } : undefined),
  };
  const viewer = await viewerOf(strict, await recordOf(pig));
  await viewer.sees(/‖ .*!/);
  expect(await viewer.press("d")).toMatch(/▸ *\d+ Seat \d: hold[\s\S]*! .*No holding/);
  expect(await viewer.press("v")).not.toContain("!");
});

test("a seat finds no secret in the scene, the log, the tree, a watch or a search", async () => {
  const poker = await viewerOf(kuhnPoker, await recordOf(kuhnPoker), { viewer: 1, at: 1 });
  const [theirs, mine] = poker.timeline.stateAt(0).cards;
  await poker.enter("wcards");
  const screen = await poker.press("t");
  expect(screen).toContain(`[null,"${mine}"]`);
  expect(screen).not.toMatch(new RegExp(`\\b${theirs}\\b|secret-seed`));
  expect(await poker.press("v", "v")).toContain(`["${theirs}","${mine}"]`);

  const bids = await viewerOf(goofspiel, await recordOf(goofspiel, { maxSteps: 1 }), { at: 1 });
  const { player, command } = bids.timeline.step(1);
  await bids.enter(`/a bid of ${command.card}`);
  await bids.sees("hit 1/1");
  await bids.press(...Array(2 - player).fill("v"));
  await bids.sees("0 hits");
  expect(await bids.press("escape", "down")).not.toMatch(/Bid \d|bid of|"card"/);
});

test("bots play on from a step with a new seed, into a record beside the original", async () => {
  const record = await recordOf(pig);
  const viewer = await viewerOf(pig, record, { at: 4 });
  await viewer.press("f", "down", "down", "down", "enter", "down", "enter");
  await viewer.enter("other");

  await viewer.sees("Game over.");
  const fork = readRecord(record.file.replace(".jsonl", "-fork-4.jsonl"));
  expect(fork.bases.at(-1)).toMatchObject({ step: 4, seed: "other" });
  expect(await viewer.press("enter")).toContain(`step 4/${fork.length}`);

  await viewer.press("q", "q", "f", "end", "enter");
  await viewer.enter("human,nobody");
  await viewer.press("enter");
  await viewer.sees('There is no bot "nobody"');
  expect(existsSync(record.file.replace(".jsonl", "-fork-4-2.jsonl"))).toBe(false);
});

test("without its game, a record shows its commands and events, and says how to name the game", async () => {
  const record = readRecord(await recordOf(pig));
  const viewer = await openScreens((shell) => viewerScreen(shell, { record }));
  expect(await viewer.press("right")).toMatch(/--game PATH[\s\S]*Seat 0: roll[\s\S]*"type":"rolled"/);
  for (const key of "t/wcdfv") expect(await viewer.press(key)).toContain("That needs the record's game.");
  expect(await viewer.press("pagedown", "pagedown")).not.toContain("step 1/");
});
