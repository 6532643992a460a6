import { randomBytes } from "node:crypto";
import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { InputError } from "turnlog";
import { systemCode, withFile } from "./system-error.ts";

/** How to write a file. */
export interface WriteOptions {
  /** Replace the file if it exists. Without this, that is an error. */
  readonly force?: boolean;
}

/** With `durable`, a write waits for the disk, so that a power cut loses neither the old file nor the new. */
export type Durability = { readonly durable?: boolean };

/** Writes a whole file, and the folders on its way. One that it replaces stays whole until the new one is. */
export function writeWhole(
  file: string,
  content: string | Uint8Array,
  { force = false, durable = false }: WriteOptions & Durability = {},
): void {
  withFile("write", file, () => {
    const existing = statSync(file, { throwIfNoEntry: false });
    // A device or a pipe is written to, never replaced.
    if (existing && !existing.isFile()) return writeFileSync(file, content);
    if (existing && force) return replaceWith(file, (draft) => writeFileSync(draft, content), { durable });
    mkdirSync(dirname(file), { recursive: true });
    try {
      writeFileSync(file, content, { flag: "wx" });
    } catch (error) {
      throw systemCode(error) === "EEXIST" ? alreadyExists(file) : error;
    }
    if (!durable) return;
    flush(file, "r+");
    flushFolderOf(file);
  });
}

/** Throws now if writing the file later would replace one, so that no long job ends with nowhere to go. */
export function assertWritable(file: string, { force = false }: WriteOptions = {}): void {
  const existing = withFile("write", file, () => statSync(file, { throwIfNoEntry: false }));
  if (existing?.isDirectory()) throw new InputError(`Cannot write ${file}: it is a folder.`);
  if (existing?.isFile() && !force) throw alreadyExists(file);
}

/** Has `write` make a new file beside the old one, then renames it over that. */
export function replaceWith(file: string, write: (draft: string) => void, { durable }: Durability = {}): void {
  const target = existsSync(file) ? realpathSync(file) : file;
  const draft = `${target}.${randomBytes(4).toString("hex")}.tmp`;
  try {
    write(draft);
    if (durable) flush(draft, "r+");
    renameSync(draft, target);
    if (durable) flushFolderOf(target);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

/** Whether two paths lead to one existing file. */
export function isSameFile(left: string, right: string): boolean {
  if (!existsSync(left) || !existsSync(right)) return false;
  const [a, b] = [statSync(left, { bigint: true }), statSync(right, { bigint: true })];
  return a.dev === b.dev && a.ino === b.ino;
}

// A file's name is kept by its folder. Windows cannot flush one.
function flushFolderOf(file: string): void {
  if (process.platform !== "win32") flush(dirname(file), "r");
}

function flush(path: string, flags: string): void {
  const descriptor = openSync(path, flags);
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function alreadyExists(file: string): InputError {
  return new InputError(`${file} already exists. Choose another name, or replace it with --force.`);
}
