import { randomBot, runArena } from "turnlog/bots";
import { goofspiel } from "turnlog/games";
import { describe, expect, test } from "vitest";
import { project } from "./support/turnlog.ts";

const words = (text) => text.split(" ");
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const LEAD = ["--measure", "lead=state.scores[0] - state.scores[1]"];

// Each seat takes one card, and the stronger card wins. A dragon leaves ashes, which no other match has.
const DUEL = `import { defineGame, z } from "turnlog";
  const Take = z.object({ type: z.literal("take"), card: z.string() });
  const Power = z.object({ mouse: z.int(), cat: z.int(), dragon: z.int() });
  export default defineGame({
    name: "duel", rulesVersion: 1,
    schemas: { setup: z.object({ power: Power.default({ mouse: 1, cat: 2, dragon: 9 }), title: z.string().default("") }), command: Take, event: Take },
    players: () => 2, start: ({ power }) => ({ power, cards: [] }), active: ({ cards }) => [cards.length],
    legal: ({ power }) => Object.keys(power).map((card) => ({ type: "take", card })), refuse: () => undefined,
    resolve: ({ emit }, command) => emit(command),
    reduce(state, { card }) { state.cards.push(card); if (card === "dragon") state.ashes = 1; },
    outcome: ({ cards, power }) => cards.length < 2 ? undefined : { winners: [0, 1].filter((seat) => power[cards[seat]] > power[cards[1 - seat]]) },
  });`;

test("each setup's figures are those of the arena's matches, on any number of threads", async () => {
  const { json, read } = project();
  const stats = [...words("stats goofspiel --bots random --games 40 --seed 1 --vary cards=3,5"), ...LEAD];
  const { groups } = await json(...stats, "--csv", "rows.csv");
  expect((await json(...stats, "--workers", "2")).groups).toEqual(groups);
  const leads = [];
  const onMatch = ({ state }) => leads.push(state.scores[0] - state.scores[1]);
  const arena = await runArena(goofspiel, { bots: { randomBot }, games: 40, seed: "1", setup: { cards: 5 }, onMatch });
  const margin = 2.0227 * Math.sqrt(mean(leads.map((lead) => (lead - mean(leads)) ** 2)) / 39);
  expect(groups).toMatchObject([
    { setup: { cards: 3 }, games: 40, steps: { mean: 6 } },
    { setup: { cards: 5 }, games: 40, winsBySeat: arena.winsBySeat, draws: arena.draws },
  ]);
  expect(groups[1].measures.lead).toMatchObject({
    mean: mean(leads),
    interval: [expect.closeTo(mean(leads) - margin, 3), expect.closeTo(mean(leads) + margin, 3)],
    min: Math.min(...leads),
  });
  const [header, ...rows] = read("rows.csv").trim().split("\n");
  expect(header).toBe("game,match,seed,setup.cards,seat0,seat1,end,steps,winners,score0,score1,lead");
  expect(rows.slice(40).map((row) => Number(row.split(",").at(-1)))).toEqual(leads);
});

test("the card that is too strong comes first, until the setup weakens it", async () => {
  const { json, turnlog } = project({ "duel.ts": DUEL });
  const { groups } = await json(...words("stats duel.ts --games 300 --seed 1 --vary power.dragon=9,0"));
  const [strong, weak] = groups.map(({ commands }) => commands[0]);
  expect([strong.value, weak.value, groups[1].setup.power]).toEqual(["dragon", "cat", { mouse: 1, cat: 2, dragon: 0 }]);
  expect(strong.winRate.interval[0]).toBeLessThan(2 / 3);
  expect(strong.winRate.interval[1]).toBeGreaterThan(2 / 3);
  const { stdout } = await turnlog(...words("stats duel.ts --seed 1 --measure ashes=has(state.ashes)"));
  expect(stdout).toMatch(/take card=dragon .*├─*●─*┤/);
  expect(stdout).toMatch(/\n +1 +\d+ +█+/);
});

test("the report leads with what goes with winning", async () => {
  const { stdout } = await project({ "duel.ts": DUEL }).turnlog(...words("stats duel.ts --seed 1"));
  expect(stdout).toMatch(/^duel: .*\n\nGoes with winning .*\n +take card=dragon /);
});

test("a measure adds up events, grouped by a field of theirs or of the state that they met", async () => {
  const { turnlog, write, read } = project({ "duel.ts": DUEL });
  for (const cards of ["cat mouse", "cat dragon", "dragon dragon"]) {
    write(
      "cards.jsonl",
      words(cards)
        .map((card) => JSON.stringify({ type: "take", card }))
        .join("\n"),
    );
    await turnlog(...words("run duel.ts --commands cards.jsonl -o"), `kept/${cards}.jsonl`);
  }
  const stats = [
    ...words("stats kept --game duel.ts"),
    ...["--measure", "power=state.power[event.card] by event.card"],
    ...["--measure", 'dragons=event.card == "dragon" by size(before.cards) == 0 ? "first by far" : "second"'],
  ];
  const { power, dragons } = JSON.parse((await turnlog(...stats, "--json")).stdout).groups[0].measures;
  const totals = ({ by }) => by.map(({ group, mean, count }) => `${group} ${Math.round(mean * count)}`);
  expect([power.max, totals(power)]).toEqual([18, ["dragon 27", "cat 4", "mouse 1"]]);
  expect(totals(dragons)).toEqual(["second 2", "first by far 1"]);
  expect((await turnlog(...stats, "--csv", "rows.csv")).stdout).toMatch(/\npower .*\n +dragon +3 +0 +9 +18 /);
  expect(read("rows.csv")).toMatch(/,power,power.cat,power.dragon,power.mouse,.*\n.*,11,2,9,0,/);
});

