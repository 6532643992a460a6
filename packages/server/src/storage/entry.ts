import { describeProblem, firstProblem, InputError, messageOf } from "@turnlog/base";
import { readText, writeWhole } from "@turnlog/base/node";
import { z } from "@turnlog/engine";
import { MAX_TURN_MS } from "../limits.ts";

const MAX_ENTRY_BYTES = 2 ** 24;

const Entry = z.object({
  game: z.string(),
  undos: z.int().min(0),
  undoMarks: z
    .array(z.tuple([z.int(), z.int()]).readonly())
    .readonly()
    .optional(),
  /** The step that was about to be taken back. The undo counts only if the record no longer has it. */
  undoing: z.int().optional(),
  tokenHashes: z.object({ host: z.string(), seats: z.array(z.string()).readonly(), spectator: z.string().optional() }),
  bots: z.array(z.string().nullable()).readonly().optional(),
  turnMs: z.int().min(1).max(MAX_TURN_MS).optional(),
  data: z.unknown().optional(),
});

/** What the server knows of an open match besides its record. A record can thus be shared, and gives no access. */
export type Entry = z.infer<typeof Entry>;

export function readEntry(file: string): Entry {
  return parseStored(Entry, readText(file, MAX_ENTRY_BYTES).toString(), file);
}

/** JSON that the server wrote into a file of its own. */
export function parseStored<T>(schema: z.ZodType<T>, text: string, file: string): T {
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

export function writeEntry(file: string, entry: Entry): void {
  writeWhole(file, `${JSON.stringify(entry)}\n`, { force: true, durable: true });
}
