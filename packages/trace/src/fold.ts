import { leavesOf } from "@turnlog/base";
import { rowsOf } from "./rows.ts";
import type { Trace } from "./trace.ts";
import { type Block, blocksIn, descend, isBlock, isRoutine } from "./tree.ts";

/** Blocks are unfolded in this order, each kind for as long as the trace stays within its number of rows. */
const PRIORITIES = [
  { kind: "emitting", rows: 85 },
  { kind: "arithmetic", rows: 110 },
  { kind: "numeric", rows: 110 },
  { kind: "emitting again", rows: 100 },
  { kind: "other", rows: 100 },
] as const;
/** More calls of one function from one line are repetitive. Those that emit nothing stay folded. */
const FEW_CALLS = 4;
/** Of more calls than this that emit, only the first few are unfolded. */
const FEW_EMITTING_CALLS = 20;

/** Blocks that are unfolded together. */
interface Candidate {
  readonly blocks: readonly Block[];
  readonly kind: (typeof PRIORITIES)[number]["kind"];
}

export function everyBlock({ nodes }: Trace): Set<Block> {
  return new Set([...descend(nodes)].filter(isBlock));
}

/** The blocks that a reader wants to see first. */
export function blocksWorthShowing(trace: Trace): Set<Block> {
  // Zeros and ones are in every event, and in every function.
  const numbers = new Set(
    leavesOf(trace.events)
      .flatMap(({ value }) => (typeof value === "number" ? value : []))
      .filter((number) => Math.abs(number) > 1 || number % 1 !== 0),
  );
  const outermost = trace.nodes.filter(isBlock).filter((block) => !isRoutine(block));
  const open = new Set([...outermost.slice(0, 1), ...wayToFailure(trace)]);
  const waiting = [outermost, ...[...open].map(blocksIn)].flatMap((siblings) => candidatesAmong(siblings, numbers));
  const seen = new Set<string>();
  for (;;) {
    const priority = PRIORITIES.find(({ kind }) => waiting.some((candidate) => candidate.kind === kind));
    if (!priority) return open;
    const next = waiting.findIndex(({ kind }) => kind === priority.kind);
    const [{ blocks, kind }] = waiting.splice(next, 1);
    const gist = blocks.map(gistOf).join();
    if (blocks.every((block) => open.has(block)) || (seen.has(gist) && !blocks[0].isEventful)) continue;
    if (rowsOf(trace, new Set([...open, ...blocks])).length > priority.rows) continue;
    seen.add(gist);
    for (const block of blocks) {
      open.add(block);
      waiting.push(...candidatesAmong(blocksIn(block), numbers, kind === "arithmetic"));
    }
  }
}

/** `numbers` are those in the step's events: a call that returns one has probably worked it out. */
function candidatesAmong(
  siblings: readonly Block[],
  numbers: ReadonlySet<number>,
  isInArithmetic = false,
): Candidate[] {
  const isArithmetic = (block: Block): boolean =>
    block.hasDice || block.numbers.some((number) => numbers.has(number)) || (block.kind === "pass" && isInArithmetic);
  return [...new Set(siblings.map(({ site }) => site))].flatMap((site): Candidate[] => {
    const calls = siblings.filter((block) => block.site === site && !(site.kitRole && isRoutine(block)));
    const emitting = calls
      .filter((block) => block.isEventful)
      .slice(0, calls.length > FEW_EMITTING_CALLS ? FEW_CALLS : FEW_EMITTING_CALLS)
      .map((block, index): Candidate => ({ blocks: [block], kind: index === 0 ? "emitting" : "emitting again" }));
    const quiet = calls.filter((block) => !block.isEventful);
    if (quiet.length === 0 || quiet.length > FEW_CALLS) return emitting;
    const isNumeric = quiet.some(({ result }) => Number.isFinite(Number(result)));
    return [
      ...emitting,
      { blocks: quiet, kind: quiet.some(isArithmetic) ? "arithmetic" : isNumeric ? "numeric" : "other" },
    ];
  });
}

/** The calls down to the line that threw or refused, if one did. */
function wayToFailure({ nodes, error, refusal }: Trace): Block[] {
  if (error === undefined && !refusal) return [];
  const way: Block[] = [];
  for (let inner = nodes; ; ) {
    const last = inner.findLast((node) => node.kind === "event" || (isBlock(node) && node.isEventful));
    if (!last) return way;
    if (isBlock(last)) way.push(last);
    inner = isBlock(last) ? last.lines.flatMap(({ children }) => children) : last.children;
  }
}

/** Two calls with the same gist would read the same. */
function gistOf({ site, lines }: Block): string {
  return JSON.stringify([site.file, site.line, lines.map(({ notes }) => notes)]);
}
