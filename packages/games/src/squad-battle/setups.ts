import type { Setup } from "./setup.ts";

// Round limits cut short the few battles that neither side can win.
export const setups: readonly Setup[] = [
  { rounds: 100 },
  { rounds: 100, variant: "classic" },
  { rounds: 100, targeting: "free", revival: "byClass", arrowBag: "byPower" },
  { rounds: 1, blue: ["peasant"], green: ["peasant"] },
  { blue: ["robber", "sniper"], green: ["spearman"], targeting: "free", variant: "classic" },
  // Many mages, who compete for corpses and die with claims.
  {
    rounds: 100,
    blue: ["peasant", "peasant", "sniper", "peasant", "robber", "monk", "monk", "monk", "monk", "monk"],
    green: ["spearman", "spearman", "spearman", "spearman", "spearman", "crossbowman", "wizard", "wizard"],
  },
  // Healers hold out until the bag is empty.
  {
    rounds: 300,
    arrowBag: "byPower",
    blue: ["sniper", "sniper", "peasant"],
    green: ["wizard", "wizard", "wizard"],
  },
];
