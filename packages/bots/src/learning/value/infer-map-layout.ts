import { copy, isContainer, type Path, sameJson, valueAt } from "@turnlog/base";
import { type Game, type Grid, type Point, sceneOf, startSimulation, type Teams } from "@turnlog/engine";
import { isSeat } from "@turnlog/engine/internal";
import { mean } from "../../search/statistics.ts";
import { inferLayout, type Sample } from "../infer-layout.ts";
import { sizeOf } from "../layout.ts";
import { enumsOf, samplePositions } from "../sample-views.ts";
import { ViewEncoder } from "../view-encoder.ts";
import { MapEncoder } from "./map-encoder.ts";
import {
  type Board,
  cellOf,
  cellsIn,
  contentOf,
  type Fields,
  fieldOf,
  itemsIn,
  LIMITS,
  type MapLayout,
  type MapSize,
  type Pieces,
  STANCES,
} from "./map-layout.ts";

const COORDINATES = [
  ["x", "y"],
  ["column", "row"],
  ["col", "row"],
];
const BOARD_NAMES = ["board", "cells", "grid", "squares"];
/** For a scene that draws no health bars. */
const HEALTH_NAMES = ["health", "hp", "life"];
/** Of what is not on the map, and of a piece's other fields. A search encodes these at every position that it weighs. */
const MAX_INPUTS = { state: 256, piece: 16 };
/** A number with fewer values is not taken for a cell. */
const MIN_CELLS = 3;
const MAX_SAMPLED_PIECES = 5000;

/** A position of a random match, and what its scene draws. */
interface Sighting {
  readonly state: object;
  readonly active: readonly number[];
  readonly step: number;
  readonly grid: Grid | undefined;
}

interface SeenPiece {
  readonly piece: unknown;
  readonly sighting: Sighting;
}

/** Finds a game's pieces and boards by comparing random positions with their scenes, or says why no value can be learnt. */
export function inferMapLayout(game: Game, setup: unknown, teams: Teams): MapLayout | string {
  const sightings = samplePositions(game, setup, ({ state, active }, _, step): Sighting => {
    const kept = copy<object>(state);
    return { state: kept, active: [...active], step, grid: sceneOf(game, kept, "all")?.grid };
  }).filter(({ active }) => active.length > 0);
  const sizes = sightings.flatMap(({ grid }) => (grid ? [mapSizeOf(grid)] : []));
  const map = sizes.at(0) ?? guessMapSize(sightings.map(({ state }) => state));
  if (!map) return "the game's scene has no grid";
  if (!sizes.every((size) => sameJson(size, map))) return "the map is not always of one size";
  if (map.width * map.height > LIMITS.cells) return `the map has more than ${LIMITS.cells} cells`;
  if (game.view && !game.imagine) return 'the game hides things with "view", and has no "imagine"';
  if (shareOf(sightings, ({ active }) => active.length > 1) > 0.5) return "the seats mostly move at the same time";

  const inference = new Inference(sightings, map, teams, enumsOf(game));
  const fields = keysOf(sightings.map(({ state }) => state));
  const boards = fields.flatMap((field) => inference.board(field) ?? []).slice(0, LIMITS.lists);
  const others = fields.filter((field) => !boards.some((board) => board.field === field));
  // A policy refuses a state that lacks a field of pieces, so one that comes and goes is read with the rest.
  const states = [startSimulation(game, { setup, seed: "start" }).state, ...sightings.map(({ state }) => state)];
  const lasting = others.filter((field) => states.every((state) => field in state));
  const pieces = lasting.flatMap((field) => inference.pieces(field) ?? []).slice(0, LIMITS.lists);
  if (boards.length + pieces.length === 0) return "no field of the state itself holds a board, or pieces with places";
  if (teams.flat().length === 1 && boards.length === 0 && pieces.every(({ owner }) => owner === undefined)) {
    return "it is a solo game, and no piece has the seat as its owner";
  }
  const rest = inference.fields(
    sightings.map(({ state, active }) => ({ value: state, seat: active[0] })),
    others.filter((field) => !pieces.some((list) => list.field === field)),
    MAX_INPUTS.state,
  );
  const clock = findClock(sightings);
  const layout = { ...map, pieces, boards, ...(clock && { clock }), rest };
  return new MapEncoder(layout, teams).weightCount <= LIMITS.weights
    ? layout
    : `a value would have more than ${LIMITS.weights} weights`;
}

