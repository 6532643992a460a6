// CEL's operators on the values of a match. `undefined` is an absent value, and what is made from one is absent too.
// An int is a bigint and a double is a number. Types that no match holds, such as bytes, are left to the library.

import { isContainer, isPlainObject } from "@turnlog/base";
import { libraryOperation } from "./library.ts";

type Binary = (left: unknown, right: unknown) => unknown;
type Numeric = number | bigint;

export const ARITHMETIC: Readonly<Record<string, (left: number, right: number) => number>> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
  "%": (left, right) => left % right,
};

const ORDER: Readonly<Record<string, (left: Numeric, right: Numeric) => boolean>> = {
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
};

const libraryEquals = /* @__PURE__ */ libraryOperation("a0 == a1");

/** A binary operator. Unlike CEL's, `/` keeps the fraction even if both sides are ints: JSON cannot tell 3 from 3.0. */
export function operatorNamed(operator: string): Binary {
  if (operator === "==") return equals;
  if (operator === "!=") return (left, right) => not(equals(left, right));
  if (operator === "in") return isIn;
  if (operator === "[]") return itemOf;
  const [compare, calculate] = [ORDER[operator], ARITHMETIC[operator]];
  const library = libraryOperation(`a0 ${operator} a1`);
  return (left, right) => {
    if (isNumeric(left) && isNumeric(right)) {
      if (compare) return compare(left, right);
      const hasDouble = typeof left === "number" || typeof right === "number";
      if (hasDouble || operator === "/") return calculate(Number(left), Number(right));
    }
    if (isMissing(left) || isMissing(right)) return undefined;
    return operator === "+" && Array.isArray(left) && Array.isArray(right) ? left.concat(right) : library(left, right);
  };
}

/** States often say "none yet" with null, so all but a test of equality treats it as absent. */
export function isMissing(value: unknown): value is null | undefined {
  return value === undefined || value === null;
}

export function isMap(value: unknown): value is Record<string, unknown> {
  return isContainer(value) && !Array.isArray(value) && isPlainObject(value);
}

export function keysOf(map: Record<string, unknown>): string[] {
  return Object.keys(map).filter((key) => map[key] !== undefined);
}

export function fieldOf(value: unknown, name: string): unknown {
  return isContainer(value) && !Array.isArray(value) && Object.hasOwn(value, name) ? value[name] : undefined;
}

/** The value as true or false, or `undefined` if it is missing. */
export function truthOf(value: unknown): boolean | undefined {
  if (typeof value === "boolean" || isMissing(value)) return value ?? undefined;
  throw new Error(`a condition gives ${describeValue(value)}, not true or false`);
}

export function not(value: unknown): boolean | undefined {
  const truth = truthOf(value);
  return truth === undefined ? undefined : !truth;
}

export function describeValue(value: unknown): string {
  if (Array.isArray(value)) return "a list";
  return isMap(value) ? "a map" : `the value ${value}`;
}

function isNumeric(value: unknown): value is Numeric {
  return typeof value === "number" || typeof value === "bigint";
}

function equals(left: unknown, right: unknown): boolean | undefined {
  if (left === undefined || right === undefined) return undefined;
  if (isNumeric(left) && isNumeric(right)) return left <= right && left >= right;
  if (left === null || right === null || (!isContainer(left) && !isContainer(right))) return left === right;
  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && allTrue(left.map((item, index) => equals(item, right[index])));
  }
  if (isMap(left) && isMap(right)) {
    const keys = keysOf(left);
    const hasSameKeys = keys.length === keysOf(right).length && keys.every((key) => fieldOf(right, key) !== undefined);
    return hasSameKeys && allTrue(keys.map((key) => equals(left[key], right[key])));
  }
  return ![left, right].some((side) => Array.isArray(side) || isMap(side)) && libraryEquals(left, right) === true;
}

function allTrue(truths: readonly (boolean | undefined)[]): boolean | undefined {
  if (truths.includes(false)) return false;
  return truths.includes(undefined) ? undefined : true;
}

function isIn(value: unknown, whole: unknown): boolean | undefined {
  if (value === undefined || isMissing(whole)) return undefined;
  if (Array.isArray(whole)) return whole.some((item) => equals(value, item));
  if (isMap(whole)) return itemOf(whole, value) !== undefined;
  throw new Error(`"in" needs a list or a map on its right, not ${describeValue(whole)}`);
}

function itemOf(whole: unknown, key: unknown): unknown {
  if (isMissing(whole) || isMissing(key)) return undefined;
  // The keys of JSON are text, so a seat's number finds "0".
  if (isMap(whole)) return fieldOf(whole, keyOf(key));
  if (typeof key === "string") return undefined;
  if (!Array.isArray(whole)) throw new Error(`${describeValue(whole)} has no items`);
  const index = typeof key === "boolean" || Array.isArray(key) ? Number.NaN : Number(key);
  if (Number.isInteger(index)) return whole[index];
  throw new Error(`an index is a whole number, not ${describeValue(key)}`);
}

export function keyOf(key: unknown): string {
  if (Array.isArray(key) || isMap(key)) throw new Error(`a map's key cannot be ${describeValue(key)}`);
  return String(key);
}
