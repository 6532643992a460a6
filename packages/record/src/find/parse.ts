import { type ASTNode, Environment } from "@marcbachmann/cel-js";
import { InputError, isContainer, messageOf, suggest } from "@turnlog/base";
import type { Variable } from "./facts.ts";
import { ARITHMETIC } from "./operators.ts";
import { nodesOf } from "./syntax.ts";

/** The longest expression, in characters. */
const MAX_EXPRESSION_LENGTH = 10_000;

/** Stands in for `has` while types are checked. It is as long, so that an error points to the same place. */
const HAS_STAND_IN = "_hs";

const SLIPS: readonly (readonly [RegExp, string])[] = [
  [/[=!]==|(?<![=!<>])=(?![=>])/, "Compare with == or !=."],
  [/=>|\.(some|every)\(/, 'Go through a list as in events.exists(e, e.type == "…").'],
  [/\s(and|or)\s|^not\s/i, "Write &&, || and !."],
];

/** An expression's tree, and the CEL type of its result. Throws an `InputError` that points to the mistake. */
export function parseExpression(text: string, variables: readonly Variable[]): { root: ASTNode; type: string } {
  if (text.length > MAX_EXPRESSION_LENGTH) {
    throw new InputError(`The expression is longer than the limit of ${MAX_EXPRESSION_LENGTH} characters.`);
  }
  const environment = checkingEnvironment(variables);
  try {
    const root = environment.parse(text).ast;
    // The library's checker takes `has(a.b.c)`, but not `has(a[0].c)`.
    const checkable = nodesOf(root)
      .filter(isFieldTest)
      .reduce((whole, { start }) => whole.slice(0, start) + whole.slice(start).replace("has", HAS_STAND_IN), text);
    const { error, type = "dyn" } = environment.check(checkable);
    if (error) throw error;
    return { root, type };
  } catch (error) {
    throw badExpression(explain(error, text, variables));
  }
}

export function badExpression(reason: string): InputError {
  return new InputError(`Bad expression: ${reason}`);
}

/** What went wrong, without the library's picture of where. */
export function summaryOf(error: unknown): string {
  const summary = isContainer(error) && typeof error.summary === "string" ? error.summary : messageOf(error);
  return summary.replace(/dyn<(\w+)>/g, "$1").replace(/^no such overload: (.*)/, "there is no operation $1");
}

function isFieldTest(node: ASTNode): boolean {
  return node.op === "call" && node.args[0] === "has" && node.args[1].length === 1 && node.args[1][0].op === ".";
}

/** It only checks types, so its functions are never called. */
function checkingEnvironment(variables: readonly Variable[]): Environment {
  const environment = new Environment({ homogeneousAggregateLiterals: false });
  const unused = (): undefined => undefined;
  for (const name of variables) environment.registerVariable(name, "dyn");
  for (const operator of Object.keys(ARITHMETIC)) {
    environment.registerOperator(`int ${operator} double: dyn`, unused);
    environment.registerOperator(`double ${operator} int: dyn`, unused);
  }
  return environment
    .registerOperator("double % double", unused)
    .registerOperator("int == double", unused)
    .registerFunction("matches(string, string): bool", unused)
    .registerFunction(`${HAS_STAND_IN}(dyn): bool`, unused);
}

function explain(error: unknown, text: string, variables: readonly Variable[]): string {
  const summary = summaryOf(error);
  const unknown = /^Unknown variable: (.*)/.exec(summary)?.[1];
  const slip = SLIPS.find(([pattern]) => pattern.test(text.replace(/"[^"]*"|'[^']*'/g, "")))?.[1];
  const advice = unknown === undefined ? slip : suggest(unknown, variables, "variables");
  const at = isContainer(error) && isContainer(error.range) ? Number(error.range.start) : undefined;
  const pointer = at === undefined || text.trim() === "" ? "" : `\n  ${text.replace(/\s/g, " ")}\n  ${" ".repeat(at)}^`;
  return `${summary}.${advice ? ` ${advice}` : ""}${pointer}`;
}
