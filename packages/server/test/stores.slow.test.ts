import { setTimeout as sleep } from "node:timers/promises";
import { POSTGRES, startPostgres } from "@turnlog/fixtures/postgres";
import { toy } from "@turnlog/fixtures/toy";
import fc from "fast-check";
import pg from "pg";
import { z } from "turnlog";
import { kuhnPoker } from "turnlog/games";
import { openTimeline, readRecord, verify } from "turnlog/record";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { Registry } from "../src/matches/registry.ts";
import { RequestContext } from "../src/matches/request-context.ts";
import { storageFailed } from "../src/rpc/errors.ts";
import { LocalStore } from "../src/storage/memory-store.ts";
import { PostgresStore } from "../src/storage/postgres-store.ts";
import { importFolder } from "../src/storage/transfer.ts";
import { Copies, WorkerStopped } from "../src/workers/workers.ts";
import { connect, emptyFolder, listener, ROLL, roll } from "./client.ts";

const BET = { type: "bet" };
const GO = { type: "go" };
const bid = (card) => ({ type: "bid", card });

/** Two seats take turns to go, which earns `worth` times the event's `count`. */
const coins = ({ worth = 1, count = 1, goal = 100, ...members } = {}) => {
  const base = toy({});
  return toy({
    schemas: { ...base.schemas, event: z.object({ type: z.literal("took"), count: z.int() }) },
    players: () => 2,
    start: () => ({ n: 0, gold: 0 }),
    active: ({ n }) => [n % 2],
    resolve: ({ emit }) => emit({ type: "took", count }),
    reduce(state, event) {
      state.n++;
      state.gold += worth * event.count;
    },
    outcome: ({ gold }) => (gold >= goal ? { winners: [0] } : undefined),
    ...members,
  });
};

let postgres;
beforeAll(async () => {
  if (POSTGRES || process.env.TURNLOG_SKIP_NOTHING) postgres = await startPostgres();
});
afterAll(() => postgres?.remove());
afterEach(() => vi.restoreAllMocks());

