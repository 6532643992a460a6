import type { ASTNode } from "@marcbachmann/cel-js";

const LOOPS: readonly string[] = ["all", "exists", "exists_one", "filter", "map"];

/** A macro that goes through a list, such as `events.exists(e, …)`. */
export interface Loop {
  readonly macro: string;
  readonly list: ASTNode;
  readonly variable: Extract<ASTNode, { op: "id" }>;
  /** The condition, the transform, or both in that order. */
  readonly bodies: readonly ASTNode[];
}

export function asLoop(node: ASTNode): Loop | undefined {
  if (node.op !== "rcall" || !LOOPS.includes(node.args[0])) return undefined;
  const [macro, list, [variable, ...bodies]] = node.args;
  return variable?.op === "id" && bodies.length > 0 ? { macro, list, variable, bodies } : undefined;
}

/** The operands of a chain of `&&`, or else the node alone. */
export function conjuncts(node: ASTNode): ASTNode[] {
  return node.op === "&&" ? node.args.flatMap(conjuncts) : [node];
}

export function childrenOf(node: ASTNode): readonly ASTNode[] {
  switch (node.op) {
    case "value":
    case "id":
      return [];
    case ".":
    case ".?":
      return [node.args[0]];
    case "!_":
    case "-_":
      return [node.args];
    case "call":
      return node.args[1];
    case "rcall":
      return [node.args[1], ...node.args[2]];
    case "map":
      return node.args.flat();
    default:
      return node.args;
  }
}

/** The text of a node that is a string literal. */
export function textOf(node: ASTNode): string | undefined {
  return node.op === "value" && typeof node.args === "string" ? node.args : undefined;
}
