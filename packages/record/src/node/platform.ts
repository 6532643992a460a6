import { createHash } from "node:crypto";
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { constants, gunzipSync } from "node:zlib";
import type { OpenFile, Platform, Sha256 } from "../platform.ts";
import { systemCode, withFile } from "./files/system-error.ts";

export { readFile } from "./files/read-bytes.ts";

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
  try {
    // The flush mode keeps what there is of a file that was cut off.
    return gunzipSync(packed, { maxOutputLength: maxBytes, finishFlush: constants.Z_SYNC_FLUSH, chunkSize: 2 ** 18 });
  } catch (error) {
    if (systemCode(error) === "ERR_BUFFER_TOO_LARGE") return undefined;
    throw error;
  }
};

export const openLargeFile: Platform["openLargeFile"] = (name, minBytes, maxBytes) => {
  const stats = name === "-" ? undefined : withFile("read", name, () => statSync(name));
  if (!stats?.isFile() || stats.size <= minBytes || stats.size > maxBytes) return undefined;
  // It is held open, so that it can still be read after an undo elsewhere has replaced it.
  const descriptor = withFile("read", name, () => openSync(name, "r"));
  const file: OpenFile = {
    size: stats.size,
    read: (target, offset) => withFile("read", name, () => readSync(descriptor, target, 0, target.length, offset)),
    close() {
      if (descriptors.unregister(file)) closeSync(descriptor);
    },
  };
  descriptors.register(file, descriptor, file);
  return file;
};
