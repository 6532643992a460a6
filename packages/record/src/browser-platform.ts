import { sha256 as nobleSha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes } from "@noble/hashes/utils.js";
import { Gunzip } from "fflate";
import { InputError } from "turnlog";
import type { Platform, Sha256 } from "./platform.ts";

/** This much gzip unpacks to at most about 16 MiB, so a stream is stopped soon after its limit. */
const PACKED_SLICE_BYTES = 2 ** 14;

export const sha256: Platform["sha256"] = () => {
  const hash = nobleSha256.create();
  const digest: Sha256 = {
    update(text) {
      hash.update(toBytes(text));
      return digest;
    },
    hex: () => bytesToHex(hash.clone().digest()),
  };
  return digest;
};

export const allocate: Platform["allocate"] = (size) => new Uint8Array(size);

export const toBytes: Platform["toBytes"] = (content) =>
  typeof content === "string" ? new TextEncoder().encode(content) : content.slice();

const decoder = /* @__PURE__ */ new TextDecoder("utf-8", { ignoreBOM: true });

export const decodeUtf8: Platform["decodeUtf8"] = (bytes, start, end) => decoder.decode(bytes.subarray(start, end));

export const gunzip: Platform["gunzip"] = (packed, maxBytes) => {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const stream = new Gunzip((chunk) => {
    chunks.push(chunk);
    size += chunk.length;
  });
  for (let start = 0; start < packed.length && size <= maxBytes; start += PACKED_SLICE_BYTES) {
    stream.push(packed.subarray(start, start + PACKED_SLICE_BYTES));
  }
  return size <= maxBytes ? concatBytes(...chunks) : undefined;
};

export const readFile: Platform["readFile"] = (file) => {
  throw new InputError(`Cannot read ${file}: a browser has no files. Give the record as { file, content }.`);
};

export const openLargeFile: Platform["openLargeFile"] = () => undefined;
