import { defineGame, z } from "turnlog";

// A race. Each turn a runner walks two cells, or dashes: a die says how far, but on a 1 or a 2 they trip and fall back.
const WALK = 2;
const TRIPS_UP_TO = 2;
const RUNNERS = ["A", "B"];

const Setup = z.strictObject({ finish: z.int().min(3).max(30).default(15) });
const Command = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("walk") }),
  z.strictObject({ type: z.literal("dash") }),
]);
// Events carry results, so that an old record still replays as it happened after the numbers above have changed.
const Event = z.discriminatedUnion("type", [
  z.object({ type: z.literal("advanced"), player: z.int(), to: z.int() }),
  z.object({ type: z.literal("tripped"), player: z.int(), to: z.int() }),
  z.object({ type: z.literal("turnPassed"), to: z.int() }),
]);
type State = { finish: number; turn: number; places: number[]; winded: boolean[] };

export default defineGame({
  name: "my-game",
  rulesVersion: 1,
  schemas: { setup: Setup, command: Command, event: Event },
  players: () => 2,
  start: (setup): State => ({ finish: setup.finish, turn: 0, places: [0, 0], winded: [false, false] }),
  active: (state) => [state.turn],
  legal: (state, player) => (state.winded[player] ? [{ type: "walk" }] : [{ type: "walk" }, { type: "dash" }]),

  refuse(state, command, player) {
    if (command.type === "dash" && state.winded[player]) {
      return { code: "winded", message: "You have just tripped. Walk before you dash again." };
    }
  },

  // The rules and the dice: a command becomes events.
  resolve({ state, player, random, emit }, command) {
    const place = state.places[player];
    const distance = command.type === "dash" ? random.int(1, 6) : WALK;
    if (command.type === "dash" && distance <= TRIPS_UP_TO) {
      emit({ type: "tripped", player, to: Math.max(0, place - distance) });
    } else {
      emit({ type: "advanced", player, to: Math.min(state.finish, place + distance) });
    }
    emit({ type: "turnPassed", to: 1 - player });
  },

  // No rules and no dice: an event's facts go into the state.
  reduce(state, event) {
    if (event.type === "turnPassed") {
      state.turn = event.to;
    } else {
      state.places[event.player] = event.to;
      state.winded[event.player] = event.type === "tripped";
    }
  },

  outcome(state) {
    const winner = state.places.indexOf(state.finish);
    if (winner >= 0) return { winners: [winner] };
  },

  invariants: {
    "runners stay on the track": (state) => state.places.every((place) => place >= 0 && place <= state.finish),
  },

  seats: RUNNERS.map((name) => ({ name })),

  describe(event) {
    if (event.type === "advanced") return `${RUNNERS[event.player]} advances to ${event.to}.`;
    if (event.type === "tripped") return `${RUNNERS[event.player]} trips, and is on ${event.to}.`;
  },

  scene: (state) => ({
    status: `First to cell ${state.finish} wins.`,
    grid: {
      width: state.finish + 1,
      height: RUNNERS.length,
      cells: state.places.flatMap((place, y) => [
        { x: state.finish, y, text: "|" },
        { x: place, y, text: RUNNERS[y], color: y === 0 ? "blue" : "red", bold: true },
      ]),
    },
  }),
});
