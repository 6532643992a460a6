import type { ASTNode } from "@marcbachmann/cel-js";
import { ALL_VARIABLES, type Facts } from "./facts.ts";
import { compilePattern, functionNamed, libraryOperation } from "./library.ts";
import { connective, type Evaluate, loop, type Slot } from "./logic.ts";
import { fieldOf, isMap, isMissing, keyOf, keysOf, not, operatorNamed, truthOf } from "./operators.ts";
import { asBinding, asLoop, textOf } from "./syntax.ts";

type Scope = ReadonlyMap<string, Slot>;

/**
 * Turns a checked tree into a function. The library's own evaluator will not do: to it an absent field is an error,
 * which would spoil `events.filter(e, e.hp < 9)` at the first event with no hp.
 */
export function compileExpression(root: ASTNode): (facts: Facts) => unknown {
  const slots = ALL_VARIABLES.map((): Slot => ({ value: undefined }));
  const evaluate = compile(root, new Map(ALL_VARIABLES.map((name, index) => [name, slots[index]])));
  return (facts) => {
    for (let index = 0; index < slots.length; index++) slots[index].value = facts[ALL_VARIABLES[index]];
    return evaluate();
  };
}

function compile(node: ASTNode, scope: Scope): Evaluate {
  const within = (child: ASTNode): Evaluate => compile(child, scope);
  switch (node.op) {
    case "value":
      return () => node.args;
    case "id": {
      const slot = scope.get(node.args);
      // Any other name is one of CEL's own, such as the type `string`.
      return slot ? () => slot.value : libraryOperation(node.args);
    }
    case ".": {
      const [whole, name] = [within(node.args[0]), node.args[1]];
      return () => fieldOf(whole(), name);
    }
    case "list": {
      const items = node.args.map(within);
      return () => items.map((item) => item());
    }
    case "map": {
      const entries = node.args.map((entry) => entry.map(within));
      return () => mapOf(entries.map(([key, value]) => [key(), value()]));
    }
    case "!_": {
      const operand = within(node.args);
      return () => not(operand());
    }
    case "-_":
      return applied(libraryOperation("-a0"), [within(node.args)]);
    case "&&":
    case "||":
      return connective(node.op === "||", within(node.args[0]), within(node.args[1]));
    case "?:": {
      const [condition, ifTrue, ifFalse] = node.args.map(within);
      return () => {
        const truth = truthOf(condition());
        if (truth !== undefined) return truth ? ifTrue() : ifFalse();
      };
    }
    case "call":
      return compileCall(node.args[0], node.args[1], false, scope);
    case "rcall":
      return compileMacro(node, scope) ?? compileCall(node.args[0], [node.args[1], ...node.args[2]], true, scope);
    case ".?":
    case "[?]":
      throw new Error("optional values are not supported");
    default: {
      if (node.op === "[]" && isNegativeLiteral(node.args[1])) {
        throw new Error("an index cannot be negative. The last item is list[size(list) - 1]");
      }
      const [left, right] = node.args.map(within);
      const operate = operatorNamed(node.op);
      return () => operate(left(), right());
    }
  }
}

function compileMacro(node: ASTNode, scope: Scope): Evaluate | undefined {
  const slot: Slot = { value: undefined };
  const [looped, binding] = [asLoop(node), asBinding(node)];
  if (looped) {
    const bodies = looped.bodies.map((body) => compile(body, new Map(scope).set(looped.variable.args, slot)));
    return loop(looped.macro, compile(looped.list, scope), slot, bodies);
  }
  if (!binding) return undefined;
  const [value, body] = [compile(binding.value, scope), compile(binding.body, new Map(scope).set(binding.name, slot))];
  return () => {
    slot.value = value();
    return body();
  };
}

function compileCall(name: string, args: readonly ASTNode[], isMethod: boolean, scope: Scope): Evaluate {
  const [first, second] = args;
  if (name === "has" && first.op === ".") {
    const [whole, field] = [compile(first.args[0], scope), first.args[1]];
    return () => {
      const value = whole();
      return value === undefined ? undefined : fieldOf(value, field) !== undefined;
    };
  }
  const operands = args.map((arg) => compile(arg, scope));
  if (name === "dyn") return operands[0];
  // A bad pattern is a mistake even if no step comes to it.
  if (name === "matches") compilePattern(textOf(second) ?? "");
  const operate = functionNamed(name, args.length, isMethod);
  if (name !== "size" && name !== "type") return applied(operate, operands);
  return () => {
    const value = operands[0]();
    if (value === undefined || (value === null && name === "size")) return undefined;
    if (!Array.isArray(value) && !isMap(value)) return operate(value);
    // The library cannot look into a list with absent items, nor a map with a field named "constructor".
    if (name === "type") return operate(Array.isArray(value) ? [] : {});
    return BigInt((Array.isArray(value) ? value : keysOf(value)).length);
  };
}

/** An operation that needs all of its operands, and all of their items. */
function applied(operate: (...values: unknown[]) => unknown, operands: readonly Evaluate[]): Evaluate {
  const isLacking = (value: unknown): boolean => isMissing(value) || (Array.isArray(value) && value.some(isMissing));
  return () => {
    const values = operands.map((operand) => operand());
    return values.some(isLacking) ? undefined : operate(...values);
  };
}

function mapOf(entries: readonly (readonly [key: unknown, value: unknown])[]): object | undefined {
  if (entries.some(([key]) => isMissing(key))) return undefined;
  return Object.fromEntries(entries.map(([key, value]) => [keyOf(key), value]));
}

function isNegativeLiteral(node: ASTNode): boolean {
  const literal = node.op === "-_" ? node.args : node;
  return literal.op === "value" && Number(literal.args) * (node.op === "-_" ? -1 : 1) < 0;
}
