import { RpcError } from "../rpc/errors.ts";
import * as questions from "../rules/questions.ts";
import { WorkerStopped } from "../workers/workers.ts";
import { nextTimeout } from "./clocks.ts";
import type { Host, HostedMatch } from "./hosted-match.ts";

const RULES_FAILED = "Its move could not be played. The server's log says why.";
/** About as long as a timer can be set for. */
const MAX_TIMER_MS = 2 ** 30;

/** What happens at a match with no request needs of the scheduler. */
interface Scheduler extends Host {
  inBackground(id: string, work: (hosted: HostedMatch) => Promise<void>): Promise<void>;
  report(error: unknown, hosted: HostedMatch): void;
}

/** Moves a match's bots and ends its turns. Each is a commit like any other, so of several servers only one makes it. */
export class BotDriver {
  #timer: NodeJS.Timeout | undefined;
  #isThinking = false;
  /** Whether bots have played here, and have yet to be told that the match is over. */
  #hasBots = false;
  /** The seats whose stand-ins have failed so badly that `random` plays for them. */
  readonly #failedStandIns: number[] = [];

  constructor(
    private readonly hosted: HostedMatch,
    private readonly scheduler: Scheduler,
  ) {}

  /** To be called whenever the match may have changed. */
  wake(): void {
    const { hosted, scheduler } = this;
    const { isBotDue, ending } = hosted.head.status;
    if (!this.#isThinking && (ending ? this.#hasBots : isBotDue && hosted.movesBots)) void this.#think();
    this.stop();
    const timeout = nextTimeout(hosted.head);
    if (!timeout) return;
    const runOut = (): unknown => scheduler.inBackground(hosted.id, (current) => this.#endOverdueTurn(current));
    this.#timer = setTimeout(runOut, Math.min(Math.max(0, timeout.at - scheduler.store.now()), MAX_TIMER_MS)).unref();
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  /** The match is free meanwhile, so a person may play or undo. Then the bot is asked again. */
  async #think(): Promise<void> {
    const { hosted, scheduler } = this;
    const { edition, thinkers } = scheduler.rules;
    const asked = hosted.log.changes.at(-1);
    const isOver = hosted.head.status.ending !== undefined;
    this.#isThinking = true;
    this.#hasBots = !isOver;
    hosted.movesBots = false;
    const [settled] = await Promise.allSettled([
      thinkers.ask(questions.think, { failedStandIns: this.#failedStandIns }, hosted.log),
    ]);
    let hasHadTurn = false;
    await scheduler.inBackground(hosted.id, async (current) => {
      hasHadTurn = true;
      this.#isThinking = false;
      const base = settled.status === "fulfilled" ? settled.value.base : asked;
      if (isOver || current !== hosted || base !== hosted.log.changes.at(-1)) return;
      if (edition !== scheduler.rules.edition) hosted.movesBots = true;
      else if (settled.status === "rejected") await this.#blameBot(settled.reason);
      else if (settled.value.change) await hosted.commit({ change: settled.value.change });
    });
    // After its turn the flag is the next move's, which may be under way by now.
    if (hasHadTurn) return;
    this.#isThinking = false;
    // The match may have been closed before a worker took it up.
    thinkers.forget(hosted.id);
  }

  /** The bot that was moving leaves, or the people at the match would wait for ever. */
  async #blameBot(error: unknown): Promise<void> {
    const { hosted, scheduler } = this;
    scheduler.report(error, hosted);
    // The server could not run the bot at all. It is asked again when the lease ends.
    if (error instanceof RpcError && error.kind === "internalError") return;
    const seat = error instanceof WorkerStopped ? error.seat : undefined;
    const reason = error instanceof WorkerStopped ? `It, or the rules that it ran, ${error.how}.` : RULES_FAILED;
    const standIn = await hosted.decide(questions.expelBot, { seat, reason });
    if (standIn === undefined || this.#failedStandIns.includes(standIn)) return;
    this.#failedStandIns.push(standIn);
    hosted.movesBots = true;
  }

  async #endOverdueTurn(hosted: HostedMatch): Promise<void> {
    const timeout = nextTimeout(hosted.head);
    // The store's time may have stood still. Then the timer is set again.
    if (!timeout || timeout.at > this.scheduler.store.now()) return;
    await hosted.decide(questions.leave, { player: timeout.player, cause: "timeout" });
  }
}
