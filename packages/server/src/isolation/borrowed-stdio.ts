import { Socket } from "node:net";
import { MAX_MESSAGE_BYTES } from "@turnlog/client/internal";
import type { Step } from "@turnlog/engine";
import type { Dispatcher } from "../dispatcher.ts";
import { type Request, readRequests } from "../rpc/requests.ts";
import { answerEach, joinReplies, type Reply } from "../rpc/respond.ts";
import type { BackupChange } from "../storage/backup.ts";
import { isBlank, LineSplitter } from "../transports/line-splitter.ts";
import { LENT_INPUT, LENT_OUTPUT, readPipe, writeSome } from "./descriptors.ts";
import { Journal } from "./journal.ts";
import { FIRST_MESSAGE, requestJob } from "./protocol.ts";
import type { Reporter } from "./reporter.ts";

/** These outlast their request, so the supervisor has to know of them. */
const LASTING_METHODS = ["wait", "subscribe"];
/** Run again, these would answer with another match's id. */
const OPENING_METHODS = ["create", "fork"];
const HOST = { trusted: true };

/**
 * Answers on the supervisor's standard input and output, which spares each request two trips between the processes.
 * A journal says what was read and how much of it is answered, so the supervisor can take over at any moment. It is given
 * them back for good at a message that cannot be answered, and its reply written, at once.
 */
export class BorrowedStdio {
  /** Until they are given back. */
  #journal: Journal | undefined;
  #isAnswering = false;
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
    this.#journal = new Journal(reporter);
    this.#input = readPipe(LENT_INPUT, (chunk) => {
      if (this.#journal?.read(chunk)) reporter.whileBusy(() => this.#lines.push(chunk));
      else this.#giveBack();
    });
    for (const event of ["end", "error"]) this.#input.on(event, () => this.#giveBack());
  }

  get isBorrowed(): boolean {
    return this.#journal !== undefined;
  }

  /** A request's changes are noted with its answer, and those of a bot or a clock at once. */
  save(change: BackupChange, step: Step | undefined): void {
    this.#journal?.save(change, step);
    if (!this.#isAnswering && !this.#journal?.flush()) this.#giveBack();
  }

  #receive(line: Buffer): void {
    const journal = this.#journal;
    if (!journal) return;
    const requests = isBlank(line) ? [] : readRequests(line);
    if (calls(requests, LASTING_METHODS)) {
      this.#giveBack();
      return;
    }
    this.#isAnswering = true;
    const reply = this.#answer(requests);
    this.#isAnswering = false;
    const length = line.length + 1;
    // Most replies go before the journal has them, which is quicker. After a kill in between, they come out the same.
    const isNotedFirst = reply !== undefined && calls(requests, OPENING_METHODS);
    const wasNoted = !isNotedFirst || journal.answered(length, asLatin1(`${reply}\n`));
    const unsent = this.#write(reply);
    const isNoted = wasNoted && (isNotedFirst ? journal.sent() : journal.answered(length));
    if (!isNoted || unsent) this.#giveBack(unsent);
    this.dispatcher.registry.announce();
  }

  #answer(requests: Request | Request[]): string | undefined {
    const start = (request: Request, index: number): Reply => {
      if (index > 0) this.dispatcher.registry.announce();
      // If a request ends this process, its message is the first that the supervisor delivers to the next.
      return this.reporter.answering(requestJob(FIRST_MESSAGE, index), (job) =>
        this.dispatcher.answer(request, HOST, job),
      );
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
      return asLatin1(line);
    }
  }

  #giveBack(unsent = ""): void {
    if (!this.#journal) return;
    this.#journal.checkpoint();
    this.#journal = undefined;
    this.#input.destroy();
    this.#output.destroy();
    this.reporter.send({ unsent });
  }
}

function asLatin1(text: string): string {
  return Buffer.from(text).toString("latin1");
}

function calls(requests: Request | Request[], methods: readonly string[]): boolean {
  if (Array.isArray(requests)) return requests.some((request) => calls(request, methods));
  return "method" in requests && methods.includes(requests.method);
}
