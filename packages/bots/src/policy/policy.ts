import { describeProblem, firstProblem, InputError, isContainer, quote, whyNotPlain } from "@turnlog/base";
import { type Bot, type Game, z } from "@turnlog/engine";
import { POLICY_FORMAT, type PolicyEnvelope, type Refuse } from "./envelope.ts";
import { learnedBot, learnedSchema } from "./learned.ts";
import { tableBot, tableSchema } from "./table.ts";

// A new kind of policy goes into this union and into `botOf`.
const Policy = z.discriminatedUnion("kind", [tableSchema, learnedSchema]);

function botOf(policy: z.infer<typeof Policy>, refuse: Refuse): Bot {
  switch (policy.kind) {
    case "table":
      return tableBot(policy, refuse);
    case "learned":
      return learnedBot(policy, refuse);
  }
}

/** The bot that plays a policy: the parsed JSON of a file that `solve` or `train` wrote. Errors call it `name`. */
export function policyBot(game: Game, policy: unknown, name = "the policy"): Bot {
  const refuse: Refuse = (reason) => {
    throw new InputError(`Cannot play ${name}: ${reason.replace(/[^.?]$/, "$&.")}`);
  };
  const unreadable = whyUnreadable(policy);
  if (unreadable) return refuse(unreadable);
  const parsed = Policy.safeParse(policy);
  if (!parsed.success) return refuse(describeProblem(firstProblem(parsed.error, policy)));
  const unfit = whyUnfit(game, parsed.data);
  return unfit ? refuse(unfit) : botOf(parsed.data, refuse);
}

function whyUnreadable(policy: unknown): string | undefined {
  if (!isContainer(policy) || policy.turnlogPolicy === undefined) {
    return 'it has no "turnlogPolicy" field, so it is not what "turnlog solve" or "turnlog train" writes';
  }
  const format = policy.turnlogPolicy;
  if (typeof format === "number" && format > POLICY_FORMAT) {
    return `it has format ${format}, and this turnlog reads up to ${POLICY_FORMAT}. Update turnlog`;
  }
  return whyNotPlain(policy, "policy");
}

function whyUnfit(game: Game, policy: PolicyEnvelope): string | undefined {
  if (policy.game !== game.name) return `it is for ${quote(policy.game)}, not for ${game.name}`;
  if (policy.rulesVersion === game.rulesVersion) return undefined;
  return `it is for rulesVersion ${policy.rulesVersion} of ${game.name}, which now has ${game.rulesVersion}. Make it again`;
}
