import type { ASTNode } from "@marcbachmann/cel-js";
import { isContainer } from "#engine";
import { asLoop, childrenOf, conjuncts } from "./syntax.ts";

// To CEL an absent field is an error, which would spoil `events.filter(e, e.hp < 9)` at the first event with no hp.
// Here a condition on an absent field is false: each condition is wrapped in a macro that makes it so.

/** The macro's name. */
export const HOLDS = "_holds";

const ABSENT_KEY: readonly unknown[] = ["no_such_key", "index_out_of_bounds"];

interface Checker {
  check(node: ASTNode, context: unknown): unknown;
}

interface Evaluator {
  run(node: ASTNode, context: unknown): unknown;
}

/** An expression's text with the macro around the whole, and around each condition of a loop. */
export function wrapConditions(root: ASTNode, text: string): string {
  const insertions: [at: number, text: string][] = [];
  const visit = (node: ASTNode): void => {
    const loop = asLoop(node);
    const afterComma = (from: number): number => text.indexOf(",", from) + 1;
    if (loop && (loop.macro !== "map" || loop.bodies.length > 1)) {
      const end = loop.macro === "map" ? afterComma(loop.bodies[0].end) - 1 : node.end - 1;
      insertions.push([afterComma(loop.variable.end), `${HOLDS}(`], [end, ")"]);
    }
    childrenOf(node).forEach(visit);
  };
  visit(root);
  insertions.sort(([left], [right]) => right - left);
  const wrapped = insertions.reduce((whole, [at, part]) => whole.slice(0, at) + part + whole.slice(at), text);
  // The line break ends a comment.
  return `${HOLDS}(${wrapped}\n)`;
}

/** The macro, in the form that cel-js takes. */
export function holdsMacro({ args: [condition] }: { args: readonly ASTNode[] }): object {
  const needed = conjuncts(condition).flatMap(fieldsNeededBy);
  return {
    async: false,
    typeCheck: (checker: Checker, _: unknown, context: unknown): unknown => checker.check(condition, context),
    evaluate(evaluator: Evaluator, _: unknown, context: unknown): unknown {
      // Most events lack most fields, and looking first is far cheaper than catching the error.
      for (const { variable, field } of needed) {
        const value = evaluator.run(variable, context);
        if (isContainer(value) && value[field] === undefined) return false;
      }
      try {
        return evaluator.run(condition, context) ?? false;
      } catch (error) {
        if (isAbsence(error)) return false;
        throw error;
      }
    },
  };
}

/** The fields of variables without which a node has no value at all. */
function fieldsNeededBy(node: ASTNode): { variable: ASTNode; field: string }[] {
  if (node.op === "." && node.args[0].op === "id") {
    const [variable, field] = node.args;
    return field === "type" ? [] : [{ variable, field }];
  }
  if (node.op === "rcall") return fieldsNeededBy(node.args[1]);
  const mayDoWithout = ["&&", "||", "?:"].includes(node.op) || (node.op === "call" && node.args[0] === "has");
  return mayDoWithout ? [] : childrenOf(node).flatMap(fieldsNeededBy);
}

function isAbsence(error: unknown): boolean {
  if (!isContainer(error)) return false;
  // States often say "none yet" with null, so `state.winner > 0` must not fail on it.
  return ABSENT_KEY.includes(error.code) || /\bnull\b/.test(String(error.summary));
}
