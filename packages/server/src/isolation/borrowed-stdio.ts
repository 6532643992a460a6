import { Socket } from "node:net";
import type { Dispatcher } from "../dispatcher.ts";
import { MAX_MESSAGE_BYTES } from "../limits.ts";
import { type Call, readRequests } from "../rpc/requests.ts";
import { LineSplitter } from "../transports/line-splitter.ts";
import { LENT_INPUT, LENT_OUTPUT, readPipe, writeSome } from "./descriptors.ts";
import type { Parent } from "./parent.ts";
import { FIRST_MESSAGE, type Order, type Report, requestJob } from "./protocol.ts";

/** These outlast their request, so the supervisor has to know of them. */
const LASTING_METHODS = ["wait", "subscribe"];
const HOST = { trusted: true };
/** If a request ends this process, it is the first that the supervisor delivers to the next. */
const JOB = requestJob(FIRST_MESSAGE, 0);

/**
 * Answers on the supervisor's standard input and output, which spares each request two trips between the processes.
 * The supervisor is told what was read and how much of it is answered, so it can take over at any moment. It is given
 * them back for good at anything but a single request whose reply can be written at once.
 */
export class BorrowedStdio {
  readonly #lines = new LineSplitter(
    MAX_MESSAGE_BYTES,
    (line) => this.#receive(line),
    () => this.#giveBack(),
  );
  readonly #input: Socket;
  /** Opening it keeps a write from blocking. */
  readonly #output = new Socket({ fd: LENT_OUTPUT, readable: false });

  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly parent: Parent<Order, Report>,
  ) {
    this.#input = readPipe(LENT_INPUT, (chunk) => {
      parent.send({ stdio: { read: chunk.toString("latin1") } });
      this.#lines.push(chunk);
    });
    for (const event of ["end", "error"]) this.#input.on(event, () => this.#giveBack());
  }

  #receive(line: Buffer): void {
    if (this.#output.destroyed) return;
    const request = readRequests(line);
    if ("method" in request && !LASTING_METHODS.includes(request.method)) this.#answer(request, line.length + 1);
    else this.#giveBack();
  }

  #answer(request: Call, length: number): void {
    const reply = this.dispatcher.answer(request, HOST, JOB);
    if (typeof reply === "object") throw new TypeError(`The method ${request.method} does not answer at once.`);
    const unsent = reply && this.#write(`${reply}\n`);
    const answered = { stdio: { answered: length } };
    if (unsent) {
      this.parent.post(answered);
      this.#giveBack(unsent);
    } else this.parent.send(answered);
    this.dispatcher.registry.announce();
  }

  /** Gives what could not be written, as when the reader is slow or gone. */
  #write(line: string): string | undefined {
    try {
      return writeSome(LENT_OUTPUT, line)?.toString("latin1");
    } catch {
      return Buffer.from(line).toString("latin1");
    }
  }

  #giveBack(unsent = ""): void {
    if (this.#output.destroyed) return;
    this.#input.destroy();
    this.#output.destroy();
    this.parent.send({ stdio: { unsent } });
  }
}
