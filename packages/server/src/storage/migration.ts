// Folders from before there were journals kept an open match in `ID.jsonl`, `ID.open.json`, `ID.requests` and, under
// `web`, `seats/ID.json`. Each such match becomes one commit.

import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { describeProblem, firstProblem, InputError, messageOf } from "@turnlog/base";
import { readText } from "@turnlog/base/node";
import { z } from "@turnlog/engine";
import { openSource, RecordIndex } from "@turnlog/record/internal";
import type { Revision } from "@turnlog/table";
import type { Commit, Role, Settings } from "../matches/commit.ts";
import { grantSeat, hashOf, randomToken } from "../matches/tokens.ts";
import { OccupantSchema } from "../methods/method.ts";

const ENTRY = ".open.json";
const MAX_BYTES = 2 ** 28;

const Entry = z.object({
  game: z.string(),
  undos: z.int().min(0),
  /** For each undo that no later one went past: the step that it went back to, and the count of undos by then. */
  undoMarks: z.array(z.tuple([z.int(), z.int()])).optional(),
  /** The step that was about to be taken back. That undo counts only if the record no longer has the step. */
  undoing: z.int().optional(),
  tokenHashes: z.object({ host: z.string(), seats: z.array(z.string()), spectator: z.string().optional() }),
  bots: z.array(z.string().nullable()).optional(),
  turnMs: z.int().optional(),
});

const Receipt = z.object({
  player: z.int(),
  requestId: z.union([z.string(), z.int()]),
  revision: z.int(),
  step: z.int(),
  refusal: z.object({ code: z.string(), message: z.string() }).optional(),
});

const Seats = z.object({
  creator: z.string(),
  setup: z.unknown().optional(),
  sitters: z.array(OccupantSchema),
  tokens: z.object({ seats: z.array(z.string()), spectator: z.string() }),
  invitations: z.array(z.object({ seat: z.int(), code: z.string(), takenBy: z.string().optional() })),
  rematch: z.string().optional(),
  isRevealed: z.boolean().optional(),
});
type Seats = z.infer<typeof Seats>;

/** Has `keep` store each match of the old kind, and then removes the old files but for its record. */
export function migrateFolder(
  dir: string,
  keep: (id: string, commit: Commit) => unknown,
  onFailure: (id: string, error: unknown) => void,
): void {
  const seatsFile = (id: string): string => join(dir, "seats", `${id}.json`);
  const seats = new Map<string, Seats | undefined>();
  const attempt = (id: string, work: () => void): void => {
    try {
      work();
    } catch (error) {
      onFailure(id, error);
    }
  };
  for (const name of readdirSync(dir).filter((name) => name.endsWith(ENTRY))) {
    const id = name.slice(0, -ENTRY.length);
    attempt(id, () => seats.set(id, existsSync(seatsFile(id)) ? parse(Seats, seatsFile(id)) : undefined));
  }
  // A rematch now has the tokens of the match before it.
  const earlier = new Map([...seats].flatMap(([id, own]) => (own?.rematch ? [[own.rematch, id]] : [])));
  const lineage = (id: string | undefined): Seats[] => {
    const own = id === undefined ? undefined : seats.get(id);
    return id !== undefined && own ? [own, ...lineage(earlier.get(id))] : [];
  };
  for (const id of seats.keys()) {
    attempt(id, () => {
      keep(id, commitOf(join(dir, id), lineage(id)));
      for (const file of [seatsFile(id), join(dir, `${id}.requests`), join(dir, id + ENTRY)])
        rmSync(file, { force: true });
    });
  }
}

function commitOf(path: string, lineage: readonly Seats[]): Commit {
  const entry = parse(Entry, path + ENTRY);
  const record = new RecordIndex(openSource(`${path}.jsonl`));
  const { length: step, header } = record;
  const ending = record.ending?.outcome && record.ending;
  const lines = Array.from(record.linesThrough(), ({ text }) => text);
  record.close();
  if (ending) lines.push(`${readText(`${path}.jsonl`, MAX_BYTES).toString().trim().split("\n").at(-1)?.trim()}\n`);
  const revisions = revisionsOf(entry, step, ending?.end === "forfeit");
  const requests = `${path}.requests`;
  // What follows the last newline was never acknowledged, nor was a receipt whose step never came.
  const sent = existsSync(requests) ? readText(requests, MAX_BYTES).toString().split("\n").slice(0, -1) : [];
  const receipts = sent
    .map((line) => parse(Receipt, requests, line))
    .filter(({ revision }) => revision <= revisions.length);
  const settings = settingsOf(entry, header.names, lineage);
  const uninvited = settings.seating?.invitations.filter(({ takenBy }) => !takenBy).map(({ seat }) => seat) ?? [];
  const timing = settings.timeLimit && {
    now: 0,
    arrived: [...header.names.keys()].filter((seat) => !uninvited.includes(seat)),
  };
  // Only the rules can say who is to act. A bot that seems due has the server ask them as it starts.
  const status = { step, active: [], ending, isBotDue: !ending };
  const at = Math.floor(statSync(`${path}.jsonl`).mtimeMs);
  return { version: 1, at, settings, timing, receipts, change: { lines, patch: [], revisions, status } };
}

function settingsOf(entry: z.infer<typeof Entry>, names: readonly string[], lineage: readonly Seats[]): Settings {
  const { game, bots, turnMs, tokenHashes } = entry;
  const tokens: Record<string, Role> = Object.fromEntries(tokenHashes.seats.map((hash, seat) => [hash, seat]));
  if (tokenHashes.host) tokens[tokenHashes.host] = "host";
  if (tokenHashes.spectator) tokens[tokenHashes.spectator] = "spectator";
  for (const { tokens: plain } of lineage) {
    Object.assign(tokens, { [hashOf(plain.spectator)]: "spectator" }, ...plain.seats.map(grantSeat));
  }
  const settings = { game, names, bots, timeLimit: turnMs === undefined ? undefined : { turnMs }, tokens };
  if (lineage.length === 0) return settings;
  const { sitters: occupants, tokens: _, ...rest } = lineage[0];
  const invitations = rest.invitations.map(({ code, ...kept }) => ({
    ...kept,
    salt: randomToken(),
    codes: [hashOf(code)],
  }));
  return { ...settings, seating: { ...rest, occupants, invitations } };
}

/** They give each step the revision that it had: every undo had added two to the revisions of the steps after it. */
function revisionsOf(
  { undos, undoMarks, undoing = 0 }: z.infer<typeof Entry>,
  steps: number,
  isForfeit: boolean,
): Revision[] {
  const marks = [...(undoMarks ?? [[0, undos]]), ...(steps < undoing ? [[steps, undos + 1]] : [])];
  const revisions: Revision[] = [];
  for (let step = 0; step <= steps; step++) {
    if (step > 0) revisions.push({ type: "step" });
    const undone = marks.findLast(([backTo]) => backTo <= step)?.[1] ?? 0;
    while (revisions.length < step + 2 * undone) revisions.push({ type: "other" });
  }
  return isForfeit ? [...revisions, { type: "other" }] : revisions;
}

function parse<T>(schema: z.ZodType<T>, file: string, text = readText(file, MAX_BYTES).toString()): T {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new InputError(`${file} is damaged: ${messageOf(error)}.`);
  }
  const { data, error } = schema.safeParse(json);
  if (error) throw new InputError(`${file} is damaged: ${describeProblem(firstProblem(error, json))}.`);
  return data;
}
