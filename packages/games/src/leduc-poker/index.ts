import { observe, reward } from "./learning.ts";
import { g, MAX_STAKE, parts, SEATS, start } from "./rules.ts";
import { controls, howToPlay, scene } from "./scene.ts";

/** Leduc poker: six cards and two rounds of betting, written on the kit. */
export const leducPoker = g.game({
  name: "leduc-poker",
  rulesVersion: 1,
  summary: "Poker with six cards and two rounds of betting",
  players: 2,
  start,
  parts,
  invariants: {
    "no stake is above the limit": ({ stakes }) => stakes.every((stake) => stake <= MAX_STAKE),
    "a showdown is for equal stakes, with a board": ({ shown, stakes, board }) =>
      !shown || (stakes[0] === stakes[1] && board !== null),
    "what one seat wins, the other loses": ({ flow: { outcome } }) =>
      !outcome || outcome.scores?.reduce((sum, chips) => sum + chips) === 0,
  },
  // Poker is played for chips: a search that only counted pots would never fold.
  evaluate: ({ flow }, player) => ((flow.outcome?.scores?.[player] ?? 0) + MAX_STAKE) / (2 * MAX_STAKE),
  observe,
  reward,
  seats: SEATS,
  howToPlay,
  scene,
  controls,
});
