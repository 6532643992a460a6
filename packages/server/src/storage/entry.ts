import { InputError, z } from "turnlog";
import { describeProblem, firstProblem, messageOf } from "#engine";
import { readText, writeWhole } from "#files";

const MAX_ENTRY_BYTES = 2 ** 20;

const Entry = z.object({
  game: z.string(),
  undos: z.int().min(0),
  tokenHashes: z.object({ host: z.string(), seats: z.array(z.string()).readonly() }),
});

/** What the server knows of an open match besides its record. A record can thus be shared, and gives no access. */
export type Entry = z.infer<typeof Entry>;

export function readEntry(file: string): Entry {
  const text = readText(file, MAX_ENTRY_BYTES).toString();
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new InputError(`${file} is damaged: ${messageOf(error)}.`);
  }
  const { data, error } = Entry.safeParse(json);
  if (error) throw new InputError(`${file} is damaged: ${describeProblem(firstProblem(error, json))}.`);
  return data;
}

export function writeEntry(file: string, entry: Entry): void {
  writeWhole(file, `${JSON.stringify(entry)}\n`, { force: true, durable: true });
}
