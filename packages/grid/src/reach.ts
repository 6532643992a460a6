/** Where one can get from a cell, and how. */
export interface Reach {
  /** In the order found, without the start. */
  readonly cells: readonly number[];
  /** Of the cheapest path: 0 for the start, and `Infinity` for a cell out of reach. */
  cost(cell: number): number;
  /** The cells entered on a cheapest path. Empty for the start, and for a cell out of reach. */
  path(cell: number): number[];
}

/**
 * Dijkstra's search. Records depend on which of several equal paths it keeps, so that must never change: cells are
 * expanded by cost and then in the order queued, and a cell keeps the first of its cheapest paths.
 */
export function reachFrom(
  neighbours: (cell: number) => readonly number[],
  start: number,
  budget: number,
  costOf: (to: number, from: number) => number,
): Reach {
  if (typeof budget !== "number" || Number.isNaN(budget)) {
    throw new RangeError(`The budget of reach is ${budget}. Give a number, or Infinity for the whole map.`);
  }
  const first: Arrival = { cell: start, cost: 0, previous: undefined };
  // By cell. It is sparse, so a short walk on a large map stays cheap.
  const best: (Arrival | undefined)[] = [];
  best[start] = first;
  const cells: number[] = [];
  const queue = [first];
  for (let head = 0; head < queue.length; head++) {
    const here = queue[head];
    if (best[here.cell] !== here) continue;
    for (const cell of neighbours(here.cell)) {
      const known = best[cell]?.cost ?? Infinity;
      if (known <= here.cost) continue;
      const cost = here.cost + checked(costOf(cell, here.cell));
      if (cost > budget || cost >= known) continue;
      if (known === Infinity) cells.push(cell);
      const arrival = { cell, cost, previous: here };
      best[cell] = arrival;
      enqueue(queue, arrival);
    }
  }
  return {
    cells,
    cost: (cell) => best[cell]?.cost ?? Infinity,
    path(goal) {
      const path: number[] = [];
      for (let at = best[goal]; at?.previous; at = at.previous) path.push(at.cell);
      return path.reverse();
    },
  };
}

interface Arrival {
  readonly cell: number;
  readonly cost: number;
  readonly previous: Arrival | undefined;
}

/** Keeps the queue sorted by cost. Steps cost much the same, so an arrival belongs at or near the end. */
function enqueue(queue: Arrival[], arrival: Arrival): void {
  let place = queue.length;
  for (; queue[place - 1].cost > arrival.cost; place--) queue[place] = queue[place - 1];
  queue[place] = arrival;
}

function checked(cost: number): number {
  if (cost === Infinity || (Number.isInteger(cost) && cost >= 0)) return cost;
  throw new RangeError(`A step costs ${cost}. Give a whole number from 0, or Infinity for a cell that is blocked.`);
}
