import type { WebSocket } from "ws";
import { MAX_UNSENT_BYTES } from "../limits.ts";
import { notification, resultReply } from "../rpc/replies.ts";

/** A longer message goes in fragments of this size. */
const FRAGMENT_BYTES = 2 ** 14;
const TRY_AGAIN_LATER = 1013;

/** What is being sent on one WebSocket. A slow reader keeps its connection for as long as it gets on. */
export class Outbox {
  /** Set once the reader has fallen too far behind. It gets what was sent by then, and is dropped. */
  isOverrun = false;
  /** Whether the peer wants notice of long messages, because it would take their slow arrival for silence. */
  #givesNotice = false;
  #largest = 0;

  constructor(
    private readonly socket: WebSocket,
    private readonly onOverrun: () => void,
  ) {}

  answerPing(): void {
    this.#givesNotice = true;
    this.send(resultReply("0", {}));
  }

  readonly send = (text: string): void => {
    const { socket } = this;
    if (socket.bufferedAmount === 0) this.#largest = 0;
    if (this.isOverrun) return;
    if (socket.bufferedAmount - this.#largest > MAX_UNSENT_BYTES) {
      this.isOverrun = true;
      this.onOverrun();
      // It loses nothing: it catches up when it subscribes again.
      socket.ping(undefined, undefined, () => socket.close(TRY_AGAIN_LATER, "Too much was left unread."));
    } else if (text.length <= FRAGMENT_BYTES) socket.send(text);
    else this.#sendLong(Buffer.from(text));
  };

  /** The pings between the fragments are answered as those arrive, which shows that the peer is still there. */
  #sendLong(bytes: Buffer): void {
    const { socket } = this;
    this.#largest = Math.max(this.#largest, bytes.length);
    if (this.#givesNotice) socket.send(notification("rpc.long", { bytes: bytes.length }));
    for (let start = 0; start < bytes.length; start += FRAGMENT_BYTES) {
      const fin = start + FRAGMENT_BYTES >= bytes.length;
      socket.send(bytes.subarray(start, start + FRAGMENT_BYTES), { binary: false, fin });
      if (!fin) socket.ping();
    }
  }
}
