import { valueAt } from "@turnlog/base";
import type { Refusal } from "@turnlog/engine";
import type { Decision } from "./decision.ts";
import type { Declaration } from "./probes.ts";
import { type Block, blocksIn, isBlock, type Line, type Rule, type TraceNode } from "./tree.ts";

/** For the engine's own refusals, the rule whose answer they follow from. */
const ENGINE_ASKS: Readonly<Record<string, Rule>> = { "game-over": "outcome", "not-your-turn": "active" };

/** For the refusals that the kit derives, the member of a declaration that they follow from. */
const KIT_READS: Readonly<Record<string, string>> = {
  "wrong-phase": "phase",
  "not-now": "when",
  "not-an-option": "options",
  "out-of-range": "options",
  "wrong-count": "options",
};

/** The part of a trace that explains a refusal. Its last line says that it refused. */
export function explainRefusal(
  { code }: Refusal,
  decision: Decision,
  nodes: readonly TraceNode[],
  declarations: readonly Declaration[],
): TraceNode[] {
  const blocksOf = (rule: Rule | undefined): Block[] => nodes.filter(isBlock).filter((block) => block.rule === rule);
  const refusing = blocksOf("refuse");
  const blocks = refusing.length > 0 ? refusing : blocksOf(ENGINE_ASKS[code]);
  const last = blocks.at(-1);
  if (last?.code === code) {
    decidingLine(last, code).notes.push(`refuses (${code})`);
    return blocks;
  }
  if (last) last.isEventful = true;
  const isEngines = code in ENGINE_ASKS || code === "invalid-command";
  return isEngines ? blocks : [...blocks, ...declarationBehind(code, decision, declarations)];
}

/** Follows a refusal down to the line that made it, and marks the calls on the way. */
function decidingLine(block: Block, code: string): Line {
  block.isEventful = true;
  const line = block.lines[block.lines.length - 1];
  const inner = blocksIn(block);
  const isLeftByReturn = (pass: Block): boolean => pass.kind === "pass" && pass === line.children.at(-1);
  const source = inner.findLast((child) => child.code === code || isLeftByReturn(child));
  return source ? decidingLine(source, code) : line;
}

function declarationBehind(code: string, { before, command }: Decision, declarations: readonly Declaration[]): Line[] {
  const pending = valueAt(before, ["flow", "pending"]);
  if (!Array.isArray(pending)) return [];
  const name = code === "answer-first" ? valueAt(pending.at(-1), ["name"]) : command?.type;
  const part = declarations.find((found) => found.name === name && found.kind !== "event" && found.kind !== "trigger");
  if (!part) return [];
  const subject = `the ${part.kind} "${part.name}"`;
  const member = part.members.get(KIT_READS[code]);
  const notes = [
    ...(code === "wrong-phase" ? [`flow.phase is ${JSON.stringify(valueAt(before, ["flow", "phase"]))}`] : []),
    ...(member ? [`the kit reads "${KIT_READS[code]}" of ${subject}`] : []),
    ...(code === "answer-first" ? [`${subject} is open`] : code === "not-asked" ? [`${subject} is not open`] : []),
    `refuses (${code})`,
  ];
  return [{ kind: "line", place: member ?? part.place, notes, children: [] }];
}
