import type { BotStart, BotTurn, Game, Random, Simulation } from "turnlog";
import { commandsFor, Stream } from "#engine";
import { Branch, Choice, type Edge, select } from "./choice.ts";
import { Evaluator } from "./evaluator.ts";
import { indexOfBest, rollOut, stuck } from "./playout.ts";

/** Past this many edges the tree stops growing, so that a long search does not run out of memory. */
const MAX_EDGES = 2_000_000;

export interface SearchSettings {
  /** How many random steps follow the tree before a position is judged. */
  readonly depth: number;
  readonly exploration: number;
}

/**
 * UCT for one turn. Every iteration starts from a newly imagined position and rolls its own dice, so chance and
 * secrets are averaged over. Each seat maximises its own value, and simultaneous seats choose without seeing each other.
 */
export class TreeSearch {
  readonly #game: Game;
  readonly #player: number;
  readonly #turn: BotTurn;
  readonly #random: Random;
  readonly #settings: SearchSettings;
  readonly #evaluator: Evaluator;
  readonly #root = new Branch();
  readonly #own: Choice;
  #path: Edge[] = [];
  #edges = 0;
  /** No die has been rolled in this iteration, so the legal commands are those of the last visit. */
  #isCertain = true;

  constructor({ game, player, players }: BotStart, turn: BotTurn, settings: SearchSettings) {
    this.#game = game;
    this.#player = player;
    this.#turn = turn;
    this.#random = turn.random;
    this.#settings = settings;
    this.#evaluator = new Evaluator(game, players);
    this.#own = new Choice(player, turn.legal);
    this.#root.choices = [];
  }

  iterate(): void {
    const draws = this.#draws();
    const position = this.#turn.simulate();
    this.#isCertain = this.#draws() === draws;
    this.#path = [];
    let branch: Branch | undefined = this.#root;
    while (branch && position.active.length > 0) branch = this.#descend(branch, position);
    rollOut(this.#game, position, this.#settings.depth, this.#random);
    this.#evaluator.evaluate(position);
    for (const edge of this.#path) {
      edge.visits++;
      edge.total += this.#evaluator.values[edge.player];
    }
  }

  /** The index of the legal command that was tried most; of several, the one that fared best. */
  best(): number {
    const { edges } = this.#own;
    const most = edges.reduce((visits, edge) => Math.max(visits, edge.visits), 0);
    const totals = edges.map((edge) => (edge.visits === most ? edge.total : Number.NEGATIVE_INFINITY));
    return indexOfBest(totals, this.#random);
  }

  /** Plays one command for each active seat. Gives `undefined` on leaving the tree. */
  #descend(branch: Branch, position: Simulation): Branch | undefined {
    const active = position.active.length === 1 ? position.active : this.#ableSeats(position);
    if (active.length === 0) stuck(position);
    const first = branch === this.#root ? this.#player : active[0];
    if (!branch.choices && this.#edges >= MAX_EDGES) return undefined;
    if (active.length === 1) {
      const edge = this.#play(branch, position, first);
      return edge.visits > 0 ? edge : undefined;
    }
    const others = active.filter((player) => player !== first);
    let next: Branch = this.#play(branch, position, first);
    this.#isCertain = false;
    for (const player of others) {
      if (this.#canAct(position, player)) next = next.together(this.#play(branch, position, player));
    }
    if (next.choices) return next;
    next.choices = [];
    return undefined;
  }

  /** An active seat with nothing to send waits for the others. */
  #ableSeats(position: Simulation): number[] {
    return position.active.filter((player) => this.#canAct(position, player));
  }

  #canAct(position: Simulation, player: number): boolean {
    return commandsFor(this.#game, position, player).length > 0;
  }

  #play(branch: Branch, position: Simulation, player: number): Edge {
    const exploration = this.#settings.exploration * this.#evaluator.spread(player);
    const edge = select(this.#edgesAt(branch, position, player), exploration, this.#random);
    const draws = this.#draws();
    position.apply(player, edge.command);
    if (this.#draws() !== draws) this.#isCertain = false;
    this.#path.push(edge);
    return edge;
  }

  #edgesAt(branch: Branch, position: Simulation, player: number): readonly Edge[] {
    if (branch === this.#root && player === this.#player) return this.#own.edges;
    branch.choices ??= [];
    const known = branch.choices[player];
    if (known && this.#isCertain) return known.edges;
    const legal = commandsFor(this.#game, position, player);
    if (legal.length === 0) stuck(position);
    if (known) return known.among(legal);
    const choice = new Choice(player, legal);
    branch.choices[player] = choice;
    this.#edges += choice.edges.length;
    return choice.edges;
  }

  // NaN differs from itself, so dice that cannot be counted always seem to have been rolled.
  #draws(): number {
    return this.#random instanceof Stream ? this.#random.draws : Number.NaN;
  }
}
