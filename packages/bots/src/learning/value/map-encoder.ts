import type { Teams } from "@turnlog/engine";
import { isSeat } from "@turnlog/engine/internal";
import { type CellGrid, grid } from "@turnlog/grid";
import { sizeOf } from "../layout.ts";
import { ViewEncoder } from "../view-encoder.ts";
import {
  type Board,
  cellOf,
  cellsIn,
  contentOf,
  type Fields,
  fieldOf,
  itemsIn,
  type MapLayout,
  type Pieces,
  STANCES,
  type Stance,
  timeOf,
} from "./map-layout.ts";

// Policy files store a weight for each feature, so the features and their order must never change. Their ties may.

/** How large the weights of each sort of feature are expected to be. */
const SCALE = { amount: 2, count: 1, detail: 0.3, cell: 0.2, distance: 0.15, pair: 0.03, pattern: 0.5 };
/** An amount counts for at most so many times the largest that random play showed. */
const MAX_AMOUNT = 4;
/** Greater distances are not told apart. */
const MAX_DISTANCE = 23;
/** A shape on a board is as large as it can be with no more ways to fill it than this, and all of them together. */
const MAX_PATTERNS = { shape: 729, board: 100_000 };
const LINE_LENGTH = 4;
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

/** The features that a position has, from one seat's point of view, and how much it has of each. */
export interface Features {
  indexes: Int32Array;
  values: Float32Array;
  count: number;
  /** Each feature has a weight, one that is multiplied by the time, and one for each side. */
  time: number;
  side: number;
}

/** A feature's weight is a sum of parameters, each times a scale. Those with one name are one, so like features learn together. */
export type Tie = readonly [name: string, scale: number];

/** The pieces of one list that are all ours, all rivals' or all nobody's. The arrays hold those of the position in hand. */
interface Party {
  readonly list: Pieces;
  readonly stance: Stance;
  readonly kindCount: number;
  readonly kinds: number[];
  readonly cells: number[];
  /** The part of its health that each has lost. */
  readonly wounds: number[];
  count: number;
}

/** The index of the feature at a place of a block, for a piece of some kind. */
type Block = (kind: number, place: number) => number;
type Writer = (state: object, seat: number) => void;

