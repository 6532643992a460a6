import { race } from "@turnlog/fixtures/sound-games";
import { z } from "turnlog";
import { checkGame } from "turnlog/check";
import { goofspiel, harbour, kuhnPoker, ticTacToe } from "turnlog/games";
import { describe, expect, test } from "vitest";

const check = (game, options) => checkGame(game, { seed: "1", runs: 60, ...options });
const failureOf = (game, options) =>
  check(game, { bail: true, ...options }).then(
    () => expect.fail("It passed."),
    (error) => error.failure,
  );
const pathsOf = ({ secrets }) => secrets.map(({ path }) => path);

const CARDS = [1, 2, 3];
/** The seats draw a card in turn, face down, but the event tells it. */
const highCard = (members) =>
  race({
    command: z.strictObject({ type: z.literal("draw") }),
    start: () => ({ cards: [] }),
    view: ({ cards }, viewer) => ({
      cards: cards.map((card, at) => (viewer === at % 2 || viewer === "all" ? card : null)),
    }),
    active: ({ cards }) => [cards.length % 2],
    legal: () => [{ type: "draw" }],
    resolve: ({ state, player, random, emit }) =>
      emit({ type: "drew", player, card: random.pick(CARDS.filter((card) => !state.cards.includes(card))) }),
    reduce: ({ cards }, { card }) => void cards.push(card),
    outcome: ({ cards }) => (cards.length === 3 ? { winners: [cards[0] > cards[1] ? 0 : 1] } : undefined),
    ...members,
  });
const faceDown = { viewEvent: (event, viewer) => (viewer === event.player ? event : { ...event, card: undefined }) };
const anyCard = { imagine: ({ cards }, _, random) => ({ cards: cards.map((card) => card ?? random.pick(CARDS)) }) };

/** A race with a secret number from 0 to 3, which no view shows. */
const withSecret = (members) =>
  race({
    start: (_, random) => ({ total: 0, turn: 0, log: [], quitter: null, secret: random.int(0, 3) }),
    view: ({ secret, log, ...open }) => open,
    imagine: (view, _, random) => ({ ...view, log: [], secret: random.int(0, 3) }),
    ...members,
  });

