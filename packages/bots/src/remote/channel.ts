import { afterPendingEvents, printableLines } from "@turnlog/base";

const TAIL_LENGTH = 2000;
const TAIL_LINES = 10;

interface Question {
  readonly resolve: (reply: unknown) => void;
  readonly reject: (error: Error) => void;
  readonly timer: ReturnType<typeof setTimeout>;
}

/** A line to a bot in another process or thread: one question at a time, each with a time limit. */
export abstract class Channel {
  /** Set if the bot went with a process that another bot ended. */
  isLost = false;
  #question: Question | undefined;
  #failure: Error | undefined;
  #tail = "";

  /** Sends a message that needs no reply. */
  abstract send(message: object): void;

  /** Ends the bot and all that it started, after `graceMs` in which it may end by itself. */
  abstract stop(graceMs?: number): Promise<void>;

  /** Called when a reply is wanted, to hand over one that came early. */
  protected listen(): void {}

  /** The end of what the bot wrote to standard error, as lines to add to a reason. */
  get stderrTail(): string {
    const lines = this.#tail.trimEnd().split(/\r?\n/).slice(-TAIL_LINES).join("\n");
    return lines === "" ? "" : `\nIts standard error ends:\n${printableLines(lines)}`;
  }

  ask(message: object, limitMs: number, lateReason: (limitMs: number) => string): Promise<unknown> {
    return new Promise((resolve, reject) => {
      // If this thread was the slow one, the reply is already waiting: let it be read first.
      const expire = (): void => {
        afterPendingEvents(() => this.#question === question && this.fail(new Error(lateReason(limitMs))));
      };
      const question = { resolve, reject, timer: setTimeout(expire, limitMs) };
      this.#question = question;
      if (!this.#failure) this.send(message);
      this.listen();
      if (this.#failure) this.fail(this.#failure);
    });
  }

  protected get isWaiting(): boolean {
    return this.#question !== undefined;
  }

  protected reply(reply: unknown): void {
    this.#settle()?.resolve(reply);
  }

  /** Rejects the present question, and all later ones. */
  protected fail(error: Error): void {
    this.#failure ??= error;
    this.#settle()?.reject(this.#failure);
  }

  protected captureStderr(text: string): void {
    this.#tail = (this.#tail + text).slice(-TAIL_LENGTH);
  }

  #settle(): Question | undefined {
    const question = this.#question;
    clearTimeout(question?.timer);
    this.#question = undefined;
    return question;
  }
}
