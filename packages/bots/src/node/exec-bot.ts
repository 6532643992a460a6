import { InputError, messageOf, waitAtMost } from "@turnlog/base";
import { systemCode } from "@turnlog/base/node";
import { parseArgsStringToArgv } from "string-argv";
import type { ExternalBot } from "../play/seat.ts";
import { Channel } from "../remote/channel.ts";
import { ChannelBot, type ExecOptions } from "../remote/channel-bot.ts";
import { type ProcessGroup, spawnGroup } from "./process-group.ts";
import { ReplyReader } from "./reply-reader.ts";

/** How long to wait for the last output of a program that has ended. */
const DRAIN_MS = 500;

const SPAWN_FAILURES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such program",
  EACCES: "it is not executable",
};

/**
 * A program in any language, which speaks JSON Lines on its standard input and output. `command` is a list of
 * arguments, or text that is split into them; no shell sees it. Each seat that it plays at once gets a process.
 */
export function execBot(command: string | readonly string[], options: ExecOptions = {}): ExternalBot {
  const [program, ...args] = typeof command === "string" ? parseArgsStringToArgv(command) : command;
  if (!program) throw new InputError('An exec bot needs a command, as in "exec:python3 bot.py".');
  return new ChannelBot(() => new ProcessChannel(program, args), options, true);
}

class ProcessChannel extends Channel {
  readonly #group: ProcessGroup;
  readonly #reader = new ReplyReader();
  readonly #closed: Promise<void>;

  constructor(program: string, args: readonly string[]) {
    super();
    this.#group = spawnGroup(program, args);
    const { child } = this.#group;
    this.#closed = new Promise((resolve) => child.once("close", () => resolve()));
    child.on("error", (error) => {
      const reason = SPAWN_FAILURES[systemCode(error) ?? ""] ?? messageOf(error);
      this.fail(new InputError(`Cannot start the bot "${program}": ${reason}.`));
    });
    child.on("exit", async (code, signal) => {
      // Its children may hold the pipes open, and its last reply may still be in them.
      await this.#kill();
      this.fail(new Error(signal ? `It was ended by ${signal}.` : `It exited with code ${code}.`));
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => this.captureStderr(text));
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      this.#reader.add(text);
      if (this.isWaiting) this.listen();
      else if (this.#reader.isFull) child.stdout.destroy();
    });
  }

  send(message: object): void {
    this.#group.child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  async stop(graceMs = 0): Promise<void> {
    const { child } = this.#group;
    if (graceMs > 0) {
      child.stdin.end();
      await waitAtMost(graceMs, this.#closed);
    }
    await this.#kill();
    this.fail(new Error("It was stopped."));
    for (const stream of child.stdio) stream?.destroy();
  }

  protected override listen(): void {
    try {
      const reply = this.#reader.next();
      if (reply !== undefined) this.reply(reply);
    } catch (error) {
      this.fail(new Error(messageOf(error)));
    }
  }

  #kill(): Promise<void> {
    this.#group.kill();
    return waitAtMost(DRAIN_MS, this.#closed);
  }
}