describe("a leak", () => {
  test("fails the check with its story, even without imagine or reveals", async () => {
    const { report } = await check(highCard()).catch((error) => error);
    expect(report).toMatchObject({
      ok: false,
      secrecy: { checked: "partly" },
      failures: [{ law: "secrecy", steps: 1 }],
    });
    expect(report.failure.message).toMatch(/leaks to seat 1 through the event "drew".* cards\[0\] is \d/s);
  });

  test("is none if reveals lists its event, or if viewEvent hides it", async () => {
    expect((await check(highCard({ reveals: ["drew"] }))).ok).toBe(true);
    expect((await check(highCard(faceDown))).warnings).toEqual([]);
  });

  test("of a dealt card is found without imagine, though no other deal gives a seat the same hand", async () => {
    const game = withSecret({
      imagine: undefined,
      start(_, random) {
        const deck = random.shuffle(Array.from({ length: 40 }, (_, card) => card));
        return { total: 0, turn: 0, quitter: null, hands: [deck.splice(0, 18), deck.splice(0, 18)], deck };
      },
      view: ({ hands, deck, ...open }, viewer) => ({ ...open, hand: hands[viewer] ?? [] }),
      viewEvent: (event, viewer) => (viewer === "public" ? { type: event.type } : event),
      resolve: ({ state, emit }, { amount }) =>
        emit({ type: "added", total: state.total + amount, top: state.deck[0] }),
      reduce: (state, { total }) => void Object.assign(state, { total, turn: 1 - state.turn }),
    });
    expect((await failureOf(game)).message).toMatch(/apart: deck\[0\] is \d+ and not \d+\.\n.*"added.top"/);
  });

  test("names the one hidden unit that causes it, and units that are keyed by id are one path", async () => {
    const deal = (random) => ({
      gold: Array.from({ length: 12 }, () => random.int(0, 3)),
      units: Object.fromEntries(
        Array.from({ length: 8 }, () => [`u${random.int(0, 9999)}`, { at: random.int(0, 30), hp: random.int(1, 3) }]),
      ),
    });
    const game = withSecret({
      start: (_, random) => ({ total: 0, turn: 0, quitter: null, ...deal(random) }),
      view: ({ gold, units, ...open }) => open,
      imagine: (view, _, random) => ({ ...view, ...deal(random) }),
      resolve: ({ state: { total, units }, emit }, { amount }) =>
        emit({ type: "added", total: total + amount, near: Number(Object.values(units).some(({ at }) => at === 0)) }),
      reduce: (state, { total }) => void Object.assign(state, { total, turn: 1 - state.turn }),
    });
    const { failure, report } = await check(game).catch((error) => error);
    expect(failure.message).toMatch(
      /apart: units\.u\d+ is ({"at":0,"hp":\d} and not absent|absent and not {"at":0,"hp":\d})\.\n/,
    );
    expect(pathsOf(report).filter((path) => !path.startsWith("units.*"))).toEqual(["gold"]);
    expect(pathsOf(report)).toContain("units.*");
  });

  test("is not a view that shows, at the end, a secret that an event's hidden field also told", async () => {
    const game = withSecret({
      view: ({ secret, log, ...open }) => ({ ...open, secret: open.total > 0 ? secret : null }),
      viewEvent: ({ type }) => ({ type }),
      imagine: (view, _, random) => ({ ...view, log: [], secret: view.secret ?? random.int(0, 3) }),
      resolve: ({ state, emit }, { amount }) =>
        emit({ type: "added", total: state.total + amount, eyes: state.secret }),
    });
    expect((await check(game)).warnings).toEqual([]);
  });

  test("is excused field by field, or as the bare fact of an event", async () => {
    const hurting = (reveals) =>
      withSecret({
        reveals,
        resolve({ state: { secret, total }, emit }, { amount }) {
          if (secret > 0) emit({ type: "hurt", amount: secret % 2, by: secret });
          emit({ type: "added", total: total + amount });
        },
        reduce: (state, { total }) => void (total && Object.assign(state, { total, turn: 1 - state.turn })),
      });
    const names = ["hurt.type", "hurt.amount", "hurt.by"];
    for (const name of names) {
      const { message } = await failureOf(hurting(names.filter((other) => other !== name)));
      expect(message).toMatch(`list "${name}" in reveals`);
    }
    expect((await check(hurting(names))).ok).toBe(true);
  });

  test("of a sealed command is found by sending another", async () => {
    const { message } = await failureOf({ ...goofspiel, viewEvent: undefined, imagine: undefined });
    expect(message).toMatch(/After {"type":"bid","card":\d+} instead/);
  });

  test.for([
    [
      "a refusal",
      { refuse: ({ secret }, { amount }) => (amount > 2 ? { code: "much", message: `Not ${secret}.` } : undefined) },
    ],
    ["who is to act", { active: ({ secret, turn }) => (secret > 1 ? [0, 1] : [turn]) }],
    ["its legal commands", { legal: ({ secret }) => [{ type: "add", amount: 1 + (secret % 2) }], unlisted: ["add"] }],
  ])("through %s is found without imagine", async ([source, members]) => {
    const command = z.strictObject({
      type: z.literal("add"),
      amount: z
        .int()
        .min(1)
        .max(members.refuse ? 4 : 2),
    });
    const failure = await failureOf(withSecret({ command, imagine: undefined, ...members }));
    expect(failure).toMatchObject({ law: "secrecy", steps: 0, message: expect.stringContaining(`through ${source}.`) });
  });

  test("in an event that one step in 500 has is found with default settings, and again by reproduce", async () => {
    const game = withSecret({
      resolve({ state, random, emit }, { amount }) {
        emit({ type: "added", total: state.total + amount });
        if (random.int(1, 500) === 1) emit({ type: "blurted", secret: state.secret });
      },
      reduce: (state, { total }) => void (total && Object.assign(state, { total, turn: 1 - state.turn })),
    });
    const { failure, report } = await checkGame(game, { seed: "1", bail: true }).catch((error) => error);
    expect(failure).toMatchObject({ law: "secrecy", message: expect.stringContaining('"blurted"') });
    expect(failure.steps).toBeLessThanOrEqual(3);
    expect(await failureOf(game, report.reproduce)).toMatchObject({ law: "secrecy" });
  });

  test("is not a roll that leaves no trace, nor an announcement of what the same step then shows", async () => {
    const game = withSecret({
      view: ({ secret, log, ...open }) => ({ ...open, secret: open.total > 0 ? secret : null }),
      imagine: (view, _, random) => ({ ...view, log: [], secret: view.secret ?? random.int(0, 3) }),
      resolve({ state, random, emit }, { amount }) {
        emit({ type: "announced", secret: state.secret });
        emit({ type: "rolled", face: random.int(1, 6) });
        emit({ type: "added", total: state.total + amount });
      },
      reduce: (state, { total }) => void (total && Object.assign(state, { total, turn: 1 - state.turn })),
    });
    expect((await check(game)).warnings).toEqual([]);
  });
});