describe.for([
  ["a folder", () => ({ dir: emptyFolder() })],
  ["PostgreSQL", () => ({ database: postgres.newDatabase() })],
])("in %s", ([name, newPlace]) => {
  const it = test.skipIf(name === "PostgreSQL" && !POSTGRES);

  /** A match on a server that can be restarted. `ask` calls a method on it as the host. */
  async function stored(params, options = {}, place = newPlace()) {
    const table = connect({ ...place, ...options });
    const { match, tokens } = await table.bearer()("create", { game: options.games?.[0].name, seed: "1", ...params });
    const restart = async (next = options, downMs = 0) => {
      await table.server.close();
      await sleep(downMs);
      Object.assign(table, connect({ ...place, ...next }));
    };
    const ask = (method, more) => table.call(method, { match, ...more });
    const timeline = async (game) => openTimeline(game, { file: "sent", content: (await ask("record")).record });
    return Object.assign(table, { match, tokens, restart, ask, timeline });
  }

  it("a restart keeps the tokens, the dice and the revision", async () => {
    const [table, twin] = [await stored({ game: "pig" }), await stored({ game: "pig" }, {}, {})];
    const { match, tokens } = table;
    await roll(table.call, match, 5);
    await table.ask("undo");
    await table.restart();
    expect(await roll(table.bearer(tokens.host), match, 6)).toEqual({ ok: true, revision: 12, step: 10 });
    await roll(twin.call, twin.match, 10);
    expect(await table.ask("record")).toEqual(await twin.ask("record"));
    await table.ask("close");
    await table.restart();
    expect((await table.ask("view", { player: 0 })).error.code).toBe(-32001);
  });

  it("four sealed bids with one requestId are all accepted, and none twice, even after a restart", async () => {
    const table = await stored({ game: "goofspiel", setup: { players: 4 } });
    const bids = () =>
      Promise.all([0, 1, 2, 3].map((player) => table.ask("play", { player, command: bid(1), requestId: "a" })));
    const first = await bids();
    expect(first).toEqual([1, 2, 3, 4].map((step) => ({ ok: true, revision: step, step })));
    await table.restart();
    expect(await bids()).toEqual(first);
    expect((await table.ask("view", { player: 0 })).step).toBe(4);
  });

  it("a refusal is given again too, though the command could now be played", async () => {
    const table = await stored({ game: "kuhn-poker" });
    const early = () => table.ask("play", { player: 1, command: BET, requestId: "\0" });
    const refused = await early();
    expect(refused.refusal.code).toBe("not-your-turn");
    await table.ask("play", { player: 0, command: BET });
    await table.restart();
    expect(await early()).toEqual(refused);
  });

  it("returnView gives what view would, and a retry gives that of the first time", async () => {
    const { ask } = await stored({ game: "goofspiel" });
    const play = () => ask("play", { player: 0, command: bid(2), requestId: "a", returnView: true });
    const first = await play();
    expect(first).toEqual({ ok: true, ...(await ask("view", { player: 0 })) });
    await ask("play", { player: 1, command: bid(3) });
    expect(await play()).toEqual(first);
    for (const _ of [1, 2]) await ask("undo");
    expect(await play()).toEqual({ ok: true, revision: 1, step: 1 });
    expect((await ask("view", { player: 0 })).step).toBe(0);
  });

  it("from any revision, through undos and restarts, `from` is exactly the last step that still stands", async () => {
    const place = newPlace();
    const actions = fc.array(fc.constantFrom("roll", "roll", "undo", "undo", "restart"), { minLength: 20 });
    const property = fc.asyncProperty(actions, async (script) => {
      const table = await stored({ game: "pig" }, {}, place);
      // For each revision, the revisions that made its steps.
      const stepsAt = [[]];
      for (const action of script) {
        const steps = stepsAt.at(-1);
        if (action === "restart") await table.restart();
        else if (action === "roll") stepsAt.push([...steps, (await roll(table.call, table.match)).revision]);
        else if ((await table.ask("undo")).ok) stepsAt.push(steps.slice(0, -1));
      }
      for (const [sinceRevision, steps] of stepsAt.entries()) {
        const from = steps.filter((made) => stepsAt.at(-1).includes(made)).length;
        const { events } = await table.ask("events", { player: 0, since: from });
        const { call, heard, hangUp } = listener(table);
        await call("subscribe", { match: table.match, player: 0, sinceRevision });
        const sent = await table.ask("events", { player: 0, sinceRevision });
        hangUp();
        expect([sent, heard[0]]).toMatchObject(Array(2).fill({ from, events }));
      }
      expect((await table.ask("events", { player: 0, sinceRevision: stepsAt.length })).error.code).toBe(-32602);
      await table.server.close();
    });
    await fc.assert(property, { seed: 18, numRuns: 3 });
  });

  it("bots in every seat go on after a restart, and their match verifies", async () => {
    const bots = ["random", "mcts:iterations=20"];
    const table = await stored({ game: "kuhn-poker", bots }, { bots });
    await table.restart();
    expect(await table.ask("wait", { player: "public" })).toMatchObject({ timedOut: false });
    const timeline = await table.timeline(kuhnPoker);
    expect([verify(timeline).ok, timeline.record.header.names, timeline.record.ending.end]).toEqual([
      true,
      bots,
      "finished",
    ]);
  });

  it("a seat that runs out of time forfeits, for good", async () => {
    const table = await stored({ game: "kuhn-poker", timeLimit: { turnMs: 20 } });
    await table.ask("view", { player: 1 });
    await sleep(60);
    expect((await table.ask("play", { player: 0, command: BET })).ok).toBe(true);
    const ended = { revision: 2, step: 1, active: [], legal: [], outcome: { winners: [0] }, forfeited: 1 };
    expect(await table.ask("wait", { player: "public" })).toMatchObject(ended);
    await table.restart();
    expect(await table.ask("view", { player: 1 })).toMatchObject(ended);
    const refusals = [await table.ask("play", { player: 1, command: BET }), await table.ask("undo")];
    expect(refusals).toMatchObject(Array(2).fill({ refusal: { code: "game-over" } }));
    const { ending } = readRecord({ file: "sent", content: (await table.ask("record")).record });
    expect(ending).toMatchObject({ end: "forfeit", player: 1, cause: "timeout" });
  });

  it("clocks of weeks go on through another seat's step and a restart, and an overrun comes out of the bank", async () => {
    const bankMs = 21 * 24 * 3_600_000;
    const table = await stored({ game: "goofspiel", setup: { players: 3 }, timeLimit: { turnMs: 1, bankMs } });
    const update = async () => {
      const { call, heard } = listener(table);
      await call("subscribe", { match: table.match, player: "public" });
      await table.ask("view", { player: "public" });
      return heard[0];
    };
    for (const player of [0, 1, 2]) await table.ask("view", { player });
    expect((await update()).timeLeftMs).toEqual([null, null, null]);
    await table.ask("play", { player: 0, command: bid(1) });
    await sleep(30);
    await table.ask("play", { player: 1, command: bid(1) });
    const before = await update();
    expect(before.timeLeftMs).toEqual([null, null, expect.toSatisfy((left) => left < bankMs - 20)]);
    expect(before.bankMs).toEqual([bankMs, expect.toSatisfy((left) => left < bankMs - 20), bankMs]);
    await table.restart();
    expect((await update()).timeLeftMs[2]).toBeLessThan(bankMs - 20);
  });

  it("the time for which the rules hold up a match comes out of no bank, also after a restart", async () => {
    const bankMs = 1e6;
    const table = await stored({ game: "goofspiel", timeLimit: { turnMs: 1, bankMs } });
    for (const player of [0, 1]) await table.ask("view", { player });
    let now = 1e5;
    for (const { prototype } of [LocalStore, PostgresStore]) vi.spyOn(prototype, "now").mockImplementation(() => now);
    await table.ask("play", { player: 0, command: bid(1) });
    vi.spyOn(Copies.prototype, "ask").mockImplementationOnce(async () => {
      now += 5000;
      throw new WorkerStopped("hung");
    });
    expect((await table.ask("play", { player: 1, command: bid(1) })).error.code).toBe(-32004);
    await table.restart();
    now += 101;
    await table.ask("play", { player: 1, command: bid(1) });
    const { call, heard } = listener(table);
    await call("subscribe", { match: table.match, player: 1 });
    await table.ask("view", { player: 1 });
    expect(heard[0].bankMs).toEqual([bankMs, bankMs - 100]);
  });

  it("list gives the matches of some tokens, or all to the operator, and no secret", async () => {
    const { call, bearer, match, tokens } = await stored({ game: "kuhn-poker" }, { operatorToken: "the operator's" });
    const other = await bearer()("create", { game: "kuhn-poker", seed: "seed-2" });
    const idsOf = ({ matches }) => matches.map(({ match }) => match);
    expect(idsOf(await bearer()("list", { tokens: [tokens.spectator, "", "none"] }))).toEqual([match]);
    for (const token of [undefined, "", tokens.host]) expect((await bearer(token)("list")).error.code).toBe(-32002);
    const all = await bearer()("list", { token: "the operator's" });
    expect([all, idsOf(all)]).toEqual([await call("list"), [match, other.match]]);
    expect(JSON.stringify(all)).not.toMatch(/seed-|[0-9a-f]{48}|cards/);
    expect((await bearer("the operator's")("view", { match, player: 0 })).error.code).toBe(-32002);
    expect(await bearer("the operator's")("close", { match: other.match })).toEqual({ ok: true });
    expect((await call("view", { match: "\0", player: 0 })).error.code).toBe(-32001);
  });

  it("a match that has not changed expires, unless a clock is running", async () => {
    const { call } = connect({ ...newPlace(), expireMs: 400 });
    const timed = await call("create", { game: "kuhn-poker", timeLimit: { turnMs: 1e6 } });
    await call("view", { match: timed.match, player: 1 });
    await call("play", { match: timed.match, player: 0, command: BET });
    const { match } = await call("create", { game: "kuhn-poker" });
    expect((await call("wait", { match, player: "public" })).error).toEqual({
      code: -32001,
      message: "The match has expired.",
    });
    expect((await call("list")).matches).toMatchObject([{ match: timed.match }]);
  });

  it("finished matches take no room, and one address has only its share", async () => {
    const { call, callAs } = connect({ ...newPlace(), maxMatches: 3, maxMatchesPerAddress: 2 });
    const create = async (address) => (await callAs({ address })("create", { game: "kuhn-poker" })).error?.message;
    const { match } = await callAs({ address: "a" })("create", { game: "kuhn-poker" });
    expect([await create("a"), await create("a"), await create("b"), await create("c")]).toEqual([
      undefined,
      expect.stringContaining("Your address is at its limit of 2"),
      undefined,
      expect.stringContaining("The server is at its limit of 3"),
    ]);
    await call("resign", { match, player: 0 });
    expect(await create("a")).toBeUndefined();
  });

  it.for([
    ["reduce", { worth: 10 }, 13],
    ["resolve", { count: 5 }, 8],
    ["rulesVersion", { rulesVersion: 2, upgrade: { state: (old) => ({ ...old, gold: old.gold * 2 }) } }, 7],
  ])("after a change to %s a match goes on from the state that it had, and verifies", async ([, change, gold]) => {
    const table = await stored({}, { games: [coins()] });
    const go = async (player) => (await table.ask("play", { player, command: GO, returnView: true })).view.gold;
    for (const player of [0, 1, 0]) await go(player);
    const game = coins(change);
    await table.restart({ games: [game] });
    expect(await go(1)).toBe(gold);
    await table.restart({ games: [game] });
    const timeline = await table.timeline(game);
    expect([verify(timeline).differences, timeline.record.bases.slice(1)]).toMatchObject([
      [],
      [{ step: 3, newRules: true }],
    ]);
    const fork = await table.ask("fork", { at: 2 });
    for (const _ of [1, 2]) await table.ask("undo");
    for (const match of [table.match, fork.match]) {
      expect((await table.call("view", { match, player: 0 })).view).toEqual({ n: 2, gold: change.upgrade ? 4 : 2 });
      const content = (await table.call("record", { match })).record;
      expect(verify(openTimeline(game, { file: "sent", content })).differences).toEqual([]);
    }
    expect(table.logged).toEqual([]);
  });

  it("new rules leave a finished match as it ended, and mark none that they play alike", async () => {
    const table = await stored({}, { games: [coins({ goal: 2 })] });
    const other = await table.call("create", { game: coins().name });
    for (const player of [0, 1]) await table.ask("play", { player, command: GO });
    const look = () =>
      Promise.all([
        table.ask("view", { player: 0 }),
        table.ask("record"),
        table.call("record", { match: other.match }),
      ]);
    const before = await look();
    await table.restart({ games: [coins({ worth: 10 })] });
    expect(await look()).toEqual(before);
    expect((await table.ask("play", { player: 0, command: GO })).refusal.code).toBe("game-over");
  });

  it("a match whose game is not served waits for a server that has it, and does not expire", async () => {
    const table = await stored({ game: "pig" });
    await table.restart({ games: [kuhnPoker], expireMs: 10 });
    await table.server.ready;
    await sleep(100);
    expect(table.logged).toEqual([expect.stringContaining(`${table.match} cannot go on`)]);
    expect((await table.ask("play", { player: 0, command: ROLL })).error.code).toBe(-32005);
    await table.restart();
    expect((await roll(table.call, table.match)).ok).toBe(true);
  });
});

