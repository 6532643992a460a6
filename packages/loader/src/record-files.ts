import { existsSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { distinctBy, InputError, messageOf } from "@turnlog/base";
import { withFile } from "@turnlog/base/node";

export const RECORD_EXTENSION = /\.jsonl(\.gz)?$/i;
/** What macOS and Emacs leave beside a file, under a name that ends as its own does. */
const SIDE_FILE = /^\.[_#]/;
const USUAL_PACKING = 10;
// It is made when first needed, since that takes 10 ms in every thread that loads this.
let collator: Intl.Collator | undefined;

function byName(a: { name: string }, b: { name: string }): number {
  collator ??= new Intl.Collator("en", { numeric: true });
  return collator.compare(a.name, b.name);
}

/** A file to read, or a path that gave none. */
export interface RecordFile {
  readonly file: string;
  /** Roughly, once unpacked. */
  readonly bytes: number;
  readonly error?: string;
}

/** The files named, and the records in and under the folders named, each once. */
export function listRecordFiles(paths: readonly string[]): RecordFile[] {
  const files = paths.flatMap((path) => {
    const found = filesAt(path);
    return found.length > 0 ? found : [{ file: path, bytes: 0, error: `${path} holds no .jsonl or .jsonl.gz file.` }];
  });
  return distinctBy(files, ({ file }) => resolve(file));
}

export function isRecordName(path: string): boolean {
  return RECORD_EXTENSION.test(path);
}

/** A path that cannot be looked at is no folder, and whoever then opens it says why. */
export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

function filesAt(path: string): RecordFile[] {
  if (path === "-") return [{ file: path, bytes: 0 }];
  try {
    const stats = withFile("read", path, () => statSync(path));
    if (!stats.isDirectory()) return [{ file: path, bytes: stats.size * (/\.gz$/i.test(path) ? USUAL_PACKING : 1) }];
    return withFile("read", path, () => readdirSync(path, { withFileTypes: true }))
      .filter((entry) =>
        entry.isDirectory() ? !isAside(entry.name) : isRecordName(entry.name) && !SIDE_FILE.test(entry.name),
      )
      .sort(byName)
      .flatMap((entry) => filesAt(join(path, entry.name)));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [{ file: path, bytes: 0, error: messageOf(error) }];
  }
}

function isAside(folder: string): boolean {
  return folder.startsWith(".") || folder === "node_modules";
}
