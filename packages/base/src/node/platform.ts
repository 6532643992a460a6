import { createHash } from "node:crypto";
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { createContext, Script } from "node:vm";
import { constants, gunzipSync } from "node:zlib";
import { InputError } from "../errors.ts";
import { unpackInSlices } from "../gzip-slices.ts";
import { isContainer } from "../json/path.ts";
import type { OpenFile, Platform, Sha256 } from "../platform.ts";
import { systemCode, withFile } from "./system-error.ts";

export { readFile } from "./read-bytes.ts";

/** A gzip that unpacks to more than this is measured before any memory is given to it. */
const UNMEASURED_BYTES = 32 * 2 ** 20;
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

// With this file's name, its frame in a stack is not taken for the user's.
const CALL_JOB = new Script("job()", { filename: import.meta.url });
const jobContext = createContext();

// A file that nobody closes is closed when it is collected.
const descriptors = new FinalizationRegistry<number>((descriptor) => closeSync(descriptor));

export const sha256: Platform["sha256"] = () => {
  const hash = createHash("sha256");
  const digest: Sha256 = {
    update(text) {
      hash.update(text);
      return digest;
    },
    hex: () => hash.copy().digest("hex"),
  };
  return digest;
};

// These give Buffers, whose `indexOf` and `toString` are several times faster than what a plain Uint8Array has.

export const allocate: Platform["allocate"] = (size) => Buffer.allocUnsafe(size);

export const toBytes: Platform["toBytes"] = (content) => Buffer.from(content);

export const decodeUtf8: Platform["decodeUtf8"] = (bytes, start, end) =>
  Buffer.prototype.toString.call(bytes, "utf8", start, end);

export const gunzip: Platform["gunzip"] = (packed, maxBytes) => {
  // The flush mode keeps what there is of a file that was cut off.
  const unpack = (maxOutputLength: number, chunkSize: number): Buffer =>
    gunzipSync(packed, { maxOutputLength, chunkSize, finishFlush: constants.Z_SYNC_FLUSH });
  try {
    return unpack(Math.min(maxBytes, UNMEASURED_BYTES), 2 ** 18);
  } catch (error) {
    if (systemCode(error) !== "ERR_BUFFER_TOO_LARGE") throw error;
  }
  // Node's zlib cannot unpack synchronously without keeping all of it.
  const size = unpackInSlices(packed, maxBytes);
  return size === undefined ? undefined : unpack(maxBytes, size + 1);
};

export const openLargeFile: Platform["openLargeFile"] = (name, minBytes, maxBytes) => {
  const stats = name === "-" ? undefined : withFile("read", name, () => statSync(name));
  if (!stats?.isFile() || stats.size <= minBytes || stats.size > maxBytes) return undefined;
  // It is held open, so that it can still be read after an undo elsewhere has replaced it.
  const descriptor = withFile("read", name, () => openSync(name, "r"));
  let isClosed = false;
  const file: OpenFile = {
    size: stats.size,
    read(target, offset) {
      // By now the descriptor's number may belong to another file.
      if (isClosed) throw new InputError(`Cannot read ${name}: it has been closed.`);
      return withFile("read", name, () => readSync(descriptor, target, 0, target.length, offset));
    },
    close() {
      isClosed = true;
      if (descriptors.unregister(file)) closeSync(descriptor);
    },
  };
  descriptors.register(file, descriptor, file);
  return file;
};

export const returnsWithin: Platform["returnsWithin"] = (timeoutMs, job) => {
  // A job that is stopped skips every `finally`, so one that has muted the console cannot restore it.
  const { console } = globalThis;
  jobContext.job = job;
  try {
    const timeout = Math.min(Math.ceil(timeoutMs), LONGEST_TIMEOUT_MS);
    CALL_JOB.runInContext(jobContext, { timeout, displayErrors: false });
    return true;
  } catch (error) {
    if (!isContainer(error) || error.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    globalThis.console = console;
    return false;
  } finally {
    jobContext.job = undefined;
  }
};
