import { canonicalJson, copy, quote, sameJson, sha256 } from "@turnlog/base";
import { type Game, type Simulation, simulateFrom, type Tagged } from "@turnlog/engine";
import { DiceEnumerator, type Draw, openGame, Referee, Stream } from "@turnlog/engine/internal";
import { listedButRefused } from "../laws/listing.ts";
import { assertInvariants, assertStanding, assertStepInvariants, stuck } from "../laws/standing.ts";
import { assertPlainState } from "../laws/tree.ts";
import type { Task } from "../sandbox/sandbox.ts";
import type { ScriptedMove, Start } from "../script.ts";

/** A position at one depth: a state and a place in the stream. */
interface SearchNode {
  /** The first way that was found to it. */
  readonly trail: Trail | undefined;
  /** As JSON, which takes less room than objects. Absent if no step will be taken from here. */
  readonly state: string | undefined;
  readonly draws: number;
  sequences: bigint;
}

/** A step, or without a move the start, and all that came before it. */
interface Trail {
  readonly previous?: Trail;
  readonly move?: ScriptedMove;
  /** How the dice fell, if all are searched. */
  readonly dice?: readonly Draw[];
}

/** The way to a position. */
export interface CommandPath {
  readonly moves: readonly ScriptedMove[];
  /** If all dice are searched: how they fell at the start, and in each step. */
  readonly dice: readonly (readonly Draw[])[];
}

/** The positions of the depth under way, by their keys. */
type Positions = Map<string, SearchNode>;

/** How many sequences of one length there are, and how many positions they reach. */
export interface Layer {
  readonly sequences: bigint;
  readonly positions: number;
}

/** Why a search stopped: it reached its depth, the game's end or a cap, or was told to. */
export type SearchEnd = "done" | "exhausted" | "positions" | "memory" | "aborted";

/** A longer state is known by its digest. */
const LONGEST_KEY = 160;
const DIGEST_LENGTH = 40;
/** How much JSON the states of one depth may come to, so that large ones stop the search before memory does. */
export const MAX_LAYER_CHARACTERS = 250_000_000;

/** A breadth-first search of every sequence of listed commands, so that the first fault it meets is a shortest one. */
export class ExhaustiveSearch {
  /** The depths that have been searched whole. */
  readonly layers: Layer[] = [];
  /** How many positions there have been, at all depths. */
  positions = 0;
  /** Whether the game is over in every position of the last depth. */
  isExhausted = true;
  /** The `unlisted` and `hinted` types that may have had more commands than the examples that were played. */
  readonly sampledTypes = new Set<string>();
  readonly #game: Game;
  readonly #start: Start;
  /** There is none if all dice are searched. */
  readonly #stream: SeekableStream | undefined;
  #enumerator: DiceEnumerator | undefined;
  #frontier: SearchNode[] = [];
  #characters = 0;
  #trail: Trail | undefined;

  /** Without a seed it tries every way that the dice can fall. `start` is that of any seed. */
  constructor(game: Game, seed: string | undefined, start: Start) {
    this.#game = game;
    this.#start = start;
    this.#stream = seed === undefined ? undefined : new SeekableStream(seed);
  }