describe.skipIf(!POSTGRES)("two servers on one database", () => {
  async function pair(params) {
    const database = postgres.newDatabase();
    const [left, right] = [connect({ database }), connect({ database })];
    const { match } = await left.call("create", params);
    return { left, right, match };
  }
  const soon = (look) => expect.poll(look, { timeout: 60_000 });

  test("each hears of the other's steps and seats, and a retry on the other plays nothing", async () => {
    const { left, right, match } = await pair({ game: "goofspiel" });
    const seats = [listener(left), listener(right)];
    for (const [player, seat] of seats.entries()) await seat.call("subscribe", { match, player });
    const play = ({ call }) => call("play", { match, player: 0, command: bid(1), requestId: "a" });
    expect(await Promise.all([left, right].map(play))).toEqual(Array(2).fill({ ok: true, revision: 1, step: 1 }));
    for (const { heard } of seats) await soon(() => heard.at(-1)).toMatchObject({ step: 1, connected: [0, 1] });
    await left.server.close();
    await soon(() => seats[1].heard.at(-1).connected).toEqual([1]);
  });

  test.for(["has", "has lost"])(
    "a step by a server with other rules is marked, and the record verifies, if the worker %s its copy",
    async (copy) => {
      const database = postgres.newDatabase();
      const game = coins({ count: 5 });
      const [older, newer] = [coins(), game].map((rules) => connect({ database, games: [rules] }));
      const { match } = await newer.call("create", { game: game.name });
      if (copy === "has") await newer.call("view", { match, player: 0 });
      await older.call("play", { match, player: 0, command: GO });
      await newer.call("play", { match, player: 1, command: GO });
      const timeline = openTimeline(game, { file: "sent", content: (await newer.call("record", { match })).record });
      expect([verify(timeline).differences, timeline.stateAt(2)]).toEqual([[], { n: 2, gold: 6 }]);
    },
  );

  test("a subscriber and a wait on the other server get the last step before they hear of the close", async () => {
    const { left, right, match } = await pair({ game: "pig" });
    const { call, heard } = listener(right);
    await call("subscribe", { match, player: "public" });
    const waiting = call("wait", { match, player: "public", afterRevision: 0 });
    await call("view", { match, player: "public" });
    const notified = vi.spyOn(Registry.prototype, "refresh").mockImplementation(() => {});
    await roll(left.call, match);
    await left.call("close", { match });
    notified.mockRestore();
    expect((await call("view", { match, player: 0 })).error.code).toBe(-32001);
    expect([await waiting, ...heard]).toMatchObject([{ step: 1 }, { step: 0 }, { step: 1 }, { method: "ended" }]);
  });

  test("an import that fails in the middle of a match leaves none of it, and can be run again", async () => {
    const [dir, database] = [emptyFolder(), postgres.newDatabase()];
    const [source, target] = [connect({ dir }), connect({ database })];
    const { match } = await source.call("create", { game: "pig" });
    await roll(source.call, match, 4);
    const record = await source.call("record", { match });
    await Promise.all([source.server.close(), target.server.ready]);
    const admin = new pg.Pool({ connectionString: database });
    await admin.query("alter table turnlog_commits add constraint cut check (version < 3)");
    await expect(importFolder(database, dir, expect.unreachable)).rejects.toThrow("The database failed");
    expect((await target.call("list")).matches).toEqual([]);
    await admin.query("alter table turnlog_commits drop constraint cut");
    await admin.end();
    expect(await importFolder(database, dir, expect.unreachable)).toEqual({ copied: 1, skipped: 0 });
    expect(await importFolder(database, dir, expect.unreachable)).toEqual({ copied: 0, skipped: 1 });
    expect(await target.call("record", { match })).toEqual(record);
  });

  test("a subscriber hears of a step that was made while it subscribed", async () => {
    const { left, right, match } = await pair({ game: "pig" });
    const { asViewer } = RequestContext.prototype;
    vi.spyOn(RequestContext.prototype, "asViewer").mockImplementationOnce(async function (...args) {
      const entered = await asViewer.apply(this, args);
      const notified = vi.spyOn(Registry.prototype, "refresh");
      await roll(left.call, match);
      await soon(() => notified).toHaveBeenCalledWith(match);
      return entered;
    });
    const { call, heard } = listener(right);
    expect(await call("subscribe", { match, player: "public" })).toMatchObject({ step: 0 });
    await soon(() => heard.at(-1)?.step).toBe(1);
  });

  test("a play that was kept though its answer was lost is announced", async () => {
    const { left, match } = await pair({ game: "pig" });
    const { call, heard } = listener(left);
    await call("subscribe", { match, player: "public" });
    const { append } = PostgresStore.prototype;
    vi.spyOn(PostgresStore.prototype, "append").mockImplementationOnce(async function (...args) {
      await append.apply(this, args);
      throw storageFailed(new Error("The connection broke."));
    });
    expect((await roll(left.call, match)).error.code).toBe(-32005);
    await soon(() => heard.at(-1).step).toBe(1);
  });

  test("a timeout happens once, though the server that set it is gone", async () => {
    const { left, right, match } = await pair({ game: "kuhn-poker", timeLimit: { turnMs: 300 } });
    await left.call("view", { match, player: 1 });
    await left.call("play", { match, player: 0, command: BET });
    await left.server.close();
    await soon(async () => (await right.call("list")).matches).toMatchObject([
      { revision: 2, outcome: { winners: [0] } },
    ]);
  });

  test("while the database is down nothing is acknowledged, and then subscribers catch up", async () => {
    const { left, right, match } = await pair({ game: "pig" });
    const { call, heard } = listener(right);
    await call("subscribe", { match, player: "public" });
    postgres.stop();
    const play = () => left.call("play", { match, player: 0, command: ROLL, requestId: "a" });
    const failed = [
      await play(),
      await right.call("view", { match, player: 0 }),
      await left.call("create", { game: "pig" }),
    ];
    await soon(() => right.server.isHealthy()).toBe(false);
    postgres.start();
    expect(failed).toMatchObject(Array(3).fill({ error: { code: -32005 } }));
    await soon(play).toEqual({ ok: true, revision: 1, step: 1 });
    await soon(() => heard.at(-1).step).toBe(1);
  });
});
