import { isContainer } from "@turnlog/base";
import type { Game } from "@turnlog/engine";
import { compileExpression } from "./compile.ts";
import { type Facts, VARIABLES, type Variable } from "./facts.ts";
import { FieldCheck } from "./field-check.ts";
import { describeValue, isMissing } from "./operators.ts";
import { badExpression, parseExpression, summaryOf } from "./parse.ts";
import { referencesOf } from "./references.ts";

/**
 * An expression in CEL, the Common Expression Language, about a game's matches. It can reach nothing but its facts, and
 * keeps none of them. Every mistake is an `InputError`, most of them at once; a misspelt field of the state can be told
 * from an absent one only at the end, by `assertFieldsExist`.
 */
abstract class Expression {
  /** The CEL type of the result, as far as that is known beforehand. */
  protected readonly type: string;
  readonly #evaluate: (facts: Facts) => unknown;
  readonly #fields: FieldCheck;
  readonly #variables: ReadonlySet<Variable>;

  constructor(game: Game, text: string, variables: readonly Variable[]) {
    const { root, type } = parseExpression(text, variables);
    const references = referencesOf(root);
    this.type = type;
    this.#fields = new FieldCheck(game, references);
    this.#variables = new Set(references.parts.flat().map((part) => part.variable));
    try {
      this.#evaluate = compileExpression(root);
    } catch (error) {
      throw badExpression(`${summaryOf(error)}.`);
    }
  }

  /** Whether it names any of these variables. The facts need not hold one that it does not. */
  reads(...variables: readonly Variable[]): boolean {
    return variables.some((variable) => this.#variables.has(variable));
  }

  /** Notes which fields some facts have, without evaluating anything. Evaluating notes them too. */
  see(facts: Facts): void {
    this.#fields.see(facts);
  }

  /** Throws for a field that is neither in the game's schemas nor in any of the facts so far. */
  assertFieldsExist(): void {
    this.#fields.assertAllExist();
  }

  protected evaluate(facts: Facts): unknown {
    this.see(facts);
    try {
      return this.#evaluate(facts);
    } catch (error) {
      throw badExpression(`at step ${facts.step}, ${summaryOf(error)}.`);
    }
  }
}

/** An expression that is true or false of a step. */
export class Condition extends Expression {
  constructor(game: Game, text: string) {
    super(game, text, VARIABLES);
    if (this.type !== "bool" && this.type !== "dyn") throw notACondition(`a value of type ${this.type}`);
  }

  /** It is false if what it asks about is absent. At step 0, it is false if it reads more than `state` and `step`. */
  holds(facts: Facts): boolean {
    if (facts.step === 0 && this.reads("before", "command", "events", "player")) {
      this.see(facts);
      return false;
    }
    const result = this.evaluate(facts) ?? false;
    if (typeof result === "boolean") return result;
    throw notACondition(describeValue(result));
  }
}

/** What a measure can read. With `event` it is asked about each event, and otherwise only about the last `state`. */
const MEASURE_VARIABLES: readonly Variable[] = ["state", "step", "event", "before", "command", "player"];

/** An expression that gives a number. True and false count as 1 and 0. */
export class Measure extends Expression {
  constructor(game: Game, text: string) {
    super(game, text, MEASURE_VARIABLES);
    if (!["int", "double", "bool", "dyn"].includes(this.type)) throw notANumber(`a value of type ${this.type}`);
  }

  /** `undefined` if there is no number: the value is absent or null, or is not finite, as after a division by zero. */
  of(facts: Facts): number | undefined {
    const result = this.evaluate(facts);
    if (isMissing(result)) return undefined;
    if (!["number", "bigint", "boolean"].includes(typeof result)) throw notANumber(describeValue(result));
    return Number.isFinite(Number(result)) ? Number(result) : undefined;
  }
}

/** An expression that names the group which an event is counted in. */
export class Grouping extends Expression {
  constructor(game: Game, text: string) {
    super(game, text, MEASURE_VARIABLES);
  }

  /** `undefined` if the value is absent or null. */
  of(facts: Facts): string | undefined {
    const result = this.evaluate(facts);
    if (isContainer(result)) throw badExpression(`it groups by ${describeValue(result)}. Name one of its fields.`);
    return isMissing(result) ? undefined : String(result);
  }
}

function notACondition(what: string): Error {
  return badExpression(`it gives ${what}, not true or false. Compare it with something, as in state.life < 100.`);
}

function notANumber(what: string): Error {
  return badExpression(`it gives ${what}, not a number.`);
}
