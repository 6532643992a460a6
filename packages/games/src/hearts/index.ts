import { z } from "@turnlog/engine";
import { cautious, observe, reward } from "./bot.ts";
import { ALL_POINTS, pointsOn, suitOf } from "./cards.ts";
import { parts, startDeal } from "./rules.ts";
import { howToPlay, scene } from "./scene.ts";
import { forEachSeat, g, SEATS } from "./state.ts";

/** Hearts: trick-taking for four, with passing and shooting the moon, written on the kit. */
export const hearts = g.game({
  name: "hearts",
  rulesVersion: 1,
  metric: "score",
  summary: "Trick-taking for four, with passing and shooting the moon",
  setup: { goal: z.int().min(1).max(1000).default(100).describe("The match ends when a seat has this many points") },
  players: SEATS.length,
  start({ goal }) {
    const points = forEachSeat(() => 0);
    return { hands: [], trick: [], taken: [], gave: [], voids: [], points, broken: false, deal: 0, goal };
  },
  begin: startDeal,
  parts,
  invariants: {
    "hands differ by at most the card of this trick": ({ hands }) =>
      hands.every((hand) => hands.every((other) => hand.length - other.length <= 1)),
    "each deal hands out 26 points, or 78": ({ points }) => points.reduce((sum, own) => sum + own) % ALL_POINTS === 0,
    "nobody holds a suit that they failed to follow": ({ hands, voids }) =>
      hands.every((hand, seat) => hand.every((card) => !voids[seat].includes(suitOf(card)))),
  },
  stepInvariants: {
    "points never fall": ({ before, after }) => after.points.every((points, seat) => points >= before.points[seat]),
  },
  setups: [{}, { goal: 1 }, { goal: 30 }],
  // Every point counts alike, so a search that looks a few tricks ahead still tells its moves apart.
  evaluate({ points, taken, flow }, player) {
    const totals = points.map((sum, seat) => sum + (flow.outcome ? 0 : pointsOn(taken[seat])));
    const othersMean = (totals.reduce((sum, own) => sum + own) - totals[player]) / (SEATS.length - 1);
    return 0.5 + Math.atan((othersMean - totals[player]) / ALL_POINTS) / Math.PI;
  },
  bots: { cautious },
  observe,
  reward,
  seats: SEATS,
  describeScore: (score) => String(0 - score),
  howToPlay,
  scene,
});
