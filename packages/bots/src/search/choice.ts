import { copy, isContainer, sameJson } from "@turnlog/base";
import type { Tagged } from "@turnlog/engine";
import type { Proof } from "./evaluator.ts";
import { hashJson } from "./hash.ts";
import type { Situations } from "./situation.ts";

/** A point of the search tree. It stands for the commands that led to it, whatever the dice and the secrets were. */
export class Branch {
  /** What each seat has tried here. */
  choices: (ChoiceNode | undefined)[] | undefined = undefined;
  /** After one of several simultaneous commands: where each command of the next seat leads. */
  joint: Map<Edge, Branch> | undefined = undefined;

  together(edge: Edge): Branch {
    this.joint ??= new Map();
    const branch = this.joint.get(edge) ?? new Branch();
    this.joint.set(edge, branch);
    return branch;
  }
}

/** A seat's command, and how it has fared. */
export class Edge extends Branch {
  visits = 0;
  total = 0;
  /** How often it could have been picked. With chance or secrets, a command is not legal on every visit. */
  offers = 0;
  /** How the game ends after it if all play their best, once that is known. */
  proof: Proof | undefined = undefined;

  constructor(
    readonly choice: ChoiceNode,
    readonly command: Tagged,
  ) {
    super();
  }

  /** What the command is worth to its seat. */
  get value(): number {
    return this.proof ? this.proof.values[this.choice.player] : this.total / this.visits;
  }
}

/** The commands that one seat has had at one point of the tree. */
export class ChoiceNode {
  /** Those of the first visit. */
  readonly edges: readonly Edge[];
  /** What the seat has seen here, where chance or secrets make that differ from visit to visit. */
  situations: Situations | undefined = undefined;
  /** Whether most commands were untried when they were last gone through. */
  isFresh = false;
  #byHash: Map<number, Edge> | undefined;

  constructor(
    readonly player: number,
    legal: readonly Tagged[],
  ) {
    this.edges = legal.map((command) => this.#edgeOf(command));
  }

  /** The edges for what is legal on this visit. */
  among(legal: readonly Tagged[]): readonly Edge[] {
    return legal.map((command, index) => this.edgeAt(command, index));
  }

  /** The edge for the command that `legal` has at this index. */
  edgeAt(command: Tagged, index: number): Edge {
    const { edges } = this;
    return index < edges.length && sameJson(edges[index].command, command) ? edges[index] : this.#lookUp(command);
  }

  /** The edge that is proven best: a win, or the best of all once every one is proven. */
  provenBest(): Edge | undefined {
    const win = this.edges.find(({ proof }) => proof?.results[this.player] === "won");
    return win ?? (this.edges.every(({ proof }) => proof) ? this.edges.toSorted(byMerit)[0] : undefined);
  }

  #lookUp(command: Tagged): Edge {
    if (!this.#byHash) {
      this.#byHash = new Map();
      for (const edge of this.edges) this.#byHash.set(slotOf(this.#byHash, edge.command), edge);
    }
    const slot = slotOf(this.#byHash, command);
    const known = this.#byHash.get(slot);
    if (known) return known;
    const edge = this.#edgeOf(command);
    this.#byHash.set(slot, edge);
    return edge;
  }

  // A command may hold a piece of the simulation's state, which is about to change.
  #edgeOf(command: Tagged): Edge {
    return new Edge(this, hasParts(command) ? copy<Tagged>(command) : command);
  }
}

function hasParts(value: unknown): boolean {
  if (isContainer(value)) for (const key in value) if (isContainer(value[key])) return true;
  return false;
}

/** Where a command's edge is, or belongs: at its hash, or the next number that no other command has taken. */
function slotOf(edges: ReadonlyMap<number, Edge>, command: Tagged): number {
  for (let slot = hashJson(command) >> 1; ; slot++) {
    const edge = edges.get(slot);
    if (!edge || sameJson(edge.command, command)) return slot;
  }
}

const RANKS = { won: 1, open: 0, lost: -1 };

/** Sorts the better edge first. Of two proven losses, the one that took longer to prove is the harder to exploit. */
export function byMerit(a: Edge, b: Edge): number {
  const rankOf = ({ proof, choice }: Edge): number => RANKS[proof?.results[choice.player] ?? "open"];
  return rankOf(b) - rankOf(a) || b.value - a.value || b.visits - a.visits;
}
