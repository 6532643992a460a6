import { z } from "turnlog";
import { connect, showMatch } from "turnlog/client";
import { rules, setOf } from "turnlog/kit";
import { createServer, serveHttp } from "turnlog/server";
import { expect, onTestFinished, test } from "vitest";
import { SeatController } from "../src/remote/seat-controller.ts";

const HAND = ["ace", "king"];
const g = rules({ state: {} });
const effect = (ctx) => ctx.nextTurn();
const parts = {
  lead: g.command("lead", { fields: { card: z.enum(HAND) }, options: () => ({ card: HAND }), effect }),
  sell: g.command("sell", {
    fields: { cards: setOf(z.enum(HAND)) },
    options: () => ({ cards: { from: HAND, min: 1, max: 2 } }),
    effect,
  }),
};
const game = g.game({ name: "cards", rulesVersion: 1, players: 2, start: () => ({}), parts });
const [ace, king] = HAND.map((choice) => ({ choice }));

/** Two people at one screen. */
async function sitDown() {
  const server = createServer({ games: [game] });
  const listener = await serveHttp(server, { port: 0 });
  const connection = connect(listener.url);
  onTestFinished(() => Promise.all([connection.close(), listener.close(server.close())]));
  const seats = [{ kind: "me" }, { kind: "me" }];
  const { match, tokens } = await connection.start({ game: game.name, seats, key: "the key of the creator" });
  const screen = showMatch(
    tokens.map((token) => connection.join({ match, token })),
    { hasSecrets: false },
  );
  const turnIn = ({ legal, offers }) => {
    const sell = { command: { type: "sell" }, offer: offers.find(({ type }) => type === "sell") };
    return { menu: [...legal.filter(({ type }) => type === "lead").map((command) => ({ command })), sell] };
  };
  await screen.until(({ isMyTurn }) => isMyTurn);
  const { inputs } = connection;
  const seat = new SeatController(
    { screen, inputs, turnIn, redraw() {} },
    await connection.info({ match, token: tokens[0] }),
  );
  onTestFinished(seat.follow());
  return {
    draft: seat.draft,
    played: () => inputs.add(() => screen.snapshot.sentences.map(({ player, command }) => `${player} ${command}`)),
  };
}

test("a card that could mean two moves stays picked while one is chosen, and in its form, which is sent once", async () => {
  const { draft, played } = await sitDown();
  draft.pick(king);
  expect([ace, king].map((card) => draft.standingOf(card))).toEqual(["playable", "picked"]);
  draft.choose(draft.shortlist.find(({ offer }) => offer));
  draft.confirm();
  draft.confirm();
  expect(await played()).toEqual(["0 sell king"]);
});

test("a move that is chosen while the last is on its way goes to the seat that is due by then", async () => {
  const { draft, played } = await sitDown();
  for (const entry of draft.entries.slice(0, 2)) draft.choose(entry);
  expect(await played()).toEqual(["0 lead ace", "1 lead king"]);
});
