import type { BotAnswer, BotHost, BotQuestion } from "../bots/bot-host.ts";
import { Child } from "./child.ts";
import type { GameList } from "./protocol.ts";

export type BotOrder = { readonly load: GameList } | { readonly ask: BotQuestion } | { readonly dismiss: string };
export type BotReport = { readonly answer: BotAnswer } | { readonly failure: string };

/** Bots in a process of their own. It starts with the first question, and again after a bot has ended it. */
export class BotProcessHost implements BotHost {
  readonly #seated = new Set<string>();
  #child: Child<BotOrder, BotReport> | undefined;
  #settle: ((report: BotReport) => void) | undefined;

  constructor(private readonly games: GameList) {}

  has(key: string): boolean {
    return this.#seated.has(key);
  }

  async ask(question: BotQuestion): Promise<BotAnswer> {
    this.#child ??= this.#start();
    this.#child.send({ ask: question });
    this.#seated.add(question.key);
    const report = await new Promise<BotReport>((resolve) => {
      this.#settle = resolve;
    });
    if ("failure" in report) throw new Error(report.failure);
    return report.answer;
  }

  dismiss(key: string): void {
    if (this.#seated.delete(key)) this.#child?.send({ dismiss: key });
  }

  /** The process ends with this one. */
  async close(): Promise<void> {}

  #start(): Child<BotOrder, BotReport> {
    const module = new URL("./bot-process.js", import.meta.url);
    const child = new Child<BotOrder, BotReport>(module, (report) => this.#settle?.(report));
    child.send({ load: this.games });
    child.ended.then(({ stopped }) => {
      this.#child = undefined;
      this.#seated.clear();
      this.#settle?.({ failure: `It, or the rules that it ran, ${stopped}.` });
    });
    return child;
  }
}
