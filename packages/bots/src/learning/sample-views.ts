import { copy, isContainer, roughSize } from "@turnlog/base";
import { createRandom, type Game, type Random, type Simulation } from "@turnlog/engine";
import { countPlayers, jsonSchemasOf, parseSetup } from "@turnlog/engine/internal";
import { inferLayout, type Sample } from "./infer-layout.ts";
import { playAtRandom } from "./random-play.ts";
import { ViewEncoder } from "./view-encoder.ts";

const MAX_SAMPLES = 1000;
/** Large views are sampled less often, so that all of them take about this many characters. */
const MAX_SAMPLED_SIZE = 4_000_000;

/** An encoder for a game's views, laid out from seeded playouts: the same game and setup always give the same one. */
export function viewEncoderFor(game: Game, setup?: unknown): ViewEncoder {
  const players = countPlayers(game, parseSetup(game, setup));
  return new ViewEncoder(inferLayout(sampleViews(game, setup, players), players, enumsOf(game)), players);
}

/** Views of every seat, from the start to the end of random matches. */
function sampleViews(game: Game, setup: unknown, players: number): Sample[] {
  return samplePositions(game, setup, (position, random) => {
    const isActive = position.active.length > 0 && random.float() < 0.5;
    const seat = isActive ? random.pick(position.active) : random.int(0, players - 1);
    return { value: copy(position.view(seat)), seat };
  });
}

/** What `take` makes of some positions of random matches, in no order. */
export function samplePositions<Taken>(
  game: Game,
  setup: unknown,
  take: (position: Simulation, random: Random, step: number) => Taken,
): Taken[] {
  const random = createRandom("views");
  const samples: Taken[] = [];
  let capacity: number | undefined;
  let seen = 0;
  playAtRandom(game, setup, random, (position, played) => {
    capacity ??= Math.min(MAX_SAMPLES, Math.ceil(MAX_SAMPLED_SIZE / roughSize(position.view(0))));
    // Reservoir sampling gives every position the same chance to be kept.
    const slot = seen++ < capacity ? samples.length : random.int(0, seen - 1);
    if (slot < capacity) samples[slot] = take(position, random, played?.step ?? 0);
  });
  return samples;
}

/** The sets of texts that the game's commands and events list, smallest first. Random play may never show them all. */
export function enumsOf(game: Game): string[][] {
  const enums: string[][] = [];
  const visit = (part: unknown): void => {
    if (!isContainer(part)) return;
    if (Array.isArray(part.enum)) enums.push(part.enum.filter((value) => typeof value === "string"));
    for (const child of Object.values(part)) visit(child);
  };
  visit(jsonSchemasOf(game));
  return enums.sort((a, b) => a.length - b.length);
}
