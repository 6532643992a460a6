import { InputError, messageOf } from "@turnlog/base";
import { RuleError, z } from "@turnlog/engine";

export const Thrown = z.object({
  kind: z.enum(["input", "rule", "other"]),
  message: z.string(),
  stack: z.string().optional(),
  /** Where a rule failed. */
  step: z.int().optional(),
});
/** An error as plain data. Between threads and machines, an error itself loses its class. */
export type Thrown = z.infer<typeof Thrown>;

export function pack(error: unknown): Thrown {
  const message = messageOf(error);
  if (error instanceof InputError) return { kind: "input", message };
  if (!(error instanceof RuleError)) return { kind: "other", message, stack: stackOf(error) };
  return { kind: "rule", message, stack: stackOf(error.cause), step: error.step };
}

export function unpack({ kind, message, stack, step = 0 }: Thrown): Error {
  if (kind === "input") return new InputError(message);
  const error = Object.assign(new Error(message), { stack });
  return kind === "rule" ? Object.assign(new RuleError("", { step }, error), { message }) : error;
}

function stackOf(thrown: unknown): string | undefined {
  return thrown instanceof Error ? thrown.stack : undefined;
}