export function mapSizeOf({ width, height, tiling }: Grid): MapSize {
  return { width, height, isHex: tiling === "hex" };
}

/** For a game that draws no grid: the size of a field that is named as a board, or the reach of its pieces' `x` and `y`. */
function guessMapSize(states: readonly object[]): MapSize | undefined {
  for (const field of keysOf(states).filter((name) => BOARD_NAMES.includes(name))) {
    const [rows, { length }] = [itemsIn(states[0], field), cellsIn(states[0], field)];
    const width = Array.isArray(rows[0]) ? rows[0].length : Math.sqrt(length);
    if (width > 2 && Number.isInteger(width) && length % width === 0)
      return { width, height: length / width, isHex: false };
  }
  const pieces = states.flatMap((state) => Object.keys(state).flatMap((field) => itemsIn(state, field)));
  const [width, height] = ["x", "y"].map(
    (name) => 1 + Math.max(...distinct(pieces.map((piece) => Number(fieldOf(piece, name))).filter(Number.isInteger))),
  );
  return width > 1 && height > 1 ? { width, height, isHex: false } : undefined;
}

class Inference {
  readonly players: number;

  constructor(
    readonly sightings: readonly Sighting[],
    readonly map: MapSize,
    readonly teams: Teams,
    readonly enums: readonly (readonly string[])[],
  ) {
    this.players = teams.flat().length;
  }

  board(field: string): Board | undefined {
    const boards = this.sightings.map(({ state }) => cellsIn(state, field));
    if (boards.some(({ length }) => length !== this.map.width * this.map.height)) return undefined;
    if (boards.every((board) => sameJson(board, boards[0]))) return undefined;
    const contents = distinct(boards.flatMap((board) => distinct(board.map(contentOf))));
    const seats = contents.filter((content) => isSeat(content, this.players)).sort((a, b) => a - b);
    const empty = contents.filter((content) => content === null || content === -1);
    const holdsSeats = seats.length === this.players && empty.length === 1 && contents.length === this.players + 1;
    return contents.length <= LIMITS.contents
      ? { field, contents: holdsSeats ? [...empty, ...seats] : contents, holdsSeats }
      : undefined;
  }

