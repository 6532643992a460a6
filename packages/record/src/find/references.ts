import type { ASTNode } from "@marcbachmann/cel-js";
import { distinctBy, suggest } from "@turnlog/base";
import { ANY, EACH, type PathPattern } from "../inspect/field-search.ts";
import { ALL_VARIABLES, type Variable } from "./facts.ts";
import { badExpression } from "./parse.ts";
import { asBinding, asLoop, childrenOf, conjuncts, type Loop, textOf } from "./syntax.ts";

/** A part of one of an expression's variables, such as `events[*].unit`. */
export interface Reference {
  readonly variable: Variable;
  readonly pattern: PathPattern;
  /** The type that the event or command is known to have there, as after `e.type == "unitDied" &&`. */
  readonly type?: string;
}

/** All that an expression reads. After `?:` or `+` a value may be any of several parts, so each entry is a list. */
export interface References {
  readonly parts: (readonly Reference[])[];
  /** The parts that it compares with a string literal. */
  readonly comparisons: { readonly parts: readonly Reference[]; readonly text: string }[];
}

/** A value that the expression itself makes: a list, a map, or with neither member a plain value. */
interface Made {
  readonly items?: Origins;
  /** The key is `undefined` where it is computed. */
  readonly entries?: readonly (readonly [key: string | undefined, value: Origins])[];
}

/** All that a node's value may be. */
type Origins = readonly (Reference | Made)[];
type Scope = ReadonlyMap<string, Origins>;

const COMPUTED: Origins = [{}];

export function referencesOf(root: ASTNode): References {
  const references: References = { parts: [], comparisons: [] };

  function trace(node: ASTNode, scope: Scope): Origins {
    const origins = originsOf(node, scope);
    const selects = node.op === "id" || node.op === "." || node.op === "[]";
    if (selects && origins.length > 0 && origins.every(isReference)) references.parts.push(origins);
    return origins;
  }

  function originsOf(node: ASTNode, scope: Scope): Origins {
    const within = (child: ASTNode): Origins => trace(child, scope);
    const [loop, binding] = [asLoop(node), asBinding(node)];
    if (loop) return traceLoop(loop, scope);
    if (binding) return trace(binding.body, new Map(scope).set(binding.name, within(binding.value)));
    switch (node.op) {
      case "id":
        return scope.get(node.args) ?? COMPUTED;
      case ".":
        return partsOf(within(node.args[0]), node.args[1]);
      case "[]":
        within(node.args[1]);
        return partsOf(within(node.args[0]), textOf(node.args[1]) ?? ANY);
      case "list":
        return [{ items: distinct(node.args.flatMap(within)) }];
      case "map":
        for (const [key] of node.args) within(key);
        return [{ entries: node.args.map(([key, value]) => [textOf(key), within(value)]) }];
      case "+":
        return distinct([...node.args.flatMap(within), ...COMPUTED]);
      case "?:":
        within(node.args[0]);
        return distinct(node.args.slice(1).flatMap(within));
      case "==":
      case "!=":
      case "in":
        traceComparison(node.op, node.args, scope);
        return COMPUTED;
      case "&&":
        for (const operand of conjuncts(node)) trace(operand, narrow(scope, node));
        return COMPUTED;
      default: {
        const [first] = childrenOf(node).map(within);
        return node.op === "call" && node.args[0] === "dyn" ? first : COMPUTED;
      }
    }
  }

  function traceLoop({ macro, list, variable, bodies }: Loop, scope: Scope): Origins {
    const items = partsOf(trace(list, scope), EACH);
    const results = bodies.map((body) => trace(body, new Map(scope).set(variable.args, items)));
    if (macro === "map") return [{ items: results.at(-1) }];
    return macro === "filter" ? [{ items }] : COMPUTED;
  }

  function traceComparison(operator: string, [left, right]: readonly ASTNode[], scope: Scope): void {
    const [leftOrigins, rightOrigins] = [trace(left, scope), trace(right, scope)];
    const compare = (parts: Origins, literal: ASTNode): void => {
      const text = textOf(literal);
      if (text !== undefined && parts.length > 0 && parts.every(isReference))
        references.comparisons.push({ parts, text });
    };
    for (const item of operator === "in" && right.op === "list" ? right.args : [right]) compare(leftOrigins, item);
    compare(operator === "in" ? partsOf(rightOrigins, EACH) : rightOrigins, left);
  }

  trace(root, new Map(ALL_VARIABLES.map((variable) => [variable, [{ variable, pattern: [] }]])));
  return references;
}

function isReference(origin: Reference | Made): origin is Reference {
  return "variable" in origin;
}

/** Without this, `cel.bind(b, a + a, cel.bind(c, b + b, …))` would double the origins at every level. */
function distinct(origins: Origins): Origins {
  return distinctBy(origins, (origin) =>
    isReference(origin) ? JSON.stringify([origin.variable, origin.type, origin.pattern.map(String)]) : origin,
  );
}

/** Throws for a field that none of the origins can have, because the expression made them all without it. */
function partsOf(origins: Origins, key: PathPattern[number]): Origins {
  const parts = origins.flatMap((origin): Origins => {
    if (isReference(origin)) return [{ ...origin, pattern: [...origin.pattern, key] }];
    const { items, entries } = origin;
    if (!entries) return typeof key === "string" ? [] : (items ?? []);
    if (key === EACH) return COMPUTED;
    return entries.flatMap(([name, value]) => (name === undefined || key === ANY || name === key ? value : []));
  });
  const names = origins.flatMap((origin) => (isReference(origin) ? [] : (origin.entries ?? []))).map(([name]) => name);
  const isLiteral = origins.some((origin) => !isReference(origin) && (origin.items ?? origin.entries));
  if (parts.length > 0 || !isLiteral || typeof key !== "string" || names.includes(key)) return distinct(parts);
  const advice = names.length > 0 ? ` ${suggest(key, names.map(String), "fields")}` : "";
  throw badExpression(`it asks for a field "${key}" of a value that it makes without one.${advice}`);
}

/** The scope within a chain of `&&`, where `e.type == "…"` tells which event or command `e` is. */
function narrow(scope: Scope, chain: ASTNode): Scope {
  const narrowed = new Map(scope);
  for (const node of conjuncts(chain)) {
    if (node.op !== "==") continue;
    const [field, literal] = node.args;
    if (field.op !== "." || field.args[1] !== "type" || field.args[0].op !== "id") continue;
    const name = field.args[0].args;
    const typed = (origin: Reference | Made): Reference | Made =>
      isReference(origin) && origin.pattern.length === (origin.variable === "events" ? 1 : 0)
        ? { ...origin, type: textOf(literal) }
        : origin;
    const origins = scope.get(name);
    if (origins) narrowed.set(name, origins.map(typed));
  }
  return narrowed;
}
