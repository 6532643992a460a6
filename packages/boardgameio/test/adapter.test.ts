import { createRandom, startMatch, z } from "turnlog";
import { checkGame } from "turnlog/check";
import { describe, expect, test, vi } from "vitest";
import { outcomeOf } from "../src/outcome.ts";
import { AUCTION, NIM, projectWith, RAID, VERSIONS } from "./games.ts";

const check = (game) => checkGame(game, { seed: "1", runs: 8, shrinkTimeMs: 300 });
const failureOf = (game) =>
  check(game).then(
    () => expect.fail("It passed."),
    (error) => error.failure ?? Promise.reject(error),
  );
const take = (count) => ({ type: "take", args: [count] });
const listing = (...counts) => ({ enumerate: () => counts.map((count) => ({ move: "take", args: [count] })) });

describe.each(Object.keys(VERSIONS))("on boardgame.io %s", (version) => {
  const { adapt, load, rule, setup, nim, auction, raid } = projectWith(version);
  const withMoves = (moves) => ({ ...nim(), moves: { ...nim().moves, ...moves } });

  test("every step leaves the state that boardgame.io's own reducer does, with keys in the same order", () => {
    const { InitializeGame, CreateGameReducer } = load("boardgame.io/internal");
    const [reduce, random] = [CreateGameReducer({ game: raid() }), createRandom("1")];
    for (let round = 0; round < 5; round++) {
      const match = startMatch(adapt(raid(), RAID));
      let state = InitializeGame({ game: raid(), numPlayers: 3 });
      while (!match.outcome) {
        const player = random.pick(match.active);
        const command = random.pick(match.legal(player));
        match.play(player, command);
        const type = command.type === "endTurn" ? "GAME_EVENT" : "MAKE_MOVE";
        state = reduce(state, { type, payload: { ...command, playerID: String(player) } });
        expect(JSON.stringify(match.state)).toBe(JSON.stringify({ G: state.G, ctx: state.ctx }));
      }
    }
  });

  test.each([
    ["nim", nim, NIM],
    ["an auction with sealed bids", auction, AUCTION],
    ["a game of phases and stages", raid, RAID],
  ])("%s breaks no law", async (_, game, options) => {
    expect(await check(adapt(game(), options))).toMatchObject({ ok: true, warnings: [], coverage: { cut: 0 } });
  });

  test("a schema's arguments are legal unless the move is invalid, and nothing is printed", () => {
    const print = vi.spyOn(console, "error");
    const match = startMatch(adapt(nim(), { ...NIM, setupData: { stones: 2 } }));
    expect(match.legal(0)).toEqual([take(1), take(2)]);
    expect(match.play(0, take(3)).refusal.code).toBe("invalid-move");
    expect(match.play(0, take(0)).refusal.code).toBe("invalid-command");
    match.play(0, take(2));
    expect([match.outcome, print.mock.calls]).toEqual([{ winners: [0] }, []]);
    print.mockRestore();
  });

  test("a schema comes before legal, and legal before enumerate", () => {
    const game = { ...nim(), ai: listing(1) };
    const legal = listing(2).enumerate;
    const listed = [{}, { legal }, { ...NIM, legal }].map((options) => startMatch(adapt(game, options)).legal(0));
    expect(listed).toEqual([[take(1)], [take(2)], [take(1), take(2), take(3)]]);
  });

  test("a schema with too many values is sampled", async () => {
    const game = adapt(nim(), { moves: { take: z.tuple([z.int().min(1)]) } });
    expect(startMatch(game).legal(0)).toContainEqual(take(1));
    expect(await check(game)).toMatchObject({ ok: true });
  });

  describe("enumerate", () => {
    test("may list too much and too little, and no argument is guessed", async () => {
      const game = adapt({ ...nim(), ai: listing(1, 9) });
      expect(startMatch(game).legal(0)).toEqual([take(1)]);
      expect(startMatch(game).play(0, take(2)).ok).toBe(true);
      const invariants = { "stones are whole and few": ({ G }) => Number.isInteger(G.stones) && G.stones <= 7 };
      expect(await check({ ...game, invariants })).toMatchObject({ ok: true, warnings: [] });
    });

    test("may leave out the only way on, if that takes no arguments", () => {
      const game = withMoves({ concede: rule(({ events }) => events.endGame()), wave: rule(() => {}) });
      const match = startMatch(adapt({ ...game, turn: {}, ai: listing(9) }));
      expect(match.legal(0)).toEqual([{ type: "concede", args: [] }]);
    });

    test("may list an event, also one with a move's name", () => {
      const ai = { enumerate: () => [{ event: "endTurn" }, { type: "GAME_EVENT", payload: { type: "pass" } }] };
      const match = startMatch(adapt({ ...withMoves({ pass: rule(() => {}) }), turn: {}, ai }));
      expect(match.legal(0).map(({ type }) => type)).toEqual(["endTurn", "events.pass"]);
      match.play(0, { type: "endTurn" });
      expect(match.active).toEqual([1]);
    });

    test("that lists nothing where no move is possible shows a soft lock", async () => {
      expect(await failureOf(adapt({ ...nim(), endIf: undefined, ai: listing(1, 2, 3) }))).toMatchObject({
        law: "can-act",
      });
    });
  });

  test.each([
    ["fit its schema", NIM],
    ["are enumerated", { legal: listing(1, 2).enumerate }],
  ])("a move that throws on arguments that %s is a fault", async (_, options) => {
    const take = rule(({ G }, count) => {
      G.stones = count === 2 && G.stones === 4 ? G.pile.length : Math.max(0, G.stones - count);
    });
    expect(await failureOf(adapt(withMoves({ take }), options))).toMatchObject({ law: "no-throw" });
  });

  test("a move that never returns is a fault, and leaves the console as it was", async () => {
    const loud = console;
    const take = rule(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0));
    const checked = checkGame(adapt(withMoves({ take }), NIM), { runs: 1, stepTimeoutMs: 100, shrinkTimeMs: 1 });
    await expect(checked).rejects.toMatchObject({ failure: { law: "no-hang" } });
    expect(console === loud).toBe(true);
  });

  test("an event that boardgame.io forbids in a hook is a fault, and not a refusal", () => {
    const turn = { maxMoves: 1, onEnd: rule(({ events }) => events.endTurn()) };
    expect(() => startMatch(adapt({ ...nim(), turn }, NIM)).play(0, take(1))).toThrow("disallowed in `onEnd` hooks");
  });

  test("dice come from the match's seed, and asking about a move draws none", () => {
    const roll = rule(({ G, random }) => {
      G.rolls = [random.D6(), random.D20(2), random.Die(3), random.Number(), random.Shuffle([1, 2, 3])];
    });
    const game = adapt({ ...withMoves({ roll }), seed: "fixed" }, { moves: { take: false, roll: z.tuple([]) } });
    const match = startMatch(game, { seed: "1" });
    match.play(0, match.legal(0)[0]);
    const dice = createRandom("1");
    const rolls = [
      dice.int(1, 6),
      [dice.int(1, 20), dice.int(1, 20)],
      dice.int(1, 3),
      dice.float(),
      dice.shuffle([1, 2, 3]),
    ];
    expect(match.state.G.rolls).toEqual(rolls);
  });

  test("a plugin keeps its data, and its playerView hides it", () => {
    const { PluginPlayer } = load("boardgame.io/plugins");
    const plugin = PluginPlayer({ setup: () => ({ taken: 0 }), playerView: (all, id) => ({ [id]: all[id] }) });
    const game = withMoves({ take: rule(({ player }, taken) => void player.set({ taken })) });
    const match = startMatch(adapt({ ...game, plugins: [plugin] }, NIM));
    match.play(0, take(3));
    expect(match.state.plugins.player.players[0]).toEqual({ taken: 3 });
    expect(match.view(1).plugins.player.players).toEqual({ 1: { taken: 0 } });
  });

  describe("a leak fails", () => {
    test("through the arguments of a move that is not redacted", async () => {
      const failure = await failureOf(adapt(auction({ redact: false }), AUCTION));
      expect(failure).toMatchObject({ law: "secrecy", steps: 1, message: expect.stringContaining('the event "bid"') });
    });

    test.each([
      ["a redacted bid", ({ bids }) => ({ bids })],
      ["a figure that gives the bid away", ({ bids }) => ({ left: 10 - bids[0] - bids[1] })],
      ["a spectator everything", (G, playerID) => (playerID === null ? { prizes: G.prizes } : {})],
    ])("through a playerView that shows %s", async (_, show) => {
      const failure = await failureOf(adapt(auction({ show }), AUCTION));
      expect(failure).toMatchObject({ law: "secrecy", message: expect.stringContaining("through its view") });
    });

    test("unless it is to spectators, and there are none", async () => {
      const game = auction({ show: (G, playerID) => (playerID === null ? G : {}) });
      expect(await check(adapt(game, { ...AUCTION, spectators: false }))).toMatchObject({ ok: true });
    });
  });

  test("a setup is held to the game's own limits", () => {
    const validateSetupData = (data) => (data?.stones < 1 ? "too few stones" : undefined);
    const seats = setup(({ ctx }) => ({ seats: ctx.numPlayers }));
    const game = adapt({ ...nim(), setup: seats, minPlayers: 3, maxPlayers: 4, validateSetupData }, NIM);
    expect([startMatch(game).state.G, game.setups]).toEqual([{ seats: 3 }, [{ players: 3 }, { players: 4 }]]);
    expect(() => startMatch(game, { setup: { players: 5 } })).toThrow("Bad setup: players");
    expect(() => startMatch(game, { setup: { setupData: { stones: 0 } } })).toThrow("too few stones");
  });

  test.each([
    [{}, "{ moves: { take: z.tuple([/* its arguments */]) } }"],
    [{ moves: { tkae: z.tuple([]) } }, 'Did you mean "take"?'],
    [{ moves: { take: z.int() } }, "schema of a list of arguments"],
    [{ numPlayers: 2 }, 'has no option "numPlayers"'],
  ])("options that will not do say what to write (%#)", (options, advice) => {
    expect(() => adapt(nim(), options)).toThrow(advice);
  });
});

test.each([
  [{ winner: "1" }, { winners: [1] }],
  [{ winner: 0 }, { winners: [0] }],
  [{ winners: ["0", "2"] }, { winners: [0, 2] }],
  ["2", { winners: [2] }],
  [{ loser: "0" }, { winners: [1, 2] }],
  [{ draw: true }, { winners: [] }],
  [
    { winner: "1", scores: { 0: 1, 1: 5, 2: 0 } },
    { winners: [1], scores: [1, 5, 0] },
  ],
  [true, { winners: [] }],
])("the gameover %j is the outcome %j", (gameover, outcome) => {
  expect(outcomeOf(gameover, 3)).toEqual(outcome);
});
