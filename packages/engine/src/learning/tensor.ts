import { formatPath, isContainer } from "@turnlog/base";

/** What a learner observes: a list of numbers, or a list of tensors of one shape. A boolean counts as 0 or 1. */
export type Tensor = ArrayLike<number | boolean> | readonly Tensor[];

const MAX_DIMENSIONS = 8;
const MAX_FLOAT32 = 3.4e38;

function isList(value: unknown): value is ArrayLike<unknown> {
  return isContainer(value) && typeof value.length === "number";
}

/** A tensor's length along each dimension, going by its first items. Throws if it is no tensor. */
export function shapeOf(tensor: unknown): number[] {
  const shape: number[] = [];
  for (let part = tensor; isList(part) && shape.length < MAX_DIMENSIONS; part = part[0]) shape.push(part.length);
  if (shape.length > 0 && !shape.includes(0)) return shape;
  throw new TypeError(
    `observe must return a list of numbers, but gives ${isList(tensor) ? "an empty one" : spelled(tensor)}`,
  );
}

/** Writes a tensor's numbers from `at` on. Throws unless it has this shape, and all are finite as 32-bit floats. */
export function writeTensor(tensor: unknown, shape: readonly number[], numbers: Float32Array, at: number): void {
  write(tensor, shape, [], numbers, at);
}

function write(part: unknown, shape: readonly number[], path: number[], numbers: Float32Array, at: number): number {
  const depth = path.length;
  const length = shape[depth];
  if (!isList(part) || part.length !== length) {
    throw misfit(path, part, `but the shape [${shape.join(", ")}] needs a list of ${length} in every state`);
  }
  if (depth < shape.length - 1) {
    let end = at;
    for (let index = 0; index < length; index++) end = write(part[index], shape, [...path, index], numbers, end);
    return end;
  }
  for (let index = 0; index < length; index++) {
    const value = part[index];
    if (typeof value === "number" && Math.abs(value) <= MAX_FLOAT32) numbers[at + index] = value;
    else if (typeof value === "boolean") numbers[at + index] = Number(value);
    else throw misfit([...path, index], value, "not a finite 32-bit number");
  }
  return at + length;
}

function misfit(path: readonly number[], value: unknown, problem: string): TypeError {
  return new TypeError(
    `observe gives ${spelled(value)}${path.length > 0 ? ` at ${formatPath(path)}` : ""}, ${problem}`,
  );
}

function spelled(value: unknown): string {
  if (isList(value)) return `a list of ${value.length}`;
  return isContainer(value) ? "an object" : typeof value === "string" ? "a string" : String(value);
}
