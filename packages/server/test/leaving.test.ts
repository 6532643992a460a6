import { toy } from "@turnlog/fixtures/toy";
import { alpacaEmblem } from "turnlog/games";
import { openTimeline, verify } from "turnlog/record";
import { expect, test } from "vitest";
import { connect, emptyFolder } from "./client.ts";

const GO = { type: "go" };
const TIMED = { timeLimit: { turnMs: 1 } };

function broken() {
  return () => {
    throw new Error("oops");
  };
}

/** Each of four seats goes once, and then all of them win. */
const round = (members) =>
  toy({
    players: () => 4,
    start: () => ({ n: 0 }),
    active: ({ n }) => [n % 4],
    reduce: (state) => void state.n++,
    outcome: ({ n }) => (n < 4 ? undefined : { winners: [0, 1, 2, 3] }),
    bots: { first: () => () => GO, broken },
    ...members,
  });

async function sit(game, options) {
  const { call } = connect({ games: [game], dir: emptyFolder() });
  const { match } = await call("create", { game: game.name, ...options });
  const ask = (method, params) => call(method, { match, ...params });
  const verifiedRecord = async () => {
    const timeline = openTimeline(game, { file: "sent", content: (await ask("record")).record });
    expect(verify(timeline).differences).toEqual([]);
    return timeline.record;
  };
  return { ask, verifiedRecord };
}

test("the game's resign is played for a seat whose bot fails, and the others go on", async () => {
  const game = { ...alpacaEmblem, bots: { broken } };
  const options = { setup: { players: 3, order: [0, 1, 2] }, bots: ["broken", null, null] };
  const { ask, verifiedRecord } = await sit(game, options);
  expect(await ask("wait", { player: 1 })).toMatchObject({ outcome: null, left: [{ player: 0, cause: "fault" }] });
  expect((await verifiedRecord()).step(1).command).toEqual({ type: "resign" });
});

test("of two sides, the other wins when a seat runs out of time, and its partner does not", async () => {
  const teams = () => [
    [0, 2],
    [1, 3],
  ];
  const { ask, verifiedRecord } = await sit(round({ teams }), TIMED);
  for (const player of [1, 2, 3]) await ask("view", { player });
  await ask("play", { player: 0, command: GO });
  expect(await ask("wait", { player: "public" })).toMatchObject({ forfeited: 1, outcome: { winners: [0, 2] } });
  expect((await verifiedRecord()).ending).toMatchObject({ end: "forfeit", player: 1, cause: "timeout" });
});

test("four sides play on with bots standing in, and no seat that left wins", async () => {
  const { ask, verifiedRecord } = await sit(round(), { ...TIMED, bots: [null, null, "broken", "first"] });
  for (const player of [1, 2, 3]) await ask("view", { player });
  await ask("play", { player: 0, command: GO });
  expect(await ask("wait", { player: "public" })).toMatchObject({ step: 4, outcome: { winners: [0, 3] } });
  expect((await verifiedRecord()).departures).toMatchObject([
    { player: 1, cause: "timeout", standIn: true },
    { player: 2, cause: "fault", standIn: true },
  ]);
});
