import { createRandom, startMatch, z } from "turnlog";
import { expect, test } from "vitest";
import { toy } from "./support/toy.ts";

const isIn = (s, seat) => !s.notes.includes(`${seat} is out`);

/** Three seats bid in secret, and any may concede. `limits` keeps a seat that is out from bidding. */
function auction(limits, members = {}) {
  return toy((g, note) => {
    const bid = g.simultaneous("bid", {
      fields: { gold: z.int().min(1).max(3) },
      options: () => ({ gold: [1, 2, 3] }),
      effect: (ctx) => ctx.end({ winners: ctx.around().filter((seat) => isIn(ctx.state, seat)) }),
      ...limits,
    });
    return {
      bid,
      open: g.command("open", { effect: (ctx) => ctx.ask(bid, ctx.around()) }),
      concede: g.command("concede", { anytime: true, effect: (ctx) => note(ctx, `${ctx.player} is out`) }),
    };
  }, members);
}

test.for([
  { when: isIn },
  { refuse: (s, _, seat) => (isIn(s, seat) ? undefined : { code: "out", message: "You are out." }) },
  { options: (s, seat) => ({ gold: isIn(s, seat) ? [1, 2, 3] : [] }) },
])("a sealed answer can be imagined after its seat has conceded, case %#", (limits) => {
  const game = auction(limits);
  const match = startMatch(game, { seed: "1" });
  for (const command of [{ type: "open" }, { type: "bid", gold: 1 }, { type: "concede" }]) match.play(0, command);
  const imagined = game.imagine(match.view(1), 1, createRandom("1"));
  expect([1, 2, 3]).toContain(imagined.flow.pending[0].answers[0].answer.gold);
  expect(game.view(imagined, 1)).toEqual(match.view(1));
  expect(game.offers(match.view(1), 1)).toMatchObject([{ type: "bid" }]);
});

test("a game declares its teams and its resign, and a seat that leaves is no longer waited for", () => {
  const game = auction({ when: isIn }, { teams: () => [[0, 2], [1]], resign: { type: "concede" } });
  const match = startMatch(game, { seed: "1" });
  match.play(0, { type: "open" });
  match.leave({ player: 1, cause: "resigned" });
  expect([match.teams, match.active]).toEqual([
    [[0, 2], [1]],
    [0, 2],
  ]);
});