test("users' text stays text in the terminal and in the CSV", async () => {
  const { turnlog, read } = project({ "duel.ts": DUEL });
  const { stdout } = await turnlog(...words("stats duel.ts --games 1 --csv rows.csv --vary"), "title==1+1,\u001b[2J");
  expect(stdout).toContain("title=\\u001b[2J");
  expect(read("rows.csv")).toContain(",'=1+1,");
});

describe("a folder of records", () => {
  const withRecords = async () => {
    const place = project({ "duel.ts": DUEL, "package.json": '{"turnlog":{"games":["./duel.ts"]}}' });
    await place.json(...words("arena duel --games 20 --seed 1 --records kept"));
    return place;
  };

  test("has the statistics of its matches, and a bad file costs only itself", async () => {
    const { json, turnlog, write } = await withRecords();
    const measure = words("--measure ashes=state.ashes");
    const { groups } = await json(...words("stats duel --games 20 --seed 1"), ...measure);
    expect(groups[0].measures.ashes.count).toBeLessThan(20);
    write("kept/broken.jsonl", "{");
    const { status, stdout, stderr } = await turnlog("stats", "kept", "--json", ...measure);
    expect([status, JSON.parse(stdout).groups]).toEqual([2, groups]);
    expect(stderr).toMatch(/broken\.jsonl.*ashes has no value in \d+ of 20 matches/s);
  });

  test("is searched by find, where a field need not be in every record, or every game", async () => {
    const { json, turnlog, read } = await withRecords();
    const { records } = await json("find", "kept", "state.ashes == 1");
    const hits = records.filter(({ steps }) => steps.length > 0);
    expect(hits).toEqual(records.filter(({ file }) => read(file).includes('"card":"dragon"')));
    expect([records.length, hits.length > 0, hits.length < 20]).toEqual([20, true, true]);
    expect(await turnlog("find", "kept", "state.ash == 1")).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining('"ashes"'),
    });
    await json(...words("run tic-tac-toe -o kept/other.jsonl"));
    expect(await turnlog("find", "kept", "state.ashes == 1")).toEqual({
      status: 2,
      stdout: expect.stringContaining(`in ${hits.length} of 20 records`),
      stderr: expect.stringContaining("The records of tic-tac-toe"),
    });
  });
});

test.each([
  ["goofspiel --games 2 --measure lead=state.scorse[0]", 'Did you mean "scores"?'],
  ["goofspiel --games 2 --measure lead=state.scores", "--measure lead: "],
  ["goofspiel --measure state.prize==1", "a name and an expression"],
  ['goofspiel --measure bids=event.type=="bod"', 'has no event "bod"'],
  ["goofspiel --games 2 --measure bids=event.crad", 'Did you mean "card"?'],
  ["goofspiel --measure seat=player", "need an event"],
  ["goofspiel --vary cadrs=3,4", 'Did you mean "cards"?'],
  ["goofspiel --vary cards", "as in players=2,3,4"],
  ["match.jsonl --games 5", "--games is for playing one game"],
])("stats %s is refused", async (flags, message) => {
  const result = await project().turnlog("stats", ...words(flags));
  expect(result).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("a match whose closing line is missing has the outcome of its last state", async () => {
  const { json, read, write } = project();
  await json(...words("run connect-four --seed 1 -o whole.jsonl"));
  write("cut.jsonl", read("whole.jsonl").replace(/.*\n$/, ""));
  const { groups } = await json("stats", "cut.jsonl");
  expect(groups).toEqual((await json("stats", "whole.jsonl")).groups);
  expect(groups[0]).toMatchObject({ unfinished: 0, draws: 0 });
});

test("a seat that left has lost, fresh or from a record, and the report says so", async () => {
  const { json } = project({ "broken.js": "export default () => () => null.x;" });
  const match = words('goofspiel --setup {"players":3,"cards":3} --bots broken.js,random,random --seed 1');
  await json("run", ...match, "-o", "left.jsonl");
  const recorded = await json("stats", "left.jsonl");
  expect(recorded.groups).toMatchObject([
    { faults: 1, forfeits: 0, winsBySeat: [0, expect.any(Number), expect.any(Number)] },
  ]);
  expect(recorded.warnings).toEqual([expect.stringContaining("In 1 of 1 match a bot failed")]);
  expect((await json("stats", ...match, "--games", "3")).groups[0].faults).toBe(3);
});

test.each(["1.jsonl", "1.rec"])("--csv does not replace the record %s, even with --force", async (file) => {
  const { json, turnlog, read } = project();
  for (const name of [file, "2.jsonl"]) await json("run", "tic-tac-toe", "-o", name);
  const record = read(file);
  const result = await turnlog("stats", "--force", "--csv", file, "2.jsonl");
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("names a record") });
  expect(read(file)).toBe(record);
});

test("a name's control characters are text in the CSV on standard output", async () => {
  const { json, turnlog } = project();
  await json("run", "tic-tac-toe", "--names", "\u001b]0;title\u0007Ana,Bo", "-o", "a.jsonl");
  expect((await turnlog("stats", "a.jsonl", "--csv")).stdout).toContain(",\\u001b]0;title\\u0007Ana,Bo,");
});
