import type { Random, Tagged } from "turnlog";
import { canonicalJson, copy, sameJson } from "#engine";

/** A point of the search tree. It stands for the commands that led to it, whatever the dice and the secrets were. */
export class Branch {
  /** What each seat has tried here. */
  choices: (Choice | undefined)[] | undefined;
  /** After one of several simultaneous commands: where each command of the next seat leads. */
  #joint: Map<Edge, Branch> | undefined;

  together(edge: Edge): Branch {
    this.#joint ??= new Map();
    const branch = this.#joint.get(edge) ?? new Branch();
    this.#joint.set(edge, branch);
    return branch;
  }
}

/** A seat's command, and how it has fared. */
export class Edge extends Branch {
  visits = 0;
  total = 0;
  /** How often it could have been picked. With chance or secrets, a command is not legal on every visit. */
  offers = 0;

  constructor(
    readonly player: number,
    readonly command: Tagged,
  ) {
    super();
  }
}

/** The commands that one seat has had at one point of the tree. */
export class Choice {
  /** Those of the first visit. */
  readonly edges: readonly Edge[];
  readonly #player: number;
  #byText: Map<string, Edge> | undefined;

  constructor(player: number, legal: readonly Tagged[]) {
    this.#player = player;
    this.edges = legal.map((command) => this.#edgeOf(command));
  }

  /** The edges for what is legal on this visit. */
  among(legal: readonly Tagged[]): readonly Edge[] {
    const { edges } = this;
    return legal.map((command, index) =>
      index < edges.length && sameJson(edges[index].command, command) ? edges[index] : this.#lookUp(command),
    );
  }

  #lookUp(command: Tagged): Edge {
    this.#byText ??= new Map(this.edges.map((edge) => [canonicalJson(edge.command), edge]));
    const text = canonicalJson(command);
    const edge = this.#byText.get(text) ?? this.#edgeOf(command);
    this.#byText.set(text, edge);
    return edge;
  }

  // A command may hold a piece of the simulation's state, which is about to change.
  #edgeOf(command: Tagged): Edge {
    return new Edge(this.#player, copy<Tagged>(command));
  }
}

/** An edge not yet tried, at random; after those, the one with the highest upper confidence bound (UCB1). */
export function select(edges: readonly Edge[], exploration: number, random: Random): Edge {
  let untried = 0;
  for (const edge of edges) {
    edge.offers++;
    if (edge.visits === 0) untried++;
  }
  if (untried > 0) {
    let skip = random.int(0, untried - 1);
    for (const edge of edges) if (edge.visits === 0 && skip-- === 0) return edge;
  }
  let best = edges[0];
  let highest = Number.NEGATIVE_INFINITY;
  let ties = 0;
  let offers = 0;
  let logOffers = 0;
  for (const edge of edges) {
    if (edge.offers !== offers) {
      offers = edge.offers;
      logOffers = Math.log(offers);
    }
    const bound = edge.total / edge.visits + exploration * Math.sqrt(logOffers / edge.visits);
    if (bound > highest) {
      best = edge;
      highest = bound;
      ties = 1;
    } else if (bound === highest && random.int(0, ties++) === 0) best = edge;
  }
  return best;
}
