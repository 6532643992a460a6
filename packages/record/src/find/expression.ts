import type * as Cel from "@marcbachmann/cel-js";
import { InputError, type Tagged } from "turnlog";
import { loadCel } from "#cel";
import { isContainer, messageOf, suggest } from "#engine";
import { HOLDS, holdsMacro, wrapConditions } from "./absence.ts";

/** The longest expression, in characters. */
const MAX_EXPRESSION_LENGTH = 10_000;

/** What an expression is asked about. At step 0 there are only `state` and `step`. */
export interface Facts {
  readonly state: object;
  readonly step: number;
  readonly before?: object;
  readonly command?: Tagged;
  readonly events?: readonly Tagged[];
  readonly player?: number;
}

export const VARIABLES: readonly (keyof Facts)[] = ["state", "before", "command", "events", "player", "step"];

const ARITHMETIC: Readonly<Record<string, (left: number, right: number) => number>> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
  "%": (left, right) => left % right,
};

const SLIPS: readonly (readonly [RegExp, string])[] = [
  [/[=!]==|(?<![=!<>])=(?![=>])/, "Compare with == or !=."],
  [/=>|\.(some|every)\(/, 'Go through a list as in events.exists(e, e.type == "…").'],
  [/\s(and|or)\s|^not\s/i, "Write &&, || and !."],
];

/** A condition in CEL, the Common Expression Language. It is interpreted, and can reach nothing but its facts. */
export class Expression {
  readonly ast: Cel.ASTNode;
  readonly #evaluate: (facts: Facts) => unknown;

  constructor(text: string) {
    if (text.length > MAX_EXPRESSION_LENGTH) {
      throw new InputError(`The expression is longer than the limit of ${MAX_EXPRESSION_LENGTH} characters.`);
    }
    const environment = createEnvironment();
    try {
      const parsed = environment.parse(text);
      const { error, type } = parsed.check();
      if (error) throw error;
      if (type !== "bool" && type !== "dyn") throw new Error(notACondition(`a value of type ${type}`));
      this.ast = parsed.ast;
      this.#evaluate = environment.parse(wrapConditions(parsed.ast, text));
    } catch (error) {
      throw new InputError(`Bad expression: ${explain(error, text)}`);
    }
  }

  holds(facts: Facts): boolean {
    let result: unknown;
    try {
      result = withoutStacks(this.#evaluate, facts);
    } catch (error) {
      throw new InputError(`Bad expression: at step ${facts.step}, ${summaryOf(error)}.`);
    }
    if (typeof result === "boolean") return result;
    const what = isContainer(result) ? `a ${Array.isArray(result) ? "list" : "map"}` : `the value ${result}`;
    throw new InputError(`Bad expression: ${notACondition(what)}.`);
  }
}

// cel-js throws at each absent field, and a stack that nobody reads is most of what that costs.
function withoutStacks(evaluate: (facts: Facts) => unknown, facts: Facts): unknown {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return evaluate(facts);
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

function createEnvironment(): Cel.Environment {
  const { Environment } = loadCel();
  const environment = new Environment({ homogeneousAggregateLiterals: false });
  for (const name of VARIABLES) environment.registerVariable(name, "dyn");
  // To CEL every number in JSON is a double and `1` is an int, and it would not mix the two.
  for (const [operator, apply] of Object.entries(ARITHMETIC)) {
    const mixed = (left: number | bigint, right: number | bigint): number => apply(Number(left), Number(right));
    environment.registerOperator(`int ${operator} double: dyn`, mixed);
    environment.registerOperator(`double ${operator} int: dyn`, mixed);
  }
  return environment
    .registerOperator("double % double", ARITHMETIC["%"])
    .registerOperator("int == double", (left: bigint, right: number) => Number(left) === right)
    .registerFunction(`${HOLDS}(ast): dyn`, holdsMacro);
}

function notACondition(what: string): string {
  return `it gives ${what}, not true or false. Compare it with something, as in state.life < 100`;
}

function summaryOf(error: unknown): string {
  const summary = isContainer(error) && typeof error.summary === "string" ? error.summary : messageOf(error);
  return summary.replace(/dyn<(\w+)>/g, "$1").replace(/^no such overload: (.*)/, "there is no operation $1");
}

function explain(error: unknown, text: string): string {
  const summary = summaryOf(error);
  const unknown = /^Unknown variable: (.*)/.exec(summary)?.[1];
  const slip = SLIPS.find(([pattern]) => pattern.test(text.replace(/"[^"]*"|'[^']*'/g, "")))?.[1];
  const advice = unknown === undefined ? slip : suggest(unknown, VARIABLES, "variables");
  const at = isContainer(error) && isContainer(error.range) ? Number(error.range.start) : undefined;
  const pointer = at === undefined || text.trim() === "" ? "" : `\n  ${text.replace(/\s/g, " ")}\n  ${" ".repeat(at)}^`;
  return `${summary}.${advice ? ` ${advice}` : ""}${pointer}`;
}
