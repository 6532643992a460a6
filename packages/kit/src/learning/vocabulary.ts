import { enumerate } from "@turnlog/base";
import { type Choice, z } from "@turnlog/engine";
import { sorted } from "../choices/fields.ts";
import type { ActionPart, Answer } from "../parts.ts";
import { isSeatSchema } from "../secrets/marks.ts";

/** A part with at most this many answers in all has one action for each. */
const MAX_WHOLE_ANSWERS = 512;
const MAX_LISTED_VALUES = 1024;
const NUMERALS = [..."0123456789-"];

/** The actions of one field. */
export interface FieldActions {
  readonly key: string;
  readonly kind: Choice["kind"];
  /** Ends a set or an order. */
  readonly done: number;
  /** The actions that name a value, or an item of a list. `among` are all that are on offer now. */
  spell(value: unknown, among: readonly unknown[]): readonly number[];
}

/** The actions of one command or decision: one for each whole answer, or else some for each field. */
export type PartActions =
  | { actionOf(answer: Answer): number | undefined; readonly fields?: undefined }
  | { readonly fields: readonly FieldActions[] };

/** Numbers every action of a game. No two fields share one, so a command's first action also tells its type. */
export class Vocabulary {
  readonly names: string[] = [];
  /** For each action, its part, and its answer if it is a whole one. */
  readonly meanings: { readonly part: ActionPart; readonly answer: Answer | undefined }[] = [];
  readonly parts = new Map<ActionPart, PartActions>();

  constructor(
    parts: readonly ActionPart[],
    readonly seats: number,
  ) {
    for (const part of parts) {
      const lists = fewValuesOf(part, seats);
      if (lists) this.parts.set(part, this.#addAnswers(part, lists));
      else this.parts.set(part, { fields: part.keys.map((_, index) => this.#addField(part, index)) });
    }
  }

  #add(part: ActionPart, words: readonly string[], answer?: Answer): number {
    this.meanings.push({ part, answer });
    return this.names.push([part.name, ...words].join(" ")) - 1;
  }

  /** An action for each way to take a value from each list. They are numbered as digits count, the last the quickest. */
  #addAnswers(part: ActionPart, lists: readonly (readonly unknown[])[]): PartActions {
    const { name, keys } = part;
    const first = this.names.length;
    let answers: Answer[] = [{ type: name }];
    for (const [index, key] of keys.entries()) {
      answers = answers.flatMap((answer) =>
        lists[index].map((value) => (value === undefined ? answer : { ...answer, [key]: value })),
      );
    }
    for (const answer of answers) {
      const words = keys.filter((key) => key in answer).map((key) => `${key}=${JSON.stringify(answer[key])}`);
      this.#add(part, words, answer);
    }
    const digits = lists.map((values) => new Map(values.map((value, digit) => [value, digit])));
    return {
      actionOf(answer) {
        let number = 0;
        for (let index = 0; index < keys.length; index++) {
          const digit = digits[index].get(answer[keys[index]]);
          if (digit === undefined) return undefined;
          number = number * lists[index].length + digit;
        }
        return first + number;
      },
    };
  }

  #addField(part: ActionPart, index: number): FieldActions {
    const [key, kind, schema] = [part.keys[index], part.kinds[index], part.fields[part.keys[index]]];
    const isList = kind === "set" || kind === "order";
    const item = schema instanceof z.ZodArray && isList ? schema.element : schema;
    const add = (word: string): number => this.#add(part, [`${key}:`, word]);
    const values = valuesOf(item, this.seats);
    const spell = values ? byName(values, add) : byDigits(item instanceof z.ZodNumber && isWhole(item), add);
    return { key, kind, spell, done: isList ? add("done") : -1 };
  }
}

function byName(values: readonly unknown[], add: (word: string) => number): FieldActions["spell"] {
  const actions = new Map(values.map((value) => [value, [add(String(JSON.stringify(value)))]]));
  return (value) => {
    const spelling = actions.get(value);
    if (spelling) return spelling;
    throw new TypeError(`The option ${JSON.stringify(value)} does not fit its field's schema`);
  };
}

/** A whole number is spelt as it is written. Any other value is spelt as its place among those on offer. */
function byDigits(isNumber: boolean, add: (word: string) => number): FieldActions["spell"] {
  const actions = NUMERALS.map((numeral) => add(`${isNumber ? "digit" : "place, digit"} ${numeral}`));
  const end = add("end of number");
  return (value, among) => [
    ...Array.from(String(isNumber ? value : placeOf(value, among)), (numeral) => actions[NUMERALS.indexOf(numeral)]),
    end,
  ];
}

/** The values of each field, if together they make few enough answers to have an action for each. */
function fewValuesOf({ keys, fields, isUnlisted }: ActionPart, seats: number): unknown[][] | undefined {
  const lists = keys.map((key) => valuesOf(fields[key], seats));
  if (isUnlisted || !lists.every((values) => values !== undefined)) return undefined;
  return lists.reduce((count, { length }) => count * length, 1) <= MAX_WHOLE_ANSWERS ? lists : undefined;
}

/** All that a schema allows, if that is a short list. */
function valuesOf(schema: z.core.$ZodType, seats: number): unknown[] | undefined {
  if (isSeatSchema(schema)) return Array.from({ length: seats }, (_, seat) => seat);
  if (schema._zod.values) return schema._zod.values.size <= MAX_LISTED_VALUES ? [...schema._zod.values] : undefined;
  if (schema instanceof z.ZodBoolean) return enumerate({}, { type: "boolean" }, MAX_LISTED_VALUES);
  if (schema instanceof z.ZodNullable || schema instanceof z.ZodOptional) {
    const inner = valuesOf(schema.unwrap(), seats);
    return inner && [schema instanceof z.ZodNullable ? null : undefined, ...inner];
  }
  if (!(schema instanceof z.ZodNumber && isWhole(schema))) return undefined;
  // A bound that is itself left out, as by `positive()`, has its number all the same.
  const [minimum, maximum] = [Math.ceil(schema.minValue ?? -Infinity), Math.floor(schema.maxValue ?? Infinity)];
  const isFew = maximum - minimum < MAX_LISTED_VALUES;
  return isFew ? enumerate({}, { type: "integer", minimum, maximum }, MAX_LISTED_VALUES) : undefined;
}

function isWhole({ format }: z.ZodNumber): boolean {
  return format?.includes("int") === true;
}

const placesByOptions = new WeakMap<readonly unknown[], ReadonlyMap<string, number>>();

function placeOf(value: unknown, among: readonly unknown[]): number | undefined {
  if (!placesByOptions.has(among)) {
    const texts = new Set(sorted(among).map((option) => JSON.stringify(option)));
    placesByOptions.set(among, new Map(Array.from(texts, (text, place) => [text, place])));
  }
  return placesByOptions.get(among)?.get(JSON.stringify(value));
}
