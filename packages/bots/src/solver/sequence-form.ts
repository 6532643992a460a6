// A game in sequence form (Koller, Megiddo and von Stengel). A seat never forgets, so all that it has done in a match
// is told by its last choice: a sequence. A strategy is then a vector, and the game is a sparse matrix between two.

/** An information state: a point at which a seat chooses, as far as it can tell. */
export interface ChoicePoint {
  readonly key: string;
  /** The seat's turn there, as the JSON of a `RemoteTurn`. */
  readonly turn: string;
  /** Where the seat chose last. */
  readonly previous: ChoicePoint | undefined;
  /** The sequence that leads here. Sequence 0 is the empty one. */
  readonly parent: number;
  /** The sequence of its first command. Those of the others follow. */
  readonly first: number;
  readonly commands: number;
}

/** One seat's side of the game. */
export interface SeatForm {
  /** Each comes after the one that leads to it. */
  readonly points: ChoicePoint[];
  sequences: number;
  /** For each ending, the seat's sequence there. */
  readonly endings: number[];
}

export interface SequenceForm {
  readonly seats: readonly [SeatForm, SeatForm];
  /** For each ending, the payoff of seat 0 times the probability of the dice on the way. */
  readonly payoffs: number[];
}

/** For each sequence of a seat, the probability that it makes all those choices when it gets the chance. */
export type Realization = Float64Array;

/** Sets the probabilities of a point's commands in proportion to their weights, or alike if all are 0. */
export function normalize({ first, commands }: ChoicePoint, weights: Float64Array, into: Float64Array): void {
  let total = 0;
  for (let at = first; at < first + commands; at++) total += weights[at];
  for (let at = first; at < first + commands; at++) into[at] = total > 0 ? weights[at] / total : 1 / commands;
}

/** What each sequence of a seat earns from the endings that it reaches with no further choice. */
export function payoffsAgainst({ seats, payoffs }: SequenceForm, player: number, opponent: Realization): Float64Array {
  const [own, others, sign] = [seats[player].endings, seats[1 - player].endings, player === 0 ? 1 : -1];
  const values = new Float64Array(seats[player].sequences);
  for (let ending = 0; ending < payoffs.length; ending++) {
    values[own[ending]] += sign * payoffs[ending] * opponent[others[ending]];
  }
  return values;
}

/** What seat 0 expects when both seats keep to their strategies. */
export function expectedPayoff(form: SequenceForm, [first, second]: readonly Realization[]): number {
  return payoffsAgainst(form, 0, second).reduce((sum, value, sequence) => sum + value * first[sequence], 0);
}

/** What a best response gains over the game's value, on average over the two seats: half of NashConv. */
export function exploitabilityIn(form: SequenceForm, [first, second]: readonly Realization[]): number {
  return Math.max(0, (bestResponse(form, 0, second) + bestResponse(form, 1, first)) / 2);
}

function bestResponse(form: SequenceForm, player: number, opponent: Realization): number {
  const values = payoffsAgainst(form, player, opponent);
  const { points } = form.seats[player];
  for (let index = points.length - 1; index >= 0; index--) {
    const { parent, first, commands } = points[index];
    let best = values[first];
    for (let at = first + 1; at < first + commands; at++) best = Math.max(best, values[at]);
    values[parent] += best;
  }
  return values[0];
}
