import { describeProblem, firstProblem, InputError, isContainer, quote, whyNotPlain } from "@turnlog/base";
import { type Bot, type Game, z } from "@turnlog/engine";
import { POLICY_FORMAT, type PolicyEnvelope, type Refuse } from "./envelope.ts";
import { learnedBot, learnedSchema } from "./learned.ts";
import { tableBot, tableSchema } from "./table.ts";
import { type Judge, type Judged, valueBot, valueJudge, valueSchema } from "./value.ts";

const Policy = z.discriminatedUnion("kind", [tableSchema, learnedSchema, valueSchema]);

/** The bot that plays a policy: the parsed JSON of a file that `solve` or `train` wrote. Errors call it `name`. */
export function policyBot(game: Game, policy: unknown, name = "the policy"): Bot {
  const refuse = refusal(`Cannot play ${name}`);
  const parsed = parse(game, policy, refuse);
  switch (parsed.kind) {
    case "table":
      return tableBot(parsed, refuse);
    case "learned":
      return learnedBot(parsed, refuse);
    case "value":
      return valueBot(game, parsed, refuse);
  }
}

/** What gives each side's chances in a match, by a policy of the kind `value`. */
export function policyJudge(game: Game, match: Judged, policy: unknown, name: string): Judge {
  const refuse = refusal(`Cannot judge with ${name}`);
  const parsed = parse(game, policy, refuse);
  if (parsed.kind === "value") return valueJudge(game, match, parsed, refuse);
  return refuse(
    'it chooses commands, and holds no value. "turnlog train" learns one for a game with pieces or a board',
  );
}

function refusal(opening: string): Refuse {
  return (reason) => {
    throw new InputError(`${opening}: ${reason.replace(/[^.?]$/, "$&.")}`);
  };
}

function parse(game: Game, policy: unknown, refuse: Refuse): z.infer<typeof Policy> {
  const unreadable = whyUnreadable(policy);
  if (unreadable) return refuse(unreadable);
  const parsed = Policy.safeParse(policy);
  if (!parsed.success) return refuse(describeProblem(firstProblem(parsed.error, policy)));
  const unfit = whyUnfit(game, parsed.data);
  return unfit ? refuse(unfit) : parsed.data;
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