  /** The way to where the search stands, the step under way included. */
  get route(): CommandPath {
    const trails: Trail[] = [];
    for (let at = this.#trail; at; at = at.previous) trails.unshift(at);
    return {
      moves: trails.flatMap(({ move }) => move ?? []),
      dice: trails.map(({ dice }) => dice ?? this.#enumerator?.path ?? []),
    };
  }

  /** Why the dice of the step under way cannot be listed, if that is what it failed on. */
  get refusal(): Error | undefined {
    return this.#enumerator?.refusal;
  }

  /** Searches one depth more, from 0. A depth that is cut short by a cap is not counted. */
  *deepen(isLast: boolean, maxPositions: number, signal?: AbortSignal): Task<SearchEnd> {
    const next: Positions = new Map();
    this.positions = this.layers.reduce((sum, layer) => sum + layer.positions, 0);
    this.#characters = 0;
    this.isExhausted = true;
    for (const _ of this.layers.length === 0 ? this.#begin(next, isLast) : this.#expandAll(next, isLast)) {
      if (this.positions > maxPositions) return "positions";
      if (this.#characters > MAX_LAYER_CHARACTERS) return "memory";
      if (signal?.aborted && this.layers.length > 0) return "aborted";
      yield;
    }
    if (next.size === 0) return "exhausted";
    this.#frontier = [...next.values()];
    const sequences = this.#frontier.reduce((sum, position) => sum + position.sequences, 0n);
    this.layers.push({ sequences, positions: next.size });
    return "done";
  }

  *#begin(next: Positions, isLast: boolean): Task {
    const game = this.#game;
    for (const dice of this.#rolls(this.#start.draws, () => `the start of ${game.name}`)) {
      this.#trail = {};
      const { state } = this.#stream ? this.#start : openGame(game, this.#start, dice);
      this.#add(simulateFrom(game, state, dice), dice, next, isLast).sequences = 1n;
      yield;
    }
  }

  *#expandAll(next: Positions, isLast: boolean): Task {
    for (const position of this.#frontier) {
      if (position.state !== undefined) yield* this.#expand(position, JSON.parse(position.state), next, isLast);
    }
  }

  *#expand(from: SearchNode, before: object, next: Positions, isLast: boolean): Task {
    const game = this.#game;
    this.#trail = from.trail;
    const active = game.active(before);
    const listings = active.map((player) => game.legal(before, player));
    if (listings.every((listed) => listed.length === 0) && !game.unlisted?.length)
      throw stuck(game, { state: before, active });
    for (const type of [...(game.unlisted ?? []), ...(game.hinted ?? [])]) {
      // A game with `offers` lists an example of every type that can be sent. Another may list none.
      if (!game.offers || listings.flat().some((command) => command.type === type)) this.sampledTypes.add(type);
    }
    for (const [index, player] of active.entries()) {
      const reached = new Map<SearchNode, Tagged[]>();
      for (const command of listings[index]) {
        const move = { player, command };
        for (const dice of this.#rolls(from.draws, () => `${quote(command)} at step ${this.layers.length}`)) {
          this.#trail = { previous: from.trail, move };
          const position = this.#add(this.#step(before, move, dice), dice, next, isLast);
          // A command that is listed twice, or that two rolls take to one position, is still one sequence.
          const others = reached.get(position) ?? [];
          if (!others.some((other) => sameJson(other, command))) {
            position.sequences += from.sequences;
            reached.set(position, [...others, command]);
          }
          yield;
        }
      }
    }
  }

  /** The dice for each run of a step: the seed's, or every way that they can fall. */
  *#rolls(draws: number, subject: () => string): Generator<Stream> {
    if (this.#stream) {
      this.#stream.position = draws;
      return yield this.#stream;
    }
    this.#enumerator = new DiceEnumerator(subject);
    do yield this.#enumerator;
    while (this.#enumerator.next());
  }

  #step(before: object, move: ScriptedMove, dice: Stream): Simulation {
    const [game, { player }] = [this.#game, move];
    const referee = new Referee(game, this.#start.names.length, copy<object>(before), dice);
    const result = referee.play(this.layers.length, player, move.command);
    if (!result.ok) throw listedButRefused(move, result.refusal);
    const { command, events } = result.step;
    const after = referee.working.state;
    assertPlainState(after);
    assertStepInvariants(game, { before, player, command, events, after });
    return referee.working;
  }

  #add(reached: Simulation, { draws }: Stream, next: Positions, isLast: boolean): SearchNode {
    const key = keyOf(reached.state, draws);
    const known = next.get(key);
    if (known) return known;
    assertInvariants(this.#game, reached.state);
    assertStanding(reached, this.#start.names.length);
    const state = reached.outcome || isLast ? undefined : JSON.stringify(reached.state);
    const trail = state === undefined ? undefined : { ...this.#trail, dice: this.#enumerator?.path };
    const position = { trail, state, draws, sequences: 0n };
    next.set(key, position);
    this.positions++;
    this.isExhausted &&= reached.outcome !== undefined;
    this.#characters += state?.length ?? 0;
    return position;
  }
}

function keyOf(state: object, draws: number): string {
  const text = `${draws}${canonicalJson(state)}`;
  return text.length > LONGEST_KEY ? sha256().update(text).hex().slice(0, DIGEST_LENGTH) : text;
}

/** A stream that can be wound to any position at no cost, as every position of an exploration needs. */
class SeekableStream extends Stream {
  position = 0;
  readonly #drawn: number[] = [];

  override get draws(): number {
    return this.position;
  }

  override float(): number {
    while (this.#drawn.length <= this.position) this.#drawn.push(super.float());
    return this.#drawn[this.position++];
  }
}
