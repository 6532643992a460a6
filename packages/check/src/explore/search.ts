import type { Game, Tagged } from "turnlog";
import { canonicalJson, copy, Referee, sameJson } from "#engine";
import { sha256 } from "#platform";
import { listedButRefused } from "../laws/listing.ts";
import { assertInvariants, assertStanding, assertStepInvariants, stuck } from "../laws/standing.ts";
import { assertPlainState } from "../laws/tree.ts";
import type { Task } from "../sandbox/sandbox.ts";
import type { Move, Start } from "../script.ts";
import { SeekableStream } from "./seekable-stream.ts";

/** A position at one depth: a state and a place in the stream. */
interface SearchNode {
  /** The first way that was found to it. */
  readonly trail: Trail | undefined;
  /** As JSON, which takes less room than objects. Absent if no step will be taken from here. */
  readonly state: string | undefined;
  readonly draws: number;
  sequences: bigint;
}

interface Trail extends Move {
  readonly previous: Trail | undefined;
}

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
export class Search {
  /** The depths that have been searched whole. */
  readonly layers: Layer[] = [{ sequences: 1n, positions: 1 }];
  /** How many positions there have been, at all depths. */
  positions = 1;
  /** Whether the game is over in every position of the last depth. */
  isExhausted: boolean;
  readonly #game: Game;
  readonly #players: number;
  readonly #stream: SeekableStream;
  #frontier: SearchNode[];
  #characters = 0;
  #trail: Trail | undefined;

  constructor(game: Game, seed: string, { names, state, draws }: Start, isOver: boolean) {
    this.isExhausted = isOver;
    this.#game = game;
    this.#players = names.length;
    this.#stream = new SeekableStream(seed);
    this.#frontier = [{ trail: undefined, state: JSON.stringify(state), draws, sequences: 1n }];
  }

  /** The moves that lead to where the search stands, the one under way included. */
  get moves(): Move[] {
    const moves: Move[] = [];
    for (let at = this.#trail; at; at = at.previous) moves.push({ player: at.player, command: at.command });
    return moves.reverse();
  }

  /** Searches one depth more. A depth that is cut short by a cap is not counted. */
  *deepen(isLast: boolean, maxPositions: number, signal?: AbortSignal): Task<SearchEnd> {
    const next = new Map<string, SearchNode>();
    this.positions = this.layers.reduce((sum, layer) => sum + layer.positions, 0);
    this.#characters = 0;
    this.isExhausted = true;
    for (const position of this.#frontier) {
      if (position.state !== undefined) yield* this.#expand(position, JSON.parse(position.state), next, isLast);
      if (this.positions > maxPositions) return "positions";
      if (this.#characters > MAX_LAYER_CHARACTERS) return "memory";
      if (signal?.aborted) return "aborted";
    }
    if (next.size === 0) return "exhausted";
    this.#frontier = [...next.values()];
    const sequences = this.#frontier.reduce((sum, position) => sum + position.sequences, 0n);
    this.layers.push({ sequences, positions: next.size });
    return "done";
  }

  *#expand(from: SearchNode, before: object, next: Map<string, SearchNode>, isLast: boolean): Task {
    const game = this.#game;
    this.#trail = from.trail;
    const active = game.active(before);
    const listings = active.map((player) => game.legal(before, player));
    if (listings.every((listed) => listed.length === 0) && !game.unlisted?.length) throw stuck(game, active);
    for (const [index, player] of active.entries()) {
      const reached = new Map<SearchNode, Tagged[]>();
      for (const command of listings[index]) {
        const trail = { previous: from.trail, player, command };
        const position = this.#step(from, before, trail, next, isLast);
        // A command that is listed twice is still one sequence.
        const others = reached.get(position) ?? [];
        if (!others.some((other) => sameJson(other, command))) position.sequences += from.sequences;
        reached.set(position, [...others, command]);
        yield;
      }
    }
  }

  #step(from: SearchNode, before: object, trail: Trail, next: Map<string, SearchNode>, isLast: boolean): SearchNode {
    const [game, stream] = [this.#game, this.#stream];
    const { player } = trail;
    this.#trail = trail;
    stream.position = from.draws;
    const referee = new Referee(game, this.#players, copy<object>(before), stream);
    const result = referee.play(this.layers.length, player, trail.command);
    if (!result.ok) throw listedButRefused(trail, result.refusal);
    const { command, events } = result.step;
    const { state: after, outcome } = referee.working;
    assertPlainState(after);
    assertStepInvariants(game, { before, player, command, events, after });
    const key = keyOf(after, stream.draws);
    const known = next.get(key);
    if (known) return known;
    assertInvariants(game, after);
    assertStanding(referee.working, this.#players);
    const state = outcome || isLast ? undefined : JSON.stringify(after);
    const position = { trail: state === undefined ? undefined : trail, state, draws: stream.draws, sequences: 0n };
    next.set(key, position);
    this.positions++;
    this.isExhausted &&= outcome !== undefined;
    this.#characters += state?.length ?? 0;
    return position;
  }
}

function keyOf(state: object, draws: number): string {
  const text = `${draws}${canonicalJson(state)}`;
  return text.length > LONGEST_KEY ? sha256().update(text).hex().slice(0, DIGEST_LENGTH) : text;
}
