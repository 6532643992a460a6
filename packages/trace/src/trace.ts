import { messageOf, unlessItThrows } from "@turnlog/base";
import { describeCommand, type Game, narrate, type Refusal, seatStyle, type Tagged } from "@turnlog/engine";
import { lensOf } from "@turnlog/engine/internal";
import type { Difference, Timeline } from "@turnlog/record";
import { verifyOneStep } from "@turnlog/record/internal";
import { type Decision, decisionOf, type TraceRequest } from "./decision.ts";
import { probedCopyOf } from "./probed-game.ts";
import { listening } from "./probes.ts";
import { explainRefusal } from "./refusal.ts";
import { isBlock, type TraceNode } from "./tree.ts";
import { TraceLimitError, TreeBuilder } from "./tree-builder.ts";

/** The author's code as it ran in one step. It holds every secret of the match. */
export interface Trace {
  readonly step: number;
  readonly player?: number;
  readonly command?: Tagged;
  /** Who sent what, in the game's words. */
  readonly title: string;
  readonly nodes: readonly TraceNode[];
  /** What today's rules emit, and the game's sentence for each event that has one. */
  readonly events: readonly Tagged[];
  readonly sentences: ReadonlyMap<number, string>;
  readonly refusal?: Refusal;
  /** What the rules threw, or that the trace gave up. */
  readonly error?: string;
  /** Where today's rules decide otherwise than the record. */
  readonly differences: readonly Difference[];
  /** How many lines ran that there was no room to keep. */
  readonly omitted: number;
}

/** Decides a step again, from its recorded state and dice, with a copy of the game that has probes. */
export async function traceStep(timeline: Timeline, request: TraceRequest): Promise<Trace> {
  const decision = decisionOf(timeline, request);
  const { game, sites, declarations } = await probedCopyOf(timeline.game);
  const builder = new TreeBuilder(sites);
  let refusal: Refusal | undefined;
  let failure: { thrown: unknown } | undefined;
  try {
    const result = listening(builder.hear, () => decision.decide(builder.watch(game)));
    refusal = result?.ok === false ? result.refusal : undefined;
  } catch (thrown) {
    failure = { thrown };
  }
  const { step } = request;
  const { nodes, events, omitted } = builder;
  const isComparable = decision.isRecorded && !(failure?.thrown instanceof TraceLimitError);
  return {
    step,
    player: decision.player,
    command: decision.command,
    title: titleOf(timeline.game, decision),
    nodes: refusal ? explainRefusal(refusal, decision, nodes, declarations) : fromTheCommandOn(nodes),
    events,
    sentences: sentencesOf(timeline.game, decision, events),
    refusal,
    error: failure && messageOf(failure.thrown),
    differences: isComparable ? verifyOneStep(timeline, step) : [],
    omitted,
  };
}

/** Before it looks at a command, the engine asks who may act. That belongs to the step before. */
function fromTheCommandOn(nodes: readonly TraceNode[]): TraceNode[] {
  const first = nodes.findIndex((node) => !isBlock(node) || (node.rule !== "outcome" && node.rule !== "active"));
  return nodes.slice(Math.max(0, first));
}

function titleOf(game: Game, { before, player, command }: Decision): string {
  if (!before || player === undefined) return "The start";
  const words = command ? describeCommand(game, command, lensOf(game, "all").state(before)) : "not a command";
  return `${seatStyle(game, player).name}: ${words}`;
}

function sentencesOf(
  game: Game,
  { before, player = 0, command }: Decision,
  events: readonly Tagged[],
): Map<number, string> {
  if (!before || !command || !game.describe) return new Map();
  const tell = (some: readonly Tagged[]): ReturnType<typeof narrate> | undefined =>
    unlessItThrows(() => narrate(game, before, { step: 0, player, command, events: some, draws: 0 }));
  // The fault that is being traced may be in the last event's `reduce`, which narration runs too.
  const told = tell(events) ?? tell(events.slice(0, -1));
  return new Map(told?.events.map(({ index, text }) => [index, text]));
}
