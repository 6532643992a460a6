import { Socket } from "node:net";
import type { Dispatcher } from "../dispatcher.ts";
import { MAX_MESSAGE_BYTES } from "../limits.ts";
import { type Request, readRequests } from "../rpc/requests.ts";
import { answerEach, joinReplies, type Reply } from "../rpc/respond.ts";
import { isBlank, LineSplitter } from "../transports/line-splitter.ts";
import { LENT_INPUT, LENT_OUTPUT, readPipe, writeSome } from "./descriptors.ts";
import { Journal } from "./journal.ts";
import { FIRST_MESSAGE, requestJob } from "./protocol.ts";
import type { Reporter } from "./reporter.ts";

/** These outlast their request, so the supervisor has to know of them. */
const LASTING_METHODS = ["wait", "subscribe"];
const HOST = { trusted: true };

/**
 * Answers on the supervisor's standard input and output, which spares each request two trips between the processes.
 * A journal says what was read and how much of it is answered, so the supervisor can take over at any moment. It is given
 * them back for good at a message that cannot be answered, and its reply written, at once.
 */
export class BorrowedStdio {
  /** Until they are given back. */
  journal: Journal | undefined;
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
    private readonly reporter: Reporter,
  ) {
    this.journal = new Journal(reporter);
    this.#input = readPipe(LENT_INPUT, (chunk) => {
      if (this.journal?.read(chunk)) reporter.whileBusy(() => this.#lines.push(chunk));
      else this.#giveBack();
    });
    for (const event of ["end", "error"]) this.#input.on(event, () => this.#giveBack());
  }

  #receive(line: Buffer): void {
    const { journal } = this;
    if (!journal) return;
    const requests = isBlank(line) ? [] : readRequests(line);
    if (calls(requests, LASTING_METHODS)) {
      this.#giveBack();
      return;
    }
    const unsent = this.#write(this.#answer(requests));
    if (!journal.answered(line.length + 1) || unsent) this.#giveBack(unsent);
    this.dispatcher.registry.announce();
  }

  #answer(requests: Request | Request[]): string | undefined {
    const start = (request: Request, index: number): Reply => {
      if (index > 0) this.dispatcher.registry.announce();
      // If a request ends this process, its message is the first that the supervisor delivers to the next.
      return this.dispatcher.answer(request, HOST, requestJob(FIRST_MESSAGE, index));
    };
    const reply = Array.isArray(requests) ? joinReplies(answerEach(requests, start)) : start(requests, 0);
    if (typeof reply === "object") throw new TypeError("A method that does not answer at once is not listed as one.");
    return reply;
  }

  /** Gives what could not be written, as when the reader is slow or gone. */
  #write(reply: string | undefined): string | undefined {
    if (reply === undefined) return undefined;
    const line = `${reply}\n`;
    try {
      return writeSome(LENT_OUTPUT, line)?.toString("latin1");
    } catch {
      return Buffer.from(line).toString("latin1");
    }
  }

  #giveBack(unsent = ""): void {
    if (!this.journal) return;
    this.journal.checkpoint();
    this.journal = undefined;
    this.#input.destroy();
    this.#output.destroy();
    this.reporter.send({ unsent });
  }
}

function calls(requests: Request | Request[], methods: readonly string[]): boolean {
  if (Array.isArray(requests)) return requests.some((request) => calls(request, methods));
  return "method" in requests && methods.includes(requests.method);
}