  pieces(field: string): Pieces | undefined {
    const seen = this.sightings
      .flatMap((sighting) => itemsIn(sighting.state, field).map((piece) => ({ piece, sighting })))
      .slice(0, MAX_SAMPLED_PIECES);
    const names = keysOf(seen.map(({ piece }) => piece)).filter((name) => name !== "id");
    const place = this.#place(seen, names);
    if (!place) return undefined;
    const free = names.filter((name) => !place.some(([first]) => first === name));
    const owner = this.#owner(field, seen, free);
    const gone = this.#gone(seen, free, place);
    const kind = this.#kind(
      seen,
      free.filter((name) => name !== gone?.field),
    );
    const ofKind = kind
      ? kind.values.map((value) => seen.filter(({ piece }) => fieldOf(piece, kind.field) === value))
      : [seen];
    const health = this.#health(seen, free, place, ofKind);
    // What its kind fixes, such as a unit's range, tells nothing more.
    const tells = (name: string): boolean => ofKind.some((some) => !isFixed(valuesOf(some, name)));
    const rest = free.filter((name) => ![owner, kind?.field, health?.field, gone?.field].includes(name) && tells(name));
    return {
      field,
      place,
      ...(owner !== undefined && { owner }),
      stances: this.#stances(seen, owner),
      ...(kind && { kind }),
      ...(health && { health }),
      ...(gone && { gone }),
      rest: this.fields(
        seen.map(({ piece, sighting }) => ({ value: piece, seat: sighting.active[0] })),
        rest,
        MAX_INPUTS.piece,
      ),
    };
  }

  /** Lays out some fields of the samples as those of a view are, leaving out those that are fixed. */
  fields(samples: readonly Sample[], names: readonly string[], maxInputs: number): Fields {
    const { players } = this;
    const kept = names.filter((name) => !isFixed(samples.map(({ value }) => fieldOf(value, name))));
    const parts = samples.map(({ value, seat }) => ({
      value: Object.fromEntries(kept.map((name) => [name, fieldOf(value, name)])),
      seat,
    }));
    const { fields = [] } = inferLayout(parts, players, this.enums, maxInputs);
    const layout = { fields: fields.filter(([, field]) => sizeOf(field, players) > 0) };
    const encoder = new ViewEncoder(layout, players);
    const encoded = parts.map(({ value, seat }) => encoder.encode(value, seat).subarray(players));
    const isFlag = (input: number): boolean =>
      sameJson(distinct(encoded.map((inputs) => inputs[input])).sort(), [0, 1]);
    return { layout, flags: [...encoded[0].keys()].filter(isFlag) };
  }

  /** Coordinates are known by their names, and a cell's number by the scene, which draws something there. */
  #place(seen: readonly SeenPiece[], names: readonly string[]): Pieces["place"] | undefined {
    const paths = [[], ...names.map((name) => [name])];
    const pairs = paths.flatMap((path) => COORDINATES.map((pair) => pair.map((name) => [...path, name])));
    const pair = pairs.find((place) => shareOf(seen, ({ piece }) => cellOf(piece, place, this.map) >= 0) > 0.5);
    if (pair) return pair;
    for (const layer of ["cells", "terrain"] as const) {
      const path = best(paths, (candidate) => this.#fit(seen, [candidate], layer));
      if (path) return [path];
    }
  }

  /** From 0, if a layer of the scene is drawn at these places no more often than elsewhere, to 1 if it always is. */
  #fit(seen: readonly SeenPiece[], place: Pieces["place"], layer: "cells" | "terrain"): number {
    const { width, height } = this.map;
    const drawnByCell = new Map<number, number[]>();
    for (const { piece, sighting } of seen) {
      const cell = cellOf(piece, place, this.map);
      if (cell < 0) continue;
      if (!drawnByCell.has(cell)) drawnByCell.set(cell, []);
      drawnByCell.get(cell)?.push(Number(this.#at(sighting.grid?.[layer], cell) !== undefined));
    }
    // Seats and small amounts would pass for cells of the first row, where there may always be a wall.
    if (
      drawnByCell.size < MIN_CELLS ||
      Math.max(...drawnByCell.keys()) < Math.max(this.players, height > 1 ? width : 0)
    )
      return 0;
    const byChance = mean(this.sightings.map(({ grid }) => (grid?.[layer]?.length ?? 0) / (width * height)));
    return byChance < 1 ? (mean(Array.from(drawnByCell.values(), mean)) - byChance) / (1 - byChance) : 0;
  }

  #at<Drawn extends Point>(layer: readonly Drawn[] | undefined, cell: number): Drawn | undefined {
    return layer?.findLast(({ x, y }) => y * this.map.width + x === cell);
  }

  /** The kit's pieces have an `owner`. Any other field must have named every seat. */
  #owner(field: string, seen: readonly SeenPiece[], names: readonly string[]): Pieces["owner"] {
    const { players } = this;
    const seatsIn = (name: string): unknown[] => distinct(valuesOf(seen, name)).filter((value) => (value ?? -1) !== -1);
    if (names.includes("owner") && seatsIn("owner").every((value) => isSeat(value, players))) return "owner";
    if (players === 1) return undefined;
    if (this.sightings.every(({ state }) => itemsIn(state, field).length === players)) return true;
    return names.find(
      (name) => seatsIn(name).length === players && seatsIn(name).every((value) => isSeat(value, players)),
    );
  }

  #stances(seen: readonly SeenPiece[], owner: Pieces["owner"]): Pieces["stances"] {
    const areOwned = seen.map(
      ({ piece }) => owner === true || (owner !== undefined && isSeat(fieldOf(piece, owner), this.players)),
    );
    const occurs = {
      own: areOwned.includes(true),
      rival: areOwned.includes(true) && this.teams.length > 1,
      nobody: areOwned.includes(false),
    };
    return STANCES.filter((stance) => occurs[stance]);
  }

  /** Each kind learns where it should be. Failing a text, a flag tells kinds apart, as whether a piece carries a load. */
  #kind(seen: readonly SeenPiece[], names: readonly string[]): Pieces["kind"] {
    for (const field of names) {
      const texts = distinct(valuesOf(seen, field));
      if (texts.length < 2 || !texts.every((text) => typeof text === "string")) continue;
      const values = this.enums.find((known) => texts.every((text) => known.includes(text))) ?? texts.sort();
      if (values.length <= LIMITS.kinds) return { field, values: [...values] };
    }
    const flag = names.find((name) => valuesOf(seen, name).every((value) => typeof value === "boolean"));
    return flag === undefined ? undefined : { field: flag, values: [false, true] };
  }

  /** It is what the scene's health bars show. */
  #health(
    seen: readonly SeenPiece[],
    names: readonly string[],
    place: Pieces["place"],
    ofKind: readonly (readonly SeenPiece[])[],
  ): Pieces["health"] {
    const numbers = names.filter((name) => valuesOf(seen, name).every((value) => typeof value === "number"));
    const bars = seen.map(
      ({ piece, sighting }) => this.#at(sighting.grid?.cells, cellOf(piece, place, this.map))?.health?.value,
    );
    const fitOf = (name: string): number => shareOf(valuesOf(seen, name), (value, index) => value === bars[index]);
    const field = best(numbers, fitOf) ?? numbers.find((name) => HEALTH_NAMES.includes(name));
    return field === undefined
      ? undefined
      : { field, full: ofKind.map((some) => Math.max(1, ...valuesOf(some, field).map(Number))) };
  }

  /** A flag with which the scene mostly does not draw a piece, and without which it always does. */
  #gone(seen: readonly SeenPiece[], names: readonly string[], place: Pieces["place"]): Pieces["gone"] {
    const isHidden = ({ piece, sighting }: SeenPiece): boolean =>
      !this.#at(sighting.grid?.cells, cellOf(piece, place, this.map));
    const candidates = names.flatMap((field) => [true, false].map((value) => ({ field, value })));
    return candidates.find(({ field, value }) => {
      const [gone, there] = [value, !value].map((flag) => seen.filter(({ piece }) => fieldOf(piece, field) === flag));
      return shareOf(gone, isHidden) > 0.5 && there.length > 0 && !there.some(isHidden);
    });
  }
}

