import { connect, showMatch } from "turnlog/client";
import { goofspiel, kuhnPoker, ticTacToe } from "turnlog/games";
import { createServer, serveHttp } from "turnlog/server";
import { expect, onTestFinished, test } from "vitest";

const key = "the key of the creator";
const [me, bot] = [{ kind: "me" }, { kind: "bot", name: "random" }];
const mark = (cell) => ({ type: "mark", cell });
const myTurn = ({ isMyTurn }) => isMyTurn;

async function sitDown(game, seats, options) {
  const server = createServer({ games: [game], onError() {} });
  const listener = await serveHttp(server, { port: 0 });
  const connection = connect(listener.url);
  onTestFinished(() => Promise.all([connection.close(), listener.close(server.close())]));
  const { match, tokens } = await connection.start({ game: game.name, seats, key, seed: "1", turnMs: options?.turnMs });
  const clients = tokens.map((token) => connection.join({ match, token, rejoin: options?.rejoin }));
  const screen = showMatch(clients, options);
  const shown = [];
  screen.subscribe((snapshot) => shown.push(snapshot));
  return { screen, shown, inputs: connection.inputs };
}

test("a shared screen holds no seat's view until its player has taken it", async () => {
  const { screen, shown } = await sitDown(kuhnPoker, [me, me]);
  await screen.until(({ awaited }) => awaited === 0);
  await expect(screen.play({ type: "bet" })).rejects.toThrow("Nobody has taken the screen");
  expect(JSON.stringify(shown)).not.toContain("cards");
  screen.handOver();
  expect(screen.snapshot).toMatchObject({ player: 0, isMyTurn: true, view: { cards: [expect.any(String), null] } });
  await screen.play({ type: "bet" });
  expect(screen.snapshot).toMatchObject({ awaited: 1, view: undefined, latest: { view: undefined }, events: [] });
  expect(shown.map(({ player }) => player)).not.toContain(1);
  screen.handOver();
  expect(screen.snapshot).toMatchObject({ player: 1, isMyTurn: true, view: { cards: [null, expect.any(String)] } });
});

test("where seats act at once, a shared screen goes to the one whose clock runs", async () => {
  const { screen } = await sitDown(goofspiel, [me, me], { turnMs: 3_600_000 });
  for (const seat of [0, 1, 0, 1]) {
    await screen.until(({ awaited }) => awaited === seat);
    screen.handOver();
    const { step, timeLeftMs, legal } = screen.snapshot;
    expect(timeLeftMs.map((left) => left !== null)).toEqual([0, 1].map((other) => step > 0 && other === seat));
    await screen.play(legal[0]);
  }
});

test("inputs that are made at once run in order, each for the seat whose turn it is by then", async () => {
  const { screen, inputs } = await sitDown(ticTacToe, [me, me], { hasSecrets: false });
  await screen.until(myTurn);
  const states = [];
  inputs.subscribe((state) => states.push(state));
  const [first, second, third] = [0, 1, 2].map((cell) => () => screen.play(mark(cell)));
  const replies = [first, second, screen.undo, third].map((input) => inputs.add(input));
  expect(inputs.state).toBe("sending");
  expect((await Promise.all(replies)).map(({ ok, step }) => ok && step)).toEqual([1, 2, 1, 2]);
  expect(screen.snapshot.events).toMatchObject([
    { player: 0, cell: 0 },
    { player: 1, cell: 2 },
  ]);
  expect(states).toEqual(["sending", "idle"]);
});

test("an input that fails does not hold up the next", async () => {
  const { screen, inputs } = await sitDown(ticTacToe, [me, bot]);
  const failing = inputs.add(() => Promise.reject(new Error("Slip.")));
  const next = inputs.add(() => screen.play(mark(4)));
  await expect(failing).rejects.toThrow("Slip.");
  expect(await next).toMatchObject({ ok: true });
});

test("a bot's step waits its turn to be shown, and the person cannot act before", async () => {
  const { screen, shown } = await sitDown(ticTacToe, [me, bot]);
  await screen.until(myTurn);
  await screen.play(mark(4));
  await screen.until(({ step }) => step === 2);
  expect(shown.find(({ latest }) => latest.step === 2)).toMatchObject({ step: 1, isBehind: true, isMyTurn: false });
  expect(screen.snapshot).toMatchObject({ isBehind: false, isMyTurn: true });
});

test("with rejoin, a client outlives an error in the rules", async () => {
  let isBroken = true;
  const viewEvent = (event) => (isBroken ? event.no.such : event);
  const { screen } = await sitDown({ ...ticTacToe, viewEvent }, [me, me], { hasSecrets: false, rejoin: true });
  await screen.until(myTurn);
  const played = screen.play(mark(4)).catch(() => {});
  expect(await screen.until(({ error }) => error)).toMatchObject({
    connection: "reconnecting",
    error: { code: -32004 },
  });
  isBroken = false;
  await played;
  expect(await screen.until(({ step, error }) => step === 1 && !error)).toMatchObject({ connection: "open" });
});
