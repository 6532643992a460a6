import type { ASTNode } from "@marcbachmann/cel-js";
import { ANY, type Pattern } from "../inspect/field-search.ts";
import { VARIABLES } from "./expression.ts";
import { asLoop, childrenOf, conjuncts, type Loop, textOf } from "./syntax.ts";

/** A part of one of an expression's variables, such as `events[*].unit`. */
export interface Reference {
  readonly variable: string;
  readonly pattern: Pattern;
  /** The type that the event or command is known to have there, as after `e.type == "unitDied" &&`. */
  readonly type?: string;
}

/** All that an expression reads. */
export interface References {
  readonly parts: Reference[];
  /** The parts that it compares with a string literal. */
  readonly comparisons: { readonly part: Reference; readonly text: string }[];
}

/** What a node's value is a part of, if that can be told. A `map` makes a new list of parts. */
type Origin = Reference | { readonly items: Origin } | undefined;
type Scope = ReadonlyMap<string, Origin>;

export function referencesOf(root: ASTNode): References {
  const references: References = { parts: [], comparisons: [] };

  function trace(node: ASTNode, scope: Scope): Origin {
    const origin = originOf(node, scope);
    if (isReference(origin)) references.parts.push(origin);
    return origin;
  }

  function originOf(node: ASTNode, scope: Scope): Origin {
    const loop = asLoop(node);
    if (loop) return traceLoop(loop, scope);
    switch (node.op) {
      case "id":
        return scope.get(node.args);
      case ".":
        return partOf(trace(node.args[0], scope), node.args[1]);
      case "[]":
        trace(node.args[1], scope);
        return partOf(trace(node.args[0], scope), textOf(node.args[1]) ?? ANY);
      case "==":
      case "!=":
      case "in":
        return traceComparison(node.op, node.args, scope);
      case "&&":
        for (const operand of conjuncts(node)) trace(operand, narrow(scope, node));
        return undefined;
      case "rcall": {
        const [method, , [name, value, body]] = node.args;
        if (method === "bind" && name?.op === "id") {
          return trace(body, new Map(scope).set(name.args, trace(value, scope)));
        }
      }
    }
    for (const child of childrenOf(node)) trace(child, scope);
  }

  function traceLoop({ macro, list, variable, bodies }: Loop, scope: Scope): Origin {
    const origin = trace(list, scope);
    const inner = new Map(scope).set(variable.args, partOf(origin, ANY));
    const results = bodies.map((body) => trace(body, inner));
    if (macro === "map") return { items: results.at(-1) };
    return macro === "filter" ? origin : undefined;
  }

  function traceComparison(operator: string, [left, right]: readonly ASTNode[], scope: Scope): undefined {
    const [leftOrigin, rightOrigin] = [trace(left, scope), trace(right, scope)];
    const compare = (part: Origin, literal: ASTNode): void => {
      const text = textOf(literal);
      if (isReference(part) && text !== undefined) references.comparisons.push({ part, text });
    };
    for (const item of operator === "in" && right.op === "list" ? right.args : [right]) compare(leftOrigin, item);
    if (operator !== "in") compare(rightOrigin, left);
    else if (rightOrigin && "items" in rightOrigin) compare(rightOrigin.items, left);
  }

  trace(root, new Map(VARIABLES.map((variable) => [variable, { variable, pattern: [] }])));
  return references;
}

function isReference(origin: Origin): origin is Reference {
  return origin !== undefined && "variable" in origin;
}

function partOf(origin: Origin, key: Pattern[number]): Origin {
  if (isReference(origin)) return { ...origin, pattern: [...origin.pattern, key] };
  return key === ANY ? origin?.items : undefined;
}

/** The scope within a chain of `&&`, where `e.type == "…"` tells which event or command `e` is. */
function narrow(scope: Scope, chain: ASTNode): Scope {
  const narrowed = new Map(scope);
  for (const node of conjuncts(chain)) {
    if (node.op !== "==") continue;
    const [field, literal] = node.args;
    if (field.op !== "." || field.args[1] !== "type" || field.args[0].op !== "id") continue;
    const name = field.args[0].args;
    const origin = scope.get(name);
    if (!isReference(origin)) continue;
    const isTagged = origin.pattern.length === (origin.variable === "events" ? 1 : 0);
    if (isTagged) narrowed.set(name, { ...origin, type: textOf(literal) });
  }
  return narrowed;
}
