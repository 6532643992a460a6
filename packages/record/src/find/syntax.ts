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

/** `cel.bind(name, value, body)`, which names a value within its body. */
export function asBinding(node: ASTNode): { name: string; value: ASTNode; body: ASTNode } | undefined {
  if (node.op !== "rcall" || node.args[0] !== "bind") return undefined;
  const [name, value, body] = node.args[2];
  return name?.op === "id" ? { name: name.args, value, body } : undefined;
}

/** A node and all that are within it. */
export function nodesOf(node: ASTNode): ASTNode[] {
  return [node, ...childrenOf(node).flatMap(nodesOf)];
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
