import { describeProblem, firstProblem, isContainer } from "@turnlog/base";
import { type Departure, z } from "@turnlog/engine";
import { isTagged } from "@turnlog/engine/internal";
import {
  type Base,
  type ClosingLine,
  FORMAT,
  GENERATOR,
  MAX_DRAWS,
  MAX_SEATS,
  type RecordHeader,
  type StepLine,
} from "./lines.ts";

/** What is wrong with a line. The reader adds the file and the line's number. */
export class BadLine extends Error {}

const count = z.int().min(0);
const base = {
  rulesVersion: z.int().min(1),
  seed: z.string(),
  draws: count.max(MAX_DRAWS).default(0),
  state: z.custom<object>(isContainer, "expected an object"),
};
const Header = z.object({
  game: z.string().min(1),
  random: z.literal(GENERATOR),
  setup: z.unknown(),
  setupInput: z.unknown().optional(),
  names: z.array(z.string()).min(1).max(MAX_SEATS),
  ...base,
});
const Rebase = z.object({ rebase: count, newRules: z.boolean().optional(), ...base });
export const StoredOutcome = z.object({ winners: z.array(count), scores: z.array(z.number()).optional() });
const Cause = z.enum(["resigned", "timeout", "fault"]);

const Left = z.object({ left: count, after: count, cause: Cause, reason: z.string().optional(), standIn: z.boolean() });

const Closing = z.object({
  end: z.enum(["finished", "stopped", "forfeit", "error"]),
  steps: count,
  outcome: StoredOutcome.nullish(),
  reason: z.string().optional(),
  player: count.optional(),
  cause: Cause.optional(),
  command: z.unknown().optional(),
  hash: z.string().optional(),
});

export function decodeHeader(line: unknown): RecordHeader {
  if (!isContainer(line) || line.turnlog === undefined) {
    const isHeadless = isContainer(line) && "step" in line;
    throw new BadLine(
      isHeadless ? "the header is missing." : 'this is not a turnlog record, which begins {"turnlog":1.',
    );
  }
  if (typeof line.turnlog === "number" && line.turnlog > FORMAT) {
    throw new BadLine(
      `the record is in format ${line.turnlog}, and this turnlog reads up to ${FORMAT}. Update turnlog.`,
    );
  }
  if (line.turnlog !== FORMAT) throw new BadLine(`${JSON.stringify(line.turnlog)} is not a format number.`);
  const { random: _, ...header } = decode(Header, line, "header");
  return header;
}

export function decodeRebase(line: unknown): Base {
  const { rebase, ...rest } = decode(Rebase, line, "rebase");
  return { step: rebase, ...rest };
}

export function decodeDeparture(line: unknown): Departure {
  const { left, after, ...rest } = decode(Left, line, "departure");
  return { player: left, step: after, ...rest };
}

export function decodeClosing(line: unknown): ClosingLine {
  const { outcome, ...rest } = decode(Closing, line, "closing line");
  return outcome ? { ...rest, outcome } : rest;
}

/** Checked by hand, without a copy: there may be millions of these lines. */
export function assertStepLine(line: Partial<Record<keyof StepLine, unknown>>): asserts line is StepLine {
  const fault =
    (!Number.isInteger(line.step) && "step is not a whole number") ||
    (!Number.isInteger(line.player) && "player is not a seat") ||
    (!isTagged(line.command) && "command is not an object with a type") ||
    (line.input !== undefined && !isTagged(line.input) && "input is not an object with a type") ||
    (!(Array.isArray(line.events) && line.events.every(isTagged)) && "events is not a list of objects with a type") ||
    (Array.isArray(line.events) && line.events.length === 0 && "it has no events") ||
    (line.draws !== undefined && !isDraws(line.draws) && `draws is not a whole number up to ${MAX_DRAWS}`) ||
    (line.hash !== undefined && typeof line.hash !== "string" && "hash is not text");
  if (fault) throw new BadLine(`the step is damaged: ${fault}.`);
}

function isDraws(value: unknown): boolean {
  return typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= MAX_DRAWS;
}

function decode<T>(schema: z.ZodType<T>, line: unknown, kind: string): T {
  const parsed = schema.safeParse(line);
  if (parsed.success) return parsed.data;
  throw new BadLine(`the ${kind} is damaged: ${describeProblem(firstProblem(parsed.error, line))}`);
}
