import type { BotPlayer, Simulation, Tagged } from "turnlog";

const values = new Map<string, number>();

/** Perfect play in a small game of two seats without chance. Of equally good commands it picks any. */
export function perfectBot({ player }: { player: number }): BotPlayer {
  return ({ legal, random, simulate }) => {
    const worths = legal.map((command) => {
      const position = simulate();
      position.apply(player, command);
      return valueToFirst(position) * (player === 0 ? 1 : -1);
    });
    return random.pick(legal.filter((_, index) => worths[index] === Math.max(...worths)));
  };
}

function valueToFirst(position: Simulation): number {
  const { outcome, active } = position;
  if (outcome) return outcome.winners.length === 1 ? 1 - 2 * outcome.winners[0] : 0;
  const key = JSON.stringify(position.state);
  const [player] = active;
  const after = (command: Tagged): number => {
    const next = position.clone();
    next.apply(player, command);
    return valueToFirst(next);
  };
  const value = values.get(key) ?? (player === 0 ? Math.max : Math.min)(...position.legal(player).map(after));
  values.set(key, value);
  return value;
}
