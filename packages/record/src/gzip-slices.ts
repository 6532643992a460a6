import type { Gunzip } from "fflate";

/** This much gzip unpacks to at most about 1 MiB. */
const PACKED_SLICE_BYTES = 2 ** 10;
/** Large pieces pile up before they are collected, so gzip that swells more than any record does is cut finer. */
const SWELLING = { ratio: 100, sliceBytes: 2 ** 7 };

/**
 * Unpacks gzip in small pieces, which only `onPiece` may keep. Returns the size unpacked, or `undefined` as soon as
 * that passes `maxBytes`. The size in a gzip's trailer cannot stand in for this: it may be absent, or untrue.
 */
export function unpackInSlices(
  Stream: typeof Gunzip,
  packed: Uint8Array,
  maxBytes: number,
  onPiece?: (piece: Uint8Array, offset: number) => void,
): number | undefined {
  let size = 0;
  const stream = new Stream((piece) => {
    onPiece?.(piece, size);
    size += piece.length;
  });
  for (let start = 0; start < packed.length && size <= maxBytes; ) {
    const end = start + (size > start * SWELLING.ratio ? SWELLING.sliceBytes : PACKED_SLICE_BYTES);
    stream.push(packed.subarray(start, end));
    start = end;
  }
  return size <= maxBytes ? size : undefined;
}
