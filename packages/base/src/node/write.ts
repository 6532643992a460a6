import { randomBytes } from "node:crypto";
import {
  closeSync,
  existsSync,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { InputError } from "../errors.ts";
import { systemCode, withFile } from "./system-error.ts";

/** How much of a file's name its draft repeats. The name itself may be as long as a name can be. */
const MAX_STEM_LENGTH = 64;

/** How to write a file. */
export interface WriteOptions {
  /** Replace the file if it exists. Without this, that is an error. */
  readonly force?: boolean;
}

/** What tells one file from another, whatever its name. */
export interface Inode {
  readonly dev: bigint;
  readonly ino: bigint;
}

/** With `durable`, a write waits for the disk, so that a power cut loses neither the old file nor the new. */
export type Durability = { readonly durable?: boolean };

/**
 * Writes a whole file, and the folders on its way. If that fails no part of it stays, and one that it was to replace
 * is untouched. Returns the new file's identity, unless it is a device or a pipe.
 */
export function writeWhole(
  file: string,
  content: string | Uint8Array,
  { force = false, durable = false }: WriteOptions & Durability = {},
): Inode | undefined {
  return withFile("write", file, () => {
    const existing = statSync(file, { throwIfNoEntry: false });
    // A device or a pipe is written to, never replaced.
    if (existing && !existing.isFile()) return void writeFileSync(file, content);
    if (existing && !force) throw alreadyExists(file);
    mkdirSync(dirname(file), { recursive: true });
    const write = (draft: string): void => writeFileSync(draft, content);
    return force ? replaceWith(file, write, { durable }) : publishDraft(file, write, linkNew, durable);
  });
}

/** As `writeWhole`, but packed if the name ends in `.gz`. */
export function writeText(file: string, text: string, options?: WriteOptions): void {
  writeWhole(file, /\.gz$/i.test(file) ? gzipSync(text) : text, options);
}

/** Throws now if writing the file later would replace one, so that no long job ends with nowhere to go. */
export function assertWritable(file: string, { force = false }: WriteOptions = {}): void {
  const existing = withFile("write", file, () => statSync(file, { throwIfNoEntry: false }));
  if (existing?.isDirectory()) throw new InputError(`Cannot write ${file}: it is a folder.`);
  if (existing?.isFile() && !force) throw alreadyExists(file);
}

/** Has `write` make a new file beside the old one, then renames it over that. Returns the new file's identity. */
export function replaceWith(file: string, write: (draft: string) => void, { durable }: Durability = {}): Inode {
  return publishDraft(existsSync(file) ? realpathSync(file) : file, write, renameSync, durable);
}

/** Whether two paths lead to one existing file. */
export function isSameFile(left: string, right: string): boolean {
  if (!existsSync(left) || !existsSync(right)) return false;
  return isSameInode(statSync(left, { bigint: true }), statSync(right, { bigint: true }));
}

export function isSameInode(left: Inode, right: Inode): boolean {
  return left.dev === right.dev && left.ino === right.ino;
}

/** A file gets its name only when it is whole, so that even a killed writer leaves no half of one under that name. */
function publishDraft(
  target: string,
  write: (draft: string) => void,
  publish: (draft: string, target: string) => void,
  durable = false,
): Inode {
  const stem = basename(target).slice(0, MAX_STEM_LENGTH);
  const draft = join(dirname(target), `${stem}.${randomBytes(4).toString("hex")}.tmp`);
  let written: Inode;
  try {
    write(draft);
    if (durable) flush(draft, "r+");
    written = statSync(draft, { bigint: true });
    publish(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
  if (durable) flushFolderOf(target);
  return written;
}

/** Unlike a rename, a link fails if another writer took the name first. */
function linkNew(draft: string, target: string): void {
  try {
    linkSync(draft, target);
  } catch (error) {
    if (systemCode(error) === "EEXIST" || existsSync(target)) throw alreadyExists(target);
    // Some file systems have no links.
    renameSync(draft, target);
  }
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
