export const howToPlay = [
  "Titans walk down the two lanes, a cell a round, and hurt the city if they reach it. Keep it alive for ten phases.",
  "Between rounds, spend money on towers: pick a green cell to build there, or a tower to upgrade it. Every titan that falls pays you.",
  "An arrow tower shoots one titan, and reaches into the far lane. A cannon hits all in the three nearest cells.",
  "Play a round when you are ready, or start the clock to let the rounds run.",
];
