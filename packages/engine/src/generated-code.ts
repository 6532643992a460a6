import { config } from "zod";

let isAllowed = true;

/**
 * The value of a JavaScript expression that may use the names of `scope`. It is `undefined` where no code may be made,
 * by zod's `jitless` or a page's security policy.
 */
export function evaluateCode<Value>(expression: string, scope: Record<string, unknown> = {}): Value | undefined {
  if (!isAllowed || config().jitless) return undefined;
  try {
    return new Function(...Object.keys(scope), `return ${expression};`)(...Object.values(scope));
  } catch {
    isAllowed = false;
    return undefined;
  }
}
