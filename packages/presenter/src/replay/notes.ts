import { isContainer, sameJson } from "@turnlog/base";
import { describeCommand, type Step, type Viewer } from "@turnlog/engine";
import { isTagged, lensOf, seesNoteOf, spellCommand, storedNote } from "@turnlog/engine/internal";
import type { Timeline } from "@turnlog/record";
import { type Scan, scanSteps } from "@turnlog/record/internal";
import { RepeatedScan } from "../debug/repeated-scan.ts";
import type { Tool, ToolContext } from "../debug/tool.ts";
import type { OpenedRecord } from "./viewpoint.ts";

/** A record with no note in this many first steps is not scanned, until the viewer comes upon one. */
const FIRST_STEPS = 256;

/** A command that a bot weighed. */
export interface Candidate {
  /** In the game's words, if it is at hand. */
  readonly label: string;
  readonly value: number | undefined;
  readonly visits: number | undefined;
  readonly isPlayed: boolean;
}

/** Why a bot sent a step's command. Its texts are the bot's and the game's: make them `printable` for a terminal. */
export interface Reasons {
  readonly player: number;
  /** What the bot thought its position worth. */
  readonly value: number | undefined;
  readonly candidates: readonly Candidate[];
  /** All else that the note holds: its text, or JSON. */
  readonly remark: string | undefined;
}

/** A point of a seat's value over the match. */
export interface NotedValue {
  readonly step: number;
  readonly player: number;
  readonly value: number;
}

/** A step's note made ready to draw, if it has one that the viewer may see. Any JSON is a valid note. */
export function reasonsAt({ record, timeline }: OpenedRecord, number: number, viewer: Viewer): Reasons | undefined {
  if (number === 0) return undefined;
  const step = record.step(number);
  const { player } = step;
  const note = noteFor(step, viewer);
  if (note === undefined) return undefined;
  if (!isContainer(note) || Array.isArray(note))
    return { player, value: undefined, candidates: [], remark: asText(note) };

  const listed: unknown[] = Array.isArray(note.candidates) ? note.candidates : [];
  // The commands in a note of older rules are not upgraded, so today's words may not fit them.
  const isCurrent = record.bases.findLast((base) => base.step < number)?.rulesVersion === timeline?.game.rulesVersion;
  const view =
    timeline && isCurrent && listed.length > 0 && lensOf(timeline.game, viewer).state(timeline.stateAt(number - 1));
  const candidates = listed.flatMap((candidate): Candidate[] => {
    if (!isContainer(candidate) || !isTagged(candidate.command)) return [];
    const { command, value, visits } = candidate;
    const label = view ? describeCommand(timeline.game, command, view) : spellCommand(command);
    const isPlayed = sameJson(command, step.input ?? step.command) || isDefaulted(command, step.command);
    return [{ label, value: asNumber(value), visits: asNumber(visits), isPlayed }];
  });
  const value = asNumber(note.value);
  const isDrawn = (key: string): boolean =>
    key === "value"
      ? value !== undefined
      : key === "candidates" && listed.length > 0 && candidates.length === listed.length;
  const rest = Object.entries(note).filter(([key]) => !isDrawn(key));
  return { player, value, candidates, remark: rest.length > 0 ? asText(Object.fromEntries(rest)) : undefined };
}

/** Every `value` in the notes that the viewer may see. */
function scanNotedValues(record: Pick<Timeline, "length" | "step">, viewer: Viewer): Scan<NotedValue> {
  return scanSteps(record, (step, found: NotedValue[]) => {
    const note = noteFor(step, viewer);
    const value = isContainer(note) ? asNumber(note.value) : undefined;
    if (value !== undefined) found.push({ step: step.step, player: step.player, value });
  });
}

/** The bots' notes: the reasons for the step in hand, and each seat's value over the match. */
export class Notes implements Tool {
  #scan: RepeatedScan<NotedValue> | undefined;

  constructor(private readonly context: Pick<ToolContext, "viewpoint" | "host">) {
    this.restart();
  }

  /** Whether the viewer has been found to have any note to see. */
  get exist(): boolean {
    const { step } = this.context.viewpoint;
    if (!this.#scan && step > 0 && this.#isNoted(step)) this.#begin();
    return this.#scan !== undefined;
  }

  get reasons(): Reasons | undefined {
    const { opened, step, viewer } = this.context.viewpoint;
    return reasonsAt(opened, step, viewer);
  }

  /** In the order of the steps. A long record's come in over some time. */
  get values(): readonly NotedValue[] {
    return this.#scan?.current.found ?? [];
  }

  restart(): void {
    this.close();
    const last = Math.min(FIRST_STEPS, this.context.viewpoint.length);
    for (let step = 1; step <= last && !this.#scan; step++) if (this.#isNoted(step)) this.#begin();
  }

  catchUp(): void {
    this.#scan?.catchUp();
  }

  close(): void {
    this.#scan?.cancel();
    this.#scan = undefined;
  }

  #isNoted(step: number): boolean {
    const { opened, viewer } = this.context.viewpoint;
    return noteFor(opened.record.step(step), viewer) !== undefined;
  }

  #begin(): void {
    const { viewpoint, host } = this.context;
    this.#scan = new RepeatedScan(
      () => scanNotedValues(viewpoint.opened.record, viewpoint.viewer),
      () => host.redraw(),
    );
  }
}

// A record may have been edited, so its notes are held to the limits again.
function noteFor({ player, note }: Step, viewer: Viewer): unknown {
  return seesNoteOf(viewer, player) ? storedNote(note) : undefined;
}

/** Whether the command that was played is this one with its schema's defaults filled in. */
function isDefaulted(sent: object, played: object): boolean {
  return sameJson({ ...played, ...sent }, played);
}

function asNumber(value: unknown): number | undefined {
  return typeof value === "number" ? value : undefined;
}

function asText(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}
