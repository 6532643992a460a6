/** Input that cannot be used. The message names the cause and is fit to show without a stack trace. */
export class InputError extends Error {
  /** Marks the class in every copy of turnlog. A subclass that a game's code may throw has one of its own. */
  protected static readonly brand: symbol = Symbol.for("turnlog.InputError");

  override name = "InputError";

  /** A game may import another copy of turnlog than the one that runs it. That copy's errors count as these do. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: subclasses inherit this method, and it must answer for each.
    return value instanceof Error && isKindOf(value.constructor, this);
  }
}

function isKindOf(kind: object | null, wanted: object): boolean {
  if (kind === null) return false;
  const hasBrand = Object.hasOwn(wanted, "brand") && Reflect.get(kind, "brand") === Reflect.get(wanted, "brand");
  return kind === wanted || hasBrand || isKindOf(Object.getPrototypeOf(kind), wanted);
}

/** The message of whatever was thrown. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** What an action gives, or `undefined` if it throws. */
export function unlessItThrows<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** A limit in words. */
export function inMebibytes(bytes: number): string {
  return `${(bytes / 2 ** 20).toLocaleString("en-US")} MiB`;
}

export function tooLarge(what: string, maxBytes: number): InputError {
  return new InputError(`${what} is larger than the limit of ${inMebibytes(maxBytes)}.`);
}
