import { InputError } from "@turnlog/base";

const HEADER_BYTES = 8;
const MAX_PART_BYTES = 16 * 2 ** 20;

/** A message: JSON, and then a body of raw numbers. */
export interface WireFrame {
  readonly json: Buffer;
  readonly body: Buffer;
}

/** What a frame is made from. */
export interface EnvReply {
  readonly message: object;
  /** The body, one array after another. */
  readonly arrays?: readonly ArrayBufferView[];
}

/** Makes frames: the lengths of the JSON and the body, as 32-bit little-endian numbers, and then those two. */
export class FrameEncoder {
  // Fresh memory for each batch would cost more, in page faults, than to send it.
  #bytes = Buffer.alloc(0);

  /** The next call writes over these bytes. */
  encode({ message, arrays = [] }: EnvReply): Buffer {
    const json = JSON.stringify(message);
    const jsonLength = Buffer.byteLength(json);
    const bodyLength = arrays.reduce((length, { byteLength }) => length + byteLength, 0);
    const length = HEADER_BYTES + jsonLength + bodyLength;
    if (this.#bytes.length < length) this.#bytes = Buffer.alloc(2 * length);
    const frame = this.#bytes.subarray(0, length);
    frame.writeUInt32LE(jsonLength, 0);
    frame.writeUInt32LE(bodyLength, 4);
    let at = HEADER_BYTES + frame.write(json, HEADER_BYTES);
    for (const { buffer, byteOffset, byteLength } of arrays) {
      frame.set(new Uint8Array(buffer, byteOffset, byteLength), at);
      at += byteLength;
    }
    return frame;
  }
}

/** The frames of a stream. Throws at one that is too long or cut short, since nothing after it could be trusted. */
export async function* readFrames(input: AsyncIterable<Buffer>): AsyncGenerator<WireFrame, void> {
  let chunks: Buffer[] = [];
  let held = 0;
  let needed = HEADER_BYTES;
  for await (const chunk of input) {
    chunks.push(chunk);
    held += chunk.length;
    while (held >= needed) {
      const bytes = chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
      const [jsonLength, bodyLength] = [bytes.readUInt32LE(0), bytes.readUInt32LE(4)];
      if (Math.max(jsonLength, bodyLength) > MAX_PART_BYTES) {
        const lengths = `${jsonLength} bytes of JSON and ${bodyLength} of body`;
        throw new InputError(
          `A frame announces ${lengths}, but each may have 16 MiB. This protocol is binary, not text.`,
        );
      }
      const bodyStart = HEADER_BYTES + jsonLength;
      needed = bodyStart + bodyLength;
      chunks = [bytes];
      if (held < needed) break;
      yield { json: bytes.subarray(HEADER_BYTES, bodyStart), body: bytes.subarray(bodyStart, needed) };
      chunks = held > needed ? [bytes.subarray(needed)] : [];
      held -= needed;
      needed = HEADER_BYTES;
    }
  }
  if (held > 0) throw new InputError("The input ended in the middle of a frame.");
}

/** A body as actions. */
export function actionsIn(body: Buffer): Int32Array {
  const { BYTES_PER_ELEMENT } = Int32Array;
  if (body.length % BYTES_PER_ELEMENT !== 0)
    throw new InputError(`Actions take 4 bytes each, but came in ${body.length}.`);
  return new Int32Array(new Uint8Array(body).buffer);
}
