import { InputError } from "@turnlog/base";
import { RuleError } from "@turnlog/engine";
import { RpcError } from "./errors.ts";

/** What to tell a client of something that was thrown. The rest goes to `onError`. */
export function explain(thrown: unknown, seesSecrets: boolean, onError: (error: unknown) => void): RpcError {
  if (thrown instanceof RpcError) {
    if (thrown.cause) onError(thrown.cause);
    return thrown;
  }
  // A game's own code may throw an `InputError` too, with a secret in it.
  if (thrown instanceof InputError && seesSecrets) return new RpcError("invalidParams", thrown.message);
  onError(thrown);
  if (!(thrown instanceof RuleError || thrown instanceof InputError)) {
    return new RpcError("internalError", "The server failed. Its log says why.");
  }
  return new RpcError(
    "ruleFailed",
    seesSecrets ? thrown.message : "The game's rules failed. The server's log says why.",
  );
}
