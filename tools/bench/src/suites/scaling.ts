import { endlessMarch } from "../long-matches.ts";
import { costs, once, type Row, race, type Work } from "../measure.ts";
import { batch } from "../playouts.ts";

export function forks(step: number): Work {
  const match = endlessMarch((steps) => steps >= step);
  return batch(100, () => Number(match.fork().stepCount === step));
}

export async function measure(): Promise<Row[]> {
  const { short, long, early, late } = await race(
    {
      short: once(() => endlessMarch((steps) => steps >= 5000)),
      long: once(() => endlessMarch((steps) => steps >= 50_000)),
      early: forks(10),
      late: forks(5000),
    },
    { rounds: 3 },
  );
  return [
    costs("Play 50,000 steps of Alpaca Emblem", long, "5,000 steps", short),
    costs("Fork it at step 5,000", late, "at step 10", early),
  ];
}
