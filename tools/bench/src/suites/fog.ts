import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { type Game, startMatch, z } from "turnlog";
import { lanterns } from "turnlog/games";
import { getPiece, newRef, pieces, Ref, rules } from "turnlog/kit";
import { costs, faster, type Measurement, race, type Work } from "../measure.ts";
import { batch, matchPlayout, simulationPlayout } from "../playouts.ts";

/** The same rules without fog: a copy of the built game, in which each `g.fog` and the `lastSeen` do nothing. */
async function lanternsByDay(): Promise<Game> {
  const source = new URL("lanterns/", import.meta.resolve("turnlog/games"));
  const copy = new URL("../lanterns-by-day/", import.meta.url);
  mkdirSync(copy, { recursive: true });
  for (const file of readdirSync(source).filter((name) => name.endsWith(".js"))) {
    const code = readFileSync(new URL(file, source), "utf8")
      .replaceAll('from "../', `from "${source.href}../`)
      .replaceAll("g.fog(", "Array.of(")
      .replace("lastSeen(units)", "perSeat(Cell.array())");
    writeFileSync(new URL(file, copy), code);
  }
  const game: Game = (await import(new URL("index.js", copy).href)).lanterns;
  if ("seenBy" in Object(Reflect.get(firstEventOf(game), "flow")))
    throw new Error("The copy of Lanterns still has fog.");
  return game;
}

function firstEventOf(game: Game): object {
  const match = startMatch(game);
  match.play(0, match.legal(0)[0]);
  return match.step(1).events[0];
}

/** Steps of a match in which one of a crowd of pieces moves. */
function stepsInCrowd(size: number): Work {
  const g = rules({ state: { units: pieces({ at: z.int() }) } });
  const fog = g.fog("units", {
    prepare: (s, viewer) => new Set(s.units.filter(({ owner }) => owner === viewer).map(({ at }) => at)),
    visibleTo: (_s, { at }, _viewer, posts) => posts.has(at - 1) || posts.has(at + 1),
    guess: () => [],
  });
  const moved = g.event("moved", {
    fields: { unit: Ref, to: z.int() },
    reduce(s, e) {
      getPiece(s.units, e.unit).at = e.to;
    },
  });
  const go = g.command("go", {
    effect: ({ state, random, emit }) => emit(moved, { unit: random.pick(state.units), to: random.int(0, 4 * size) }),
  });
  const game = g.game({
    name: "crowd",
    rulesVersion: 1,
    players: 2,
    start: (_, random) => ({
      units: Array.from({ length: size }, (_, index) => ({ ...newRef(index % 2, random), at: 4 * index })),
    }),
    parts: { fog, moved, go },
  });
  const match = startMatch(game);
  return batch(50, () => Number(match.play(0, { type: "go" }).ok));
}

export async function measure(): Promise<Measurement[]> {
  const byDay = await lanternsByDay();
  const rates = await race({
    playouts: batch(5, () => simulationPlayout(lanterns)),
    playoutsByDay: batch(5, () => simulationPlayout(byDay)),
    remembering: batch(5, () => simulationPlayout(lanterns, { lastSeen: true })),
    match: batch(2, () => matchPlayout(lanterns)),
    matchByDay: batch(2, () => matchPlayout(byDay)),
  });
  const crowds = await race({ large: stepsInCrowd(500), small: stepsInCrowd(50) }, { rounds: 4 });
  return [
    faster("Lanterns, random playouts", "steps", rates.playouts, "without fog", rates.playoutsByDay),
    faster("The same, with `lastSeen`", "steps", rates.remembering, "without fog", rates.playoutsByDay),
    faster("Lanterns in a `Match`", "steps", rates.match, "without fog", rates.matchByDay),
    costs("A step in fog among 500 pieces", crowds.large, "among 50", crowds.small),
  ];
}
