import { defineGame, z } from "turnlog";

const Setup = z.strictObject({ goal: z.int().min(1).default(100) });
const Command = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("roll") }),
  z.strictObject({ type: z.literal("hold") }),
]);
const Event = z.discriminatedUnion("type", [
  z.object({ type: z.literal("rolled"), face: z.int(), pot: z.int() }),
  z.object({ type: z.literal("banked"), player: z.int(), score: z.int() }),
  z.object({ type: z.literal("turnPassed"), to: z.int() }),
]);
type Command = z.infer<typeof Command>;
type State = { goal: number; turn: number; pot: number; scores: number[] };

export default defineGame({
  name: "pig",
  rulesVersion: 1,
  schemas: { setup: Setup, command: Command, event: Event },
  players: () => 2, // given the setup
  start: (setup): State => ({ goal: setup.goal, turn: 0, pot: 0, scores: [0, 0] }), // also given `random`
  active: (state) => [state.turn],
  legal: (state): Command[] => (state.pot > 0 ? [{ type: "roll" }, { type: "hold" }] : [{ type: "roll" }]), // also given the seat
  refuse(state, command) {
    // also given the seat
    if (command.type === "hold" && state.pot === 0) return { code: "empty-pot", message: "Roll before you hold." };
  },
  resolve({ state, player, random, emit }, command) {
    if (command.type === "roll") {
      const face = random.int(1, 6);
      emit({ type: "rolled", face, pot: face === 1 ? 0 : state.pot + face });
      if (face !== 1) return;
    } else {
      emit({ type: "banked", player, score: state.scores[player] + state.pot });
    }
    emit({ type: "turnPassed", to: 1 - player });
  },
  reduce(state, event) {
    switch (event.type) {
      case "rolled":
        state.pot = event.pot;
        break;
      case "banked":
        state.scores[event.player] = event.score;
        state.pot = 0;
        break;
      case "turnPassed":
        state.turn = event.to;
        break;
    }
  },
  outcome(state) {
    const winner = state.scores.findIndex((score) => score >= state.goal);
    if (winner >= 0) return { winners: [winner], scores: state.scores };
  },
  invariants: { "the pot is never 1": (state) => state.pot !== 1 },
});
