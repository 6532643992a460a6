/** In Kuhn poker it wins most pots, and loses 1/9 of a chip a hand to an equilibrium. */
export const alwaysBets = () => () => ({ type: "bet" });

/** The equilibrium of Kuhn poker in which the first seat always opens with a check. */
export function kuhnEquilibrium({ player }) {
  const CALLS = { J: 0, Q: 1 / 3, K: 1 };
  const BETS = player === 0 ? { J: 0, Q: 0, K: 0 } : { J: 1 / 3, Q: 0, K: 1 };
  return ({ view: { cards, stakes }, random }) => {
    const chances = stakes[player] < stakes[1 - player] ? CALLS : BETS;
    return { type: random.float() < chances[cards[player]] ? "bet" : "pass" };
  };
}