/** Turns a state into features: patterns on its boards, its pieces' fields, cells and distances, and its other fields. */
export class MapEncoder {
  /** The index of each seat's side. */
  readonly sides: number[] = [];
  /** How many weights each feature has. */
  readonly stride: number;
  readonly #features: Features = {
    indexes: new Int32Array(256),
    values: new Float32Array(256),
    count: 0,
    time: 0,
    side: 0,
  };
  readonly #map: CellGrid;
  readonly #blocks: { readonly size: number; tiesOf(index: number): Tie[] }[] = [];
  readonly #writers: Writer[];
  #size = 0;

  constructor(
    readonly layout: MapLayout,
    teams: Teams,
  ) {
    for (const [side, seats] of teams.entries()) for (const seat of seats) this.sides[seat] = side;
    this.stride = 2 + teams.length;
    this.#map = grid(layout.isHex ? "hex" : "square4", layout.width, layout.height);
    const parties = layout.pieces.flatMap((list) =>
      list.stances.map(
        (stance): Party => ({
          list,
          stance,
          kindCount: list.kind?.values.length ?? 1,
          kinds: [],
          cells: [],
          wounds: [],
          count: 0,
        }),
      ),
    );
    const writeRest = this.#fieldsWriter(layout.rest, undefined);
    this.#writers = [
      (state, seat) => writeRest(state, seat, 0),
      ...layout.boards.map((board) => this.#boardWriter(board)),
      ...layout.pieces.map((list) => this.#piecesWriter(list, parties)),
      ...parties.flatMap((party) => parties.map((other) => this.#distancesWriter(party, other))),
    ];
  }

  get weightCount(): number {
    return this.#size * this.stride;
  }

  /** The ties of each feature in turn. */
  *ties(): Generator<Tie[]> {
    for (const { size, tiesOf } of this.#blocks) for (let index = 0; index < size; index++) yield tiesOf(index);
  }

  /** What it gives is good until the next call. */
  encode(state: object, seat: number): Features {
    const features = this.#features;
    features.count = 0;
    features.time = timeOf(state, this.layout);
    features.side = this.sides[seat];
    for (const write of this.#writers) write(state, seat);
    return features;
  }

  #add(index: number, value: number): void {
    const features = this.#features;
    if (features.count === features.indexes.length) {
      features.indexes = Int32Array.from([...features.indexes, ...features.indexes]);
      features.values = Float32Array.from([...features.values, ...features.values]);
    }
    features.indexes[features.count] = index;
    features.values[features.count++] = value;
  }

  /** An amount has two features, itself and its root: the last of a thing often counts most. */
  #addAmount(index: number, amount: number): void {
    const bounded = Math.max(-MAX_AMOUNT, Math.min(MAX_AMOUNT, amount));
    this.#add(index, bounded);
    if (bounded > 0) this.#add(index + 1, Math.sqrt(bounded) / 2);
  }

  /** Makes room for some features, and gives the index of the first. */
  #reserve(size: number, tiesOf: (index: number) => Tie[]): number {
    this.#blocks.push({ size, tiesOf });
    this.#size += size;
    return this.#size - size;
  }

  /** Room for `width` features of each kind of piece. Kinds learn from each other, and what helps a rival harms us. */
  #block(party: Party | undefined, width: number, tiesOf: (place: number) => Tie[]): Block {
    const start = this.#reserve((party?.kindCount ?? 1) * width, (index) => {
      const ties = tiesOf(index % width);
      if (!party) return ties;
      const { list, stance } = party;
      const [owners, sign] = [stance === "nobody" ? "unowned" : "owned", stance === "rival" ? -1 : 1];
      return ties.flatMap(([name, scale]) =>
        [Math.floor(index / width), "any"].flatMap((kind): Tie[] => [
          [`${list.field} ${kind} ${stance} ${name}`, scale / 2],
          [`${list.field} ${kind} ${owners} ${name}`, sign * scale],
        ]),
      );
    });
    return (kind, place) => start + kind * width + place;
  }

  /** A feature for being there at all, and those of each input. Beside its health, a piece's fields are details. */
  #fieldsWriter(
    { layout, flags }: Fields,
    party: Party | undefined,
  ): (value: unknown, seat: number, kind: number) => void {
    const players = this.sides.length;
    const [encoder, size] = [new ViewEncoder(layout, players), sizeOf(layout, players)];
    const inputs = new Float32Array(encoder.size);
    const isFlag = new Uint8Array(size);
    for (const input of flags) isFlag[input] = 1;
    const counts = this.#block(party, 1, () => [["count", SCALE.count]]);
    const fields = this.#block(party, 2 * size, (place) => [
      [`field ${place}`, isFlag[place >> 1] || party?.list.health ? SCALE.detail : SCALE.amount],
    ]);
    return (value, seat, kind) => {
      this.#add(counts(kind, 0), 1);
      encoder.encode(value, seat, inputs);
      for (let input = 0; input < size; input++) {
        const amount = inputs[players + input];
        if (amount === 0) continue;
        if (isFlag[input]) this.#add(fields(kind, 2 * input), amount);
        else this.#addAmount(fields(kind, 2 * input), amount);
      }
    };
  }

  /** N-tuples: each short line and each small window has a feature for each way to fill it. */
  #boardWriter({ field, contents, holdsSeats }: Board): Writer {
    const [players, { length: ways }] = [this.sides.length, contents];
    const tuples = this.#shapes(ways).flatMap((shape, sort) =>
      this.#placings(shape).map((cells) => ({
        cells,
        start: this.#reserve(ways ** cells.length, (pattern) => [
          [`${field} ${sort} ${pattern}`, SCALE.pattern],
          [`${field} ${sort} ${pattern} at ${cells[0]}`, SCALE.pattern],
        ]),
      })),
    );
    const codesByContent = new Map(contents.map((content, code) => [content, code]));
    const codes = new Int32Array(this.#map.cells.length);
    return (state, seat) => {
      const board = cellsIn(state, field, this.layout.width);
      for (let cell = 0; cell < codes.length; cell++) {
        const code = codesByContent.get(contentOf(board[cell])) ?? 0;
        codes[cell] = holdsSeats && code > 0 ? 1 + ((code - 1 - seat + players) % players) : code;
      }
      for (const { cells, start } of tuples) {
        let pattern = 0;
        for (let index = 0; index < cells.length; index++) pattern = pattern * ways + codes[cells[index]];
        if (pattern > 0) this.#add(start + pattern, 1);
      }
    };
  }

  /** As lists of offsets from their first cells. */
  #shapes(ways: number): number[][][] {
    const { width, height } = this.layout;
    const most = Math.min(MAX_PATTERNS.shape, MAX_PATTERNS.board / (2 * width * height));
    const longest = Math.min(LINE_LENGTH, Math.max(width, height));
    const length = [4, 3, 2].find((cells) => cells <= longest && ways ** cells <= most) ?? 1;
    const lines = DIRECTIONS.map(([x, y]) => Array.from({ length }, (_, step) => [step * x, step * y]));
    const window = (columns: number, rows: number): number[][] =>
      Array.from({ length: columns * rows }, (_, cell) => [cell % columns, Math.floor(cell / columns)]);
    return [...lines, ...(ways ** 6 <= most ? [window(3, 2), window(2, 3)] : ways ** 4 <= most ? [window(2, 2)] : [])];
  }

  /** The cells of a shape, wherever it fits. On hexes, the offsets are axial. */
  #placings(shape: readonly number[][]): number[][] {
    const { cells, cell, column, row } = this.#map;
    const shift = (y: number): number => (this.layout.isHex ? y >> 1 : 0);
    return cells
      .map((first) =>
        shape.flatMap(
          ([x, y]) => cell(column(first) - shift(row(first)) + x + shift(row(first) + y), row(first) + y) ?? [],
        ),
      )
      .filter(({ length }) => length === shape.length);
  }

  /** Writes each piece's fields and cell, and sorts the pieces into their parties. */
  #piecesWriter(list: Pieces, parties: readonly Party[]): Writer {
    const { field, place, owner, kind: kinds, health, gone } = list;
    const [{ sides, layout }, { cells, column, row }] = [this, this.#map];
    const kindsByName = new Map<unknown, number>(kinds?.values.map((name, kind) => [name, kind]));
    const fullest = Math.max(1, ...(health?.full ?? []));
    const [own, rival, nobody] = STANCES.map((stance) => {
      const party = parties.find((one) => one.list === list && one.stance === stance);
      return (
        party && {
          party,
          health: this.#block(party, 2, (place) => [[`health ${place}`, SCALE.amount]]),
          writeFields: this.#fieldsWriter(list.rest, party),
          cells: this.#block(party, cells.length, (cell) => [
            [`on ${cell}`, SCALE.cell],
            [`about ${column(cell) >> 1} ${row(cell) >> 1}`, SCALE.cell],
          ]),
        }
      );
    });
    return (state, seat) => {
      for (const group of [own, rival, nobody]) if (group) group.party.count = 0;
      const pieces = itemsIn(state, field);
      for (let index = 0; index < pieces.length; index++) {
        const piece = pieces[index];
        const left = health ? Number(fieldOf(piece, health.field)) : 1;
        if (!(left > 0) || (gone && fieldOf(piece, gone.field) === gone.value)) continue;
        const holder = owner === true ? index : owner === undefined ? -1 : fieldOf(piece, owner);
        const group = !isSeat(holder, sides.length) ? nobody : sides[holder] === sides[seat] ? own : rival;
        if (!group) continue;
        const kind = (kinds && kindsByName.get(fieldOf(piece, kinds.field))) ?? 0;
        group.writeFields(piece, seat, kind);
        if (health) this.#addAmount(group.health(kind, 0), left / fullest);
        const cell = cellOf(piece, place, layout);
        if (cell < 0) continue;
        this.#add(group.cells(kind, cell), 1);
        const { party } = group;
        party.kinds[party.count] = kind;
        party.wounds[party.count] = 1 - left / (health?.full[kind] ?? left);
        party.cells[party.count++] = cell;
      }
    };
  }

  /** How far each of a party is from the nearest of another. Between sides, also from each of them, by kind and by its wounds. */
  #distancesWriter(party: Party, other: Party): Writer {
    const { distance } = this.#map;
    const farthest = Math.min(MAX_DISTANCE, distance(0, this.#map.cells.length - 1));
    const span = farthest + 1;
    const isAlly = party.stance === other.stance;
    const whom = `${other.list.field} ${isAlly ? "ally" : party.stance === "nobody" || other.stance === "nobody" ? other.stance : "foe"}`;
    const tiesOf = (name: string, steps: number, scale: number): Tie[] =>
      [steps, `a${steps >> 1}`, `b${(steps + 1) >> 1}`, `c${steps >> 2}`, `d${(steps + 2) >> 2}`].map((band) => [
        `${name} ${whom} ${band}`,
        scale,
      ]);
    const nearest = this.#block(party, span, (steps) => tiesOf("nearest", steps, SCALE.distance / (isAlly ? 2 : 1)));
    const wounded =
      !isAlly && party.list.health && this.#block(party, span, (steps) => tiesOf("wounded", steps, SCALE.distance));
    const paired =
      STANCES.indexOf(party.stance) < STANCES.indexOf(other.stance) &&
      this.#block(party, other.kindCount * span, (place) => {
        const [kind, steps] = [Math.floor(place / span), place % span];
        return [
          ...tiesOf("pair", steps, SCALE.pair),
          ...tiesOf(`pair ${kind}`, steps, SCALE.pair).filter((_, band) => band % 3 === 0),
        ];
      });
    return () => {
      for (let one = 0; one < party.count; one++) {
        const [kind, cell, wound] = [party.kinds[one], party.cells[one], party.wounds[one]];
        let least = span;
        for (let another = 0; another < other.count; another++) {
          if (party === other && one === another) continue;
          const steps = Math.min(farthest, distance(cell, other.cells[another]));
          if (steps < least) least = steps;
          if (paired) this.#add(paired(kind, other.kinds[another] * span + steps), 1);
          if (wounded && wound > 0) this.#add(wounded(kind, steps), wound);
        }
        if (least < span) this.#add(nearest(kind, least), 1);
      }
    };
  }
}
