export const howToPlay = [
  "Two squads fight by themselves, one unit at a time: shooters first, then infantry, mages and peasants. The side that is left standing wins.",
  "Step through your units' turns, or start the clock and watch.",
  "With free targeting in the setup, you pick the enemy that each of your shooters and infantry goes for.",
];