describe("who can see what", () => {
  test("names the hidden parts and the known ones", async () => {
    const report = await check(kuhnPoker);
    expect(pathsOf(report)).toEqual(["cards[other]"]);
    expect(report.secrecy).toMatchObject({ checked: "yes", visible: expect.arrayContaining(["cards[own]", "stakes"]) });
  });

  test("shows that a deck's order is public", async () => {
    const open = {
      ...harbour,
      view(state, viewer) {
        const view = harbour.view(state, viewer);
        return { ...view, players: view.players.map((own, seat) => ({ ...own, deck: state.players[seat].deck })) };
      },
    };
    const report = await check(open, { runs: 2, maxSteps: 12 });
    expect(pathsOf(report).filter((path) => path.includes("deck"))).toEqual([]);
  });

  test("says when secrecy could not be checked, and nothing of a game without secrets", async () => {
    const report = await check({ ...kuhnPoker, view: (state) => state });
    expect(report).toMatchObject({ secrets: [], warnings: [expect.stringContaining("Secrecy could not be checked")] });
    expect((await check(ticTacToe, { runs: 1 })).secrecy).toBeUndefined();
  });
});

describe("an imagined state", () => {
  test("keeps the invariants", async () => {
    const invariants = { "no card is held twice": ({ cards }) => new Set(cards).size === cards.length };
    expect(await failureOf(highCard({ ...faceDown, ...anyCard, invariants }))).toMatchObject({
      law: "imagine",
      steps: 2,
      message: expect.stringContaining("no card is held twice"),
    });
  });

  const beyond = { imagine: (view, _, random) => ({ ...view, log: [], secret: random.int(0, 4) }) };
  const outcomeUnless = (act) => (state) => (state.secret === 4 && state.total > 2 ? act() : race().outcome(state));
  test.for([
    [
      "a dead end",
      { legal: (state) => (state.secret === 4 && state.log.length > 2 ? [] : race().legal()) },
      "lists nothing",
    ],
    ["a throw", { outcome: (state) => outcomeUnless(() => state.log[0] && state.none.left)(state) }, "outcome threw"],
  ])("does not lead to %s", async ([, members, message]) => {
    const { law, message: told } = await failureOf(withSecret({ ...beyond, ...members }), { shrinkTimeMs: 50 });
    expect([law, told]).toEqual(["imagine", expect.stringContaining(message)]);
  });

  test("gives an answer to a seat that is asked a rare question, whatever the seed", async () => {
    // In one match of twelve, a seat must once name the secret, which it cannot do with the 4 that a rival may imagine.
    const isAsked = ({ isRare, total }) => isRare && total === 9;
    const game = withSecret({
      command: z.strictObject({ type: z.enum(["add", "name"]), amount: z.literal(1) }),
      start: (_, random) => ({ total: 0, turn: 0, log: [], quitter: null, secret: 0, isRare: random.int(1, 12) === 1 }),
      imagine: (view, seat, random) => ({
        ...view,
        log: [],
        secret: random.int(0, isAsked(view) && seat !== view.turn ? 4 : 3),
      }),
      legal: (state) => (state.secret === 4 ? [] : [{ type: isAsked(state) ? "name" : "add", amount: 1 }]),
      refuse: (state, { type }) => ((type === "name") === isAsked(state) ? undefined : { code: "no", message: "No." }),
    });
    for (const seed of "123456") {
      const failure = await failureOf(game, { seed, runs: 40, shrinkTimeMs: 50 });
      expect(failure).toMatchObject({ law: "imagine", message: expect.stringContaining("lists nothing") });
    }
  });

  test("varies", async () => {
    const game = { ...kuhnPoker, imagine: (view, seat) => kuhnPoker.imagine(view, seat, { pick: ([first]) => first }) };
    expect(await failureOf(game, { runs: 300 })).toMatchObject({
      law: "imagine-varies",
      message: expect.stringContaining("always makes the same cards[other]"),
    });
  });
});

describe("a view that shows too much", () => {
  const blind = {
    ...goofspiel,
    imagine: undefined,
    bots: undefined,
    reveals: [],
    conceals: ({ type }) => type === "bidSealed",
  };
  const options = { seed: "1", runs: 5 };

  test("is not one that opens concealed bids once all are in", async () => {
    expect((await checkGame(blind, options)).warnings).toEqual([]);
  });

  test("fails if it shows a concealed bid", async () => {
    const game = { ...blind, view: (state) => goofspiel.view(state, "all") };
    await expect(checkGame(game, options)).rejects.toThrow(/leaks to .* through its view.*is concealed/s);
  });

  test("fails if it shows a spectator what it hides from a seat", async () => {
    const view = (state, viewer) => goofspiel.view(state, viewer === "public" ? "all" : viewer);
    await expect(checkGame({ ...blind, view, conceals: undefined }, options)).rejects.toThrow(
      /It is shown that bids\[\d\] is \d+, which is hidden from seat/,
    );
  });
});
