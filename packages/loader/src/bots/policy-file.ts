import { InputError, messageOf, suggest } from "@turnlog/base";
import { readText, writeWhole } from "@turnlog/base/node";
import { type PolicyEnvelope, policyBot } from "@turnlog/bots";
import type { Bot, BotStart, Game } from "@turnlog/engine";

/** The name of the bot that plays a policy file. It reads a file, so it is never an included bot. */
export const POLICY_BOT = "policy";

const MAX_POLICY_MIB = 128;
const MAX_POLICY_BYTES = MAX_POLICY_MIB * 2 ** 20;

/** The path in the options of `policy:file=PATH`. */
export function policyPathOf({ file, ...others }: BotStart["options"]): string {
  const [other] = Object.keys(others);
  if (other !== undefined) {
    throw new InputError(`The bot policy has no option "${other}". ${suggest(other, ["file"], "options")}`);
  }
  // To `readText`, "-" is standard input, which cannot be read once for each seat and thread.
  if (file === undefined || file === "" || file === "-") {
    throw new InputError("The bot policy needs the file that solve or train wrote, as in policy:file=policy.json.");
  }
  return String(file);
}

/** The bot that plays a policy file. */
export function readPolicyBot(game: Game, file: string): Bot {
  return policyBot(game, readPolicy(file), file);
}

/** The JSON of a policy file, which is yet to be checked. */
export function readPolicy(file: string): unknown {
  const text = readText(file, MAX_POLICY_BYTES).toString();
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`Cannot read the policy ${file}: it is not JSON (${messageOf(error).replace(/\s+/g, " ")}).`);
  }
}

/** Writes a policy with a line for each field and for each item of a list, so that it can be read and compared. */
export function writePolicy(file: string, policy: PolicyEnvelope, options: { readonly force?: boolean }): void {
  const fields = Object.entries(policy).filter(([, value]) => value !== undefined);
  const text = `{\n${fields.map(([name, value]) => `  ${JSON.stringify(name)}: ${layOut(value)}`).join(",\n")}\n}\n`;
  if (Buffer.byteLength(text) > MAX_POLICY_BYTES) {
    throw new InputError(`Cannot write ${file}: the policy is larger than the ${MAX_POLICY_MIB} MiB that can be read.`);
  }
  writeWhole(file, text, options);
}

function layOut(value: unknown): string {
  if (!Array.isArray(value) || typeof value[0] !== "object") return JSON.stringify(value);
  return `[\n${value.map((item) => `    ${JSON.stringify(item)}`).join(",\n")}\n  ]`;
}
