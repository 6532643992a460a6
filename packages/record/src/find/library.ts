import { parse } from "@marcbachmann/cel-js";
import { messageOf } from "@turnlog/base";
import { RE2JS } from "re2js";

/** A function of CEL's, on values that are all there. */
export type Operation = (...values: unknown[]) => unknown;

/** These count in code points in CEL, and in UTF-16 units in the library. */
const WITH_OFFSETS: readonly string[] = ["indexOf", "lastIndexOf", "substring"];

/** Has cel-js evaluate a fragment such as `a0 + a1`, whose variables are the operation's arguments. */
export function libraryOperation(fragment: string): Operation {
  let evaluate: ((variables: object) => unknown) | undefined;
  return (a0, a1, a2) => {
    evaluate ??= parse(fragment);
    return evaluate({ a0, a1, a2 });
  };
}

/** A function of `count` arguments. A method's first is its receiver. */
export function functionNamed(name: string, count: number, isMethod: boolean): Operation {
  const names = Array.from({ length: count }, (_, index) => `a${index}`);
  const library = libraryOperation(isMethod ? `a0.${name}(${names.slice(1)})` : `${name}(${names})`);
  if (name === "matches") return matcher();
  if (!isMethod) return library;
  return (receiver, ...rest) => {
    // A whole number from the match is a double to CEL, which no method takes.
    const args = rest.map((value) => (typeof value === "number" && Number.isInteger(value) ? BigInt(value) : value));
    return typeof receiver === "string" ? textMethod(name, library, receiver, args) : library(receiver, ...args);
  };
}

/** A test for an RE2 pattern, which takes linear time on any text. Throws if the pattern is not one. */
export function compilePattern(pattern: string): (text: string) => boolean {
  try {
    const compiled = RE2JS.compile(pattern);
    return (text) => compiled.test(text);
  } catch (error) {
    throw new Error(
      `${JSON.stringify(pattern)} is not an RE2 pattern: ${messageOf(error).replace(/^.*?regexp: /, "")}`,
    );
  }
}

function matcher(): Operation {
  let last: { pattern: string; test: (text: string) => boolean } | undefined;
  return (text, pattern) => {
    if (typeof text !== "string" || typeof pattern !== "string") throw new Error("matches takes two strings");
    if (last?.pattern !== pattern) last = { pattern, test: compilePattern(pattern) };
    return last.test(text);
  };
}

function textMethod(name: string, library: Operation, text: string, args: readonly unknown[]): unknown {
  if (name === "lowerAscii") return text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  if (name === "upperAscii") return text.replace(/[a-z]/g, (letter) => letter.toUpperCase());
  if (!WITH_OFFSETS.includes(name)) return library(text, ...args);
  const points = Array.from(text);
  const inUnits = (offset: number): number =>
    offset < 0 ? offset : points.slice(0, offset).join("").length + Math.max(0, offset - points.length);
  const result = library(text, ...args.map((arg) => (typeof arg === "bigint" ? BigInt(inUnits(Number(arg))) : arg)));
  return typeof result === "bigint" && result > 0 ? BigInt(Array.from(text.slice(0, Number(result))).length) : result;
}
