import { Gunzip } from "fflate";

/** This much gzip unpacks to at most about 1 MiB. */
const PACKED_SLICE_BYTES = 2 ** 10;
/** For a large piece fflate makes a new window, which is garbage too. So gzip that swells more than any record is cut finer. */
const SWELLING = { ratio: 100, sliceBytes: 2 ** 7 };

/**
 * Unpacks gzip in small pieces, which `onPiece` must copy to keep. Returns the size unpacked, or `undefined` as soon as
 * that passes `maxBytes`. The size in a gzip's trailer cannot stand in for this: it may be absent, or untrue.
 */
export function unpackInSlices(
  packed: Uint8Array,
  maxBytes: number,
  onPiece?: (piece: Uint8Array, offset: number) => void,
): number | undefined {
  let size = 0;
  const stream = new Gunzip((piece) => {
    onPiece?.(piece, size);
    size += piece.length;
    release(piece.buffer);
  });
  for (let start = 0; start < packed.length && size <= maxBytes; ) {
    const end = start + (size > start * SWELLING.ratio ? SWELLING.sliceBytes : PACKED_SLICE_BYTES);
    stream.push(packed.subarray(start, end));
    start = end;
  }
  return size <= maxBytes ? size : undefined;
}

/** Frees a buffer now, where the runtime can. Node 24 would let 64 MB and more of them pile up first. */
function release(buffer: ArrayBufferLike & { transfer?(length: number): unknown }): void {
  buffer.transfer?.(0);
}
