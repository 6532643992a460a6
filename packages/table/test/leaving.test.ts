import { scratchFile } from "@turnlog/fixtures/scratch";
import { toy } from "@turnlog/fixtures/toy";
import { resumeMatch, startMatch, z } from "turnlog";
import { playMatch, randomBot, runArena } from "turnlog/bots";
import { alpacaEmblem } from "turnlog/games";
import { forkRecord, formatRecord, openTimeline, readRecord, recordMatch, resumeRecord, verify } from "turnlog/record";
import { describe, expect, test } from "vitest";
import { LocalKeeper } from "../src/local-keeper.ts";
import { Table } from "../src/table.ts";

const GO = { type: "go" };

/** Every seat goes twice, and then all of them win. */
const round = (seats, members) =>
  toy({
    players: () => seats,
    start: () => ({ n: 0 }),
    active: ({ n }) => [n % seats],
    reduce: (state) => void state.n++,
    outcome: ({ n }) => (n < 2 * seats ? undefined : { winners: [...Array(seats).keys()] }),
    ...members,
  });

function broken() {
  return () => {
    throw new Error("oops");
  };
}

function sit(match, seats) {
  let rested = () => {};
  const table = new Table(new LocalKeeper(match, () => {}), {
    seats,
    onRest: () => rested(),
    onError: (error) => rested(Promise.reject(error)),
  });
  const after = (job) =>
    new Promise((resolve) => {
      rested = resolve;
      job();
    });
  return { table, after };
}

describe("a seat that leaves", () => {
  test("has the game's resign played for it, and the rules go on", async () => {
    const match = startMatch(alpacaEmblem, { seed: "1", setup: { players: 3, order: [0, 1, 2] } });
    await playMatch(match, [broken, randomBot, randomBot], { maxSteps: 5 });
    expect(match.step(1)).toMatchObject({ player: 0, command: { type: "resign" } });
    expect(match.departures).toEqual([
      { player: 0, step: 1, cause: "fault", reason: "It threw Error: oops", standIn: false },
    ]);
    expect([match.stepCount, match.outcome]).toEqual([5, undefined]);
  });

  test.each([
    ["its partner", { teams: () => [[0, 1], [2], [3]] }, {}, [1]],
    ["the best score that stayed", {}, { scores: [9, 2, 5, 1] }, [2]],
    ["nobody, if there are no scores", {}, {}, []],
  ])("passes its stand-in's win to %s, and the record verifies", async (_, members, scored, winners) => {
    const game = round(4, { ...members, outcome: ({ n }) => (n < 4 ? undefined : { winners: [0], ...scored }) });
    const match = startMatch(game);
    await playMatch(match, [broken, randomBot, randomBot, randomBot]);
    expect(match.outcome.winners).toEqual(winners);
    expect(verify(openTimeline(game, { file: "match", content: formatRecord(match) })).ok).toBe(true);
  });

  test("is not one that sends another command of resign's type", () => {
    const { schemas } = round(2);
    const declare = z.strictObject({ type: z.literal("declare"), what: z.string() });
    const game = round(2, {
      schemas: { ...schemas, command: z.union([schemas.command, declare]) },
      anytime: ["declare"],
      refuse: () => undefined,
      resign: { type: "declare", what: "resign" },
    });
    const match = startMatch(game);
    match.play(0, { type: "declare", what: "draw" });
    match.play(1, { type: "declare", what: "resign" });
    expect(match.departures.map(({ player }) => player)).toEqual([1]);
  });

  test("cannot end the match of others once it is out", () => {
    const match = startMatch(alpacaEmblem, { setup: { players: 4, size: 12 } });
    const { table } = sit(match, Array(4).fill(undefined));
    for (const player of [0, 1]) table.play(player, { type: "resign" });
    table.leave({ player: 0, cause: "resigned" });
    expect([table.ending, match.departures.map(({ player }) => player)]).toEqual([undefined, [0, 1]]);
  });

  test("gives the win to the other of two sides, and not to its partner", () => {
    const { table } = sit(
      startMatch(
        round(4, {
          teams: () => [
            [0, 2],
            [1, 3],
          ],
        }),
      ),
      Array(4).fill(undefined),
    );
    table.leave({ player: 1, cause: "timeout" });
    expect(table.ending).toMatchObject({ end: "forfeit", player: 1, cause: "timeout", outcome: { winners: [0, 2] } });
    expect(table.play(0, GO).code).toBe("game-over");
  });

  test("is otherwise played by a bot, cannot play itself, and is no winner", async () => {
    const { table, after } = sit(startMatch(round(3)), [undefined, undefined, randomBot]);
    await after(() => table.leave({ player: 0, cause: "resigned" }));
    expect([table.match.stepCount, table.play(0, GO).code]).toEqual([1, "seat-left"]);
    await after(() => table.play(1, GO));
    await after(() => table.play(1, GO));
    expect(table.ending).toEqual({ end: "finished", outcome: { winners: [1, 2] } });
  });

  test("is played by random if the game's own bot fails too", async () => {
    const match = startMatch(round(3, { bots: { broken } }));
    expect(await playMatch(match, [broken, randomBot, randomBot])).toMatchObject({ outcome: { winners: [1, 2] } });
  });

  test("ends the match if it is the last", async () => {
    const ending = await playMatch(startMatch(round(3)), [broken, broken, broken]);
    expect(ending).toMatchObject({ end: "forfeit", player: 2, outcome: { winners: [] } });
  });

  test("is back after an undo of what came before", async () => {
    const { table, after } = sit(startMatch(round(3)), [undefined, broken, undefined]);
    await after(() => table.play(0, GO));
    expect(table.match.departures).toHaveLength(1);
    expect([table.undo().step, table.match.departures]).toEqual([1, []]);
    table.close();
  });

  test("never wins in an arena, and is rated last", async () => {
    const { bots } = await runArena(round(4), { bots: { broken, random: randomBot }, games: 20, seed: "1" });
    expect(bots[0]).toMatchObject({ wins: 0, draws: 0, faults: bots[0].played });
    expect(bots[0].elo).toBeLessThan(bots[1].elo);
  });
});

