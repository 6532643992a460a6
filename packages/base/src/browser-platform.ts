import { sha256 as nobleSha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { InputError } from "./errors.ts";
import { unpackInSlices } from "./gzip-slices.ts";
import type { Platform, Sha256 } from "./platform.ts";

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
  const size = unpackInSlices(packed, maxBytes);
  if (size === undefined) return undefined;
  const bytes = allocate(size);
  unpackInSlices(packed, maxBytes, (piece, offset) => bytes.set(piece, offset));
  return bytes;
};

export const readFile: Platform["readFile"] = (file) => {
  throw new InputError(`Cannot read ${file}: a browser has no files. Give the record as { file, content }.`);
};

export const openLargeFile: Platform["openLargeFile"] = () => undefined;

export const returnsWithin: Platform["returnsWithin"] = (_, job) => {
  job();
  return true;
};
