import { outcomeReward, z } from "@turnlog/engine";
import { cellControls } from "@turnlog/grid";
import { newRef } from "@turnlog/kit";
import { evaluate, observe, scripted } from "./bot.ts";
import { triggers } from "./combat.ts";
import { homeOf, isCrag, marsh } from "./marsh.ts";
import { parts } from "./parts.ts";
import { howToPlay, scene } from "./scene.ts";
import { g, KEGS, KINDS, Kind, leaderOf, SEATS, unitsOf } from "./state.ts";

/** Lanterns: a fight for three shrines on a hex map at night, written on the kit's pieces, fog and triggers. */
export const lanterns = g.game({
  name: "lanterns",
  rulesVersion: 1,
  summary: "Tactics on a hex map in fog, one against one or two against two",
  setup: {
    players: z.literal([2, 4]).default(2).describe("Four play two against two"),
    lastSeen: z.boolean().default(false).describe("Marks where each rival was last seen"),
    goal: z.int().min(1).max(1000).default(10).describe("The points that win"),
    orders: z.int().min(1).max(10_000).default(120).describe("The match ends after this many at the latest"),
  },
  players: ({ players }) => players,
  teams: ({ players }) => [0, 1].map((side) => (players === 4 ? [side, side + 2] : [side])),
  resign: { type: "resign" },
  start({ players, lastSeen, goal, orders }, random) {
    const hasResigned = Array.from({ length: players }, () => false);
    const units = [0, 1].flatMap((side) => {
      const cells = random.shuffle(homeOf(side));
      return Kind.options.map((kind, index) => ({
        ...newRef(leaderOf(hasResigned, side, kind), random),
        ...{ kind, at: cells[index], health: KINDS[kind].health, kegs: kind === "sapper" ? KEGS : 0 },
      }));
    });
    const ghosts = lastSeen ? hasResigned.map(() => []) : [];
    const record = { craters: [], fallen: [[], []], points: [0, 0], hasResigned, orders: 0 };
    return { units, ghosts, kegs: [], ...record, goal, lastOrder: orders };
  },
  parts,
  triggers,
  // A blow that is softened tells of a warden nearby, seen or not.
  reveals: ["hurt.damage"],
  invariants: {
    "units stand apart, alive and on open ground": ({ units }) =>
      new Set(units.map(({ at }) => at)).size === units.length &&
      units.every(({ at, health }) => !isCrag(at) && health > 0),
    "each unit is on the map or has fallen": ({ units, fallen }) =>
      fallen.every((kinds, side) => kinds.length + unitsOf(units, side).length === Kind.options.length),
  },
  setups: [{}, { players: 4 }, { lastSeen: true }, { players: 4, lastSeen: true, orders: 40 }],
  evaluate,
  bots: { scripted },
  observe,
  reward: outcomeReward,
  seats: SEATS,
  howToPlay,
  scene,
  controls: cellControls(marsh, ["from", "to", "target"]),
});
