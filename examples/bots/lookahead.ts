// A bot for any game: it tries each command, plays on at random a few times, and keeps the command that won most.
//   npx turnlog arena connect-four --bots examples/bots/lookahead.ts:playouts=20,random

import type { Bot, Random, Simulation } from "turnlog";

const MAX_STEPS = 200;

const lookahead: Bot = ({ player, options }) => {
  const playouts = Number(options.playouts ?? 10);

  return ({ legal, random, simulate }) => {
    const wins = legal.map((command) => {
      let won = 0;
      for (let playout = 0; playout < playouts; playout++) {
        const future = simulate();
        future.apply(player, command);
        playOn(future, random);
        if (future.outcome?.winners.includes(player)) won++;
      }
      return won;
    });
    return legal[wins.indexOf(Math.max(...wins))];
  };
};

function playOn(future: Simulation, random: Random): void {
  for (let step = 0; step < MAX_STEPS && !future.outcome; step++) {
    const [seat] = future.active;
    future.apply(seat, random.pick(future.legal(seat)));
  }
}

export default lookahead;