describe.each([
  ["a stand-in", round(3), {}, 0],
  ["a resignation", alpacaEmblem, { players: 3, order: [0, 1, 2] }, 1],
])("the record of %s", (_, game, setup, step) => {
  async function recorded() {
    const recorder = recordMatch(startMatch(game, { seed: "1", setup }), scratchFile());
    recorder.close(await playMatch(recorder.match, [broken, randomBot, randomBot], { maxSteps: 6 }));
    return recorder;
  }

  test("says who left, when and why, and verifies", async () => {
    const { file, match } = await recorded();
    expect(readRecord(file).departures).toMatchObject([
      { player: 0, step, cause: "fault", reason: "It threw Error: oops" },
    ]);
    expect(verify(openTimeline(game, file))).toMatchObject({ ok: true });
    expect(readRecord({ file, content: formatRecord(match) }).departures).toEqual(match.departures);
  });

  test("keeps that when it is resumed, and drops it in a fork", async () => {
    const { file, match } = await recorded();
    expect(resumeMatch(game, JSON.parse(JSON.stringify(match.history))).departures).toEqual(match.departures);
    const [fork, resumed] = [
      forkRecord(openTimeline(game, file), scratchFile()),
      resumeRecord(openTimeline(game, file)),
    ];
    for (const recorder of [fork, resumed]) recorder.close();
    expect([fork.match.departures, readRecord(fork.file).departures]).toEqual([[], []]);
    expect([resumed.match.departures, readRecord(file).departures]).toEqual([match.departures, match.departures]);
  });
});

test.each([[[[0], [0, 1]]], [[[0]]], [[0, 1]], [[[0, 1], []]]])("teams of %j are refused", (teams) => {
  expect(() => startMatch(round(2, { teams: () => teams }))).toThrow("hold each of the 2 seats once");
});

test("resign must be an anytime command", () => {
  expect(() => round(2, { resign: { type: "quit" } })).toThrow('needs "quit" to be an anytime command');
});