/** Of the numbers in the state or its objects, the one that goes most closely with the number of steps. */
function findClock(sightings: readonly Sighting[]): MapLayout["clock"] {
  const [{ state }] = sightings;
  const paths = keysOf([state]).flatMap((key) => [
    [key],
    ...keysOf([fieldOf(state, key)]).map((inner) => [key, inner]),
  ]);
  const timesAt = (path: Path): number[] => sightings.map(({ state }) => Number(valueAt(state, path)));
  const steps = sightings.map(({ step }) => step);
  const path = best(paths, (candidate) => Math.abs(correlation(timesAt(candidate), steps)) || 0);
  if (!path) return undefined;
  const [least, most] = [Math.min(...timesAt(path)), Math.max(...timesAt(path))];
  return { path, least, range: Math.max(1, most - least) };
}

/** The means are taken out first, or rounding would give a constant an infinite correlation. */
function correlation(xs: readonly number[], ys: readonly number[]): number {
  const covariance = (as: readonly number[], bs: readonly number[]): number => {
    const [meanA, meanB] = [mean(as), mean(bs)];
    return mean(as.map((a, index) => (a - meanA) * (bs[index] - meanB)));
  };
  return covariance(xs, ys) / Math.sqrt(covariance(xs, xs) * covariance(ys, ys));
}

/** The first candidate with the highest fit, if that is more than a half. */
function best<Candidate>(
  candidates: readonly Candidate[],
  fitOf: (candidate: Candidate) => number,
): Candidate | undefined {
  const fits = candidates.map(fitOf);
  const highest = Math.max(...fits);
  return highest > 0.5 ? candidates[fits.indexOf(highest)] : undefined;
}

/** A count that stayed at 0, a flag or a list may be one that only good play changes. */
function isFixed(values: readonly unknown[]): boolean {
  const isSetting = typeof values[0] === "string" || (typeof values[0] === "number" && values[0] !== 0);
  return values.length === 0 || (isSetting && values.every((value) => value === values[0]));
}

function keysOf(values: readonly unknown[]): string[] {
  return distinct(values.flatMap((value) => (isContainer(value) && !Array.isArray(value) ? Object.keys(value) : [])));
}

function valuesOf(seen: readonly SeenPiece[], name: string): unknown[] {
  return seen.map(({ piece }) => fieldOf(piece, name));
}

function shareOf<Item>(items: readonly Item[], holds: (item: Item, index: number) => boolean): number {
  return items.filter(holds).length / Math.max(1, items.length);
}

function distinct<Item>(items: readonly Item[]): Item[] {
  return [...new Set(items)];
}
