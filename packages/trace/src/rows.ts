import { dirname, relative, sep } from "node:path";
import { counted, quote } from "@turnlog/base";
import { isSameLine, type Place } from "./probes.ts";
import type { Trace } from "./trace.ts";
import { type Block, descend, type Emission, isBlock, isRoutine, type Line, type TraceNode } from "./tree.ts";

const MAX_EVENT_LENGTH = 120;
/** The events of a folded call are still listed, unless there are more than this. */
const MAX_FOLDED_EVENTS = 40;

/** A row of a trace, as the command line and the viewer draw it. Its text is the author's: make it `printable`. */
export interface TraceRow {
  readonly kind: "code" | "notes" | "event" | "fold";
  /** How many calls and loops it is within. */
  readonly depth: number;
  readonly text: string;
  /** The line that it is about. The events that the kit emits between effects have none. */
  readonly place?: Place;
  /** The index of its event. */
  readonly event?: number;
  /** What can be unfolded here. */
  readonly folded: readonly Block[];
  /** The block that it is a part of. */
  readonly within?: Block;
}

type Position = Pick<TraceRow, "depth" | "place" | "within">;

/** The rows of a trace, with only the blocks in `open` unfolded. */
export function rowsOf({ nodes, sentences }: Trace, open: ReadonlySet<Block>): TraceRow[] {
  const rows: TraceRow[] = [];

  function addLine({ place, notes, children }: Line, outer: Position, isSaid = false): void {
    const at = { ...outer, place, folded: [] };
    if (!isSaid) rows.push({ ...at, kind: "code", text: place.text });
    if (notes.length > 0) rows.push({ ...at, kind: "notes", text: notes.join("; ") });
    addNodes(children, { ...at, depth: at.depth + 1 });
  }

  function addEvent({ index, event, children }: Emission, at: Position, bookkeeping: readonly Block[] = []): void {
    const text = [sentences.get(index) ?? [], quote(event, MAX_EVENT_LENGTH)].flat().join("  ");
    const folded = [...bookkeeping, ...children.filter(isBlock).filter((block) => !open.has(block))];
    rows.push({ ...at, depth: Math.max(0, at.depth - 1), kind: "event", text, event: index, folded });
    const unfolded = children.filter((child) => isBlock(child) && open.has(child));
    addNodes(unfolded, at);
  }

  function addBlock(block: Block, at: Position): void {
    const [head, ...rest] = block.lines;
    // A pass through a loop, and a short callback, begin on the line that is there already.
    const isSaid = at.place !== undefined && isSameLine(head.place, at.place);
    addLine(head, { ...at, within: block }, isSaid);
    for (const line of rest) addLine(line, { ...at, within: block });
  }

  function addFolds(blocks: readonly Block[], at: Position): void {
    if (blocks.length === 0) return;
    const sites = [...new Set(blocks.map(({ site }) => site))];
    const text = sites.map((site) => summaryOf(blocks.filter((block) => block.site === site))).join("; ");
    const lines = blocks.reduce((sum, block) => sum + block.size, 0);
    const size = counted(lines, "line");
    const events = emissionsIn(blocks);
    const isListed = events.length <= MAX_FOLDED_EVENTS;
    const extent = isListed ? size : `${size}, ${counted(events.length, "event")}`;
    rows.push({ ...at, depth: Math.max(0, at.depth - 1), kind: "fold", text: `${text} (${extent})`, folded: blocks });
    for (const [emission, place] of isListed ? events : []) addEvent(emission, { ...at, place });
  }

  /** Routine that is folded gets no row. It can be unfolded at the event that it led to. */
  function addNodes(siblings: readonly TraceNode[], at: Position): void {
    let closed: Block[] = [];
    const isShown = (block: Block): boolean => !isRoutine(block) || (at.depth > 0 && !block.site.kitRole);
    for (const node of siblings) {
      if (isBlock(node) && !open.has(node)) {
        closed.push(node);
        continue;
      }
      addFolds(closed.filter(isShown), at);
      const bookkeeping = closed.filter((block) => !isShown(block) && block.site.kitRole);
      if (node.kind === "line") addLine(node, at);
      else if (node.kind === "event") addEvent(node, at, bookkeeping);
      else addBlock(node, at);
      closed = [];
    }
    addFolds(closed.filter(isShown), at);
  }

  addNodes(nodes, { depth: 0 });
  return rows;
}

function summaryOf(blocks: readonly Block[]): string {
  const [{ kind, site, result }] = blocks;
  if (kind === "pass") return counted(blocks.length, "pass", "passes");
  if (blocks.length > 1) return `${site.label}, ${counted(blocks.length, "time")}`;
  return result === undefined ? site.label : `${site.label} returns ${result}`;
}

function emissionsIn(blocks: readonly Block[]): [Emission, Place][] {
  const found: [Emission, Place][] = [];
  for (const node of descend(blocks.filter((block) => block.isEventful))) {
    if (node.kind !== "line") continue;
    for (const child of node.children) if (child.kind === "event") found.push([child, node.place]);
  }
  return found.sort(([a], [b]) => a.index - b.index);
}

/** Short names for a trace's places: relative to the current folder, or for a game outside it, to the game's. */
export function placeNames(rows: readonly TraceRow[]): { folder: string | undefined; nameOf(place: Place): string } {
  const files = [...new Set(rows.flatMap(({ place }) => place?.file ?? []))];
  let folder = dirname(files[0] ?? ".");
  while (folder !== dirname(folder) && !files.every((file) => file.startsWith(folder + sep))) folder = dirname(folder);
  const way = relative(".", folder);
  const isNear = way === "" || (way !== ".." && !way.includes(sep));
  return {
    folder: isNear ? undefined : way,
    nameOf: ({ file, line }) => `${relative(isNear ? "." : folder, file)}:${line}`,
  };
}
