import type { Tagged } from "./rules.ts";

/** What a command's field may hold, in enough detail for an interface that knows nothing of the game to ask for it. */
export type Choice =
  /** One of `from`, which has no duplicates. */
  | { readonly kind: "one"; readonly from: readonly unknown[] }
  /**
   * A list of `min` to `max` items of `from`, which is sorted. An item may be taken as often as `from` has it.
   * The order matters only in an `"order"`.
   */
  | { readonly kind: "set" | "order"; readonly from: readonly unknown[]; readonly min: number; readonly max: number }
  /** A whole number from `min` to `max`. */
  | { readonly kind: "amount"; readonly min: number; readonly max: number };

/** One type of command that a seat can send now. `refuse` may still turn down some of what fits it, but never all. */
export interface Offer<Command extends Tagged = Tagged> {
  /** The command's type. */
  readonly type: Command["type"];
  /** The question in words, such as "Pass three cards". */
  readonly prompt: string | undefined;
  /** A choice for each field: `{}` for a command that has none, and `undefined` if they depend on each other. */
  readonly fields: Readonly<Record<string, Choice>> | undefined;
  /** The fields whose items are seats, if there are any, so that an interface can call those by name. */
  readonly seatFields?: readonly string[];
  /** Where `fields` is `undefined`, the whole commands to pick from. */
  readonly answers?: readonly Command[];
}
