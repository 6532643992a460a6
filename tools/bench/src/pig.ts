import { defineGame, z } from "turnlog";

/** Pig without a goal: a match as long as one likes, and simple enough to write for the peer too. */
export const endlessPig = defineGame({
  name: "endless-pig",
  rulesVersion: 1,
  schemas: {
    setup: z.strictObject({}),
    command: z.strictObject({ type: z.enum(["roll", "hold"]) }),
    event: z.discriminatedUnion("type", [
      z.object({ type: z.literal("rolled"), face: z.int(), pot: z.int() }),
      z.object({ type: z.literal("turnEnded"), player: z.int(), score: z.int() }),
    ]),
  },
  players: () => 2,
  start: () => ({ turn: 0, pot: 0, scores: [0, 0] }),
  active: ({ turn }) => [turn],
  legal: ({ pot }) => (pot > 0 ? [{ type: "roll" }, { type: "hold" }] : [{ type: "roll" }]),
  refuse: ({ pot }, { type }) =>
    type === "hold" && pot === 0 ? { code: "empty-pot", message: "Roll first." } : undefined,
  resolve({ state, player, random, emit }, { type }) {
    if (type === "roll") {
      const face = random.int(1, 6);
      emit({ type: "rolled", face, pot: face === 1 ? 0 : state.pot + face });
      if (face !== 1) return;
    }
    emit({ type: "turnEnded", player, score: state.scores[player] + state.pot });
  },
  reduce(state, event) {
    state.pot = event.type === "rolled" ? event.pot : 0;
    if (event.type === "rolled") return;
    state.scores[event.player] = event.score;
    state.turn = 1 - event.player;
  },
  outcome: () => undefined,
});
