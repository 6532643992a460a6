import type { Tagged } from "@turnlog/engine";
import type { Place, Site } from "./probes.ts";

/** The member of the game that the engine was calling. */
export type Rule = "start" | "refuse" | "resolve" | "reduce" | "outcome" | "active";

/** A line as it ran once. */
export interface Line {
  readonly kind: "line";
  readonly place: Place;
  /** Its values, its conditions and its dice, in the order that they came. */
  readonly notes: string[];
  /** The later lines of its statement, and the calls, passes and events that came of it. */
  readonly children: TraceNode[];
}

/** One call of a function, or one pass through a loop. */
export interface Block {
  readonly kind: "call" | "pass";
  readonly site: Site;
  readonly rule: Rule;
  /** The first is its head, with its variables. */
  readonly lines: Line[];
  /** Where its first statement stands. */
  entry?: Site;
  /** What it returned, in words, and the numbers in that. */
  result?: string;
  numbers: readonly number[];
  /** The `code` of what it returned, which a refusal has. */
  code?: unknown;
  /** How many lines ran in it and in all that it called. */
  size: number;
  /** Whether an event, a throw or the refusal came from within it. */
  isEventful: boolean;
  hasDice?: boolean;
}

/** An event, where it was emitted. */
export interface Emission {
  readonly kind: "event";
  /** Its place among the step's events. */
  readonly index: number;
  readonly event: Tagged;
  /** The calls of `reduce`. */
  readonly children: TraceNode[];
}

export type TraceNode = Line | Block | Emission;

export function isBlock(node: TraceNode): node is Block {
  return node.kind === "call" || node.kind === "pass";
}

/** The blocks that a block began itself. */
export function blocksIn({ lines }: Block): Block[] {
  return lines.flatMap(({ children }) => children.filter(isBlock));
}

/** Some nodes and all that is within them, in the order that they began. */
export function* descend(nodes: readonly TraceNode[]): Generator<TraceNode> {
  for (const node of nodes) {
    yield node;
    yield* descend(isBlock(node) ? node.lines : node.children);
  }
}

/** What every step goes through: a `refuse` that lets it pass, `reduce`, the fog, and asking who is next. */
export function isRoutine(node: TraceNode): boolean {
  if (!isBlock(node) || node.isEventful) return false;
  if (node.site.kitRole === "bookkeeping") return true;
  if (node.rule === "resolve" || node.rule === "start") return false;
  return node.rule !== "outcome" || node.result === undefined || node.result === "undefined";
}
