import { sameJson, yieldToEventLoop } from "@turnlog/base";
import type { BotTurn, Tagged } from "@turnlog/engine";
import type { BaseBot } from "./base-bot.ts";
import { hashJson } from "./hash.ts";
import { imagineWorld, type World } from "./imagined-match.ts";
import type { Plan, PlannedStep } from "./planning-player.ts";
import { Plans } from "./plans.ts";
import type { SearchClock } from "./search-clock.ts";
import { leads, mean } from "./statistics.ts";

/** In how many worlds each plan is judged where luck matters, and in how many fresh ones the best must beat the base's. */
const WORLDS = { search: 4, check: 16 };
/** By how many standard errors it must beat it there. */
const CAUTION = 1;

export interface PlanSettings {
  /** How many playouts judge changes by `evaluate` at the turn's end. */
  readonly mutations: number;
  /** How many more judge them after the base's reply. */
  readonly replies: number;
}

/** Begins with the base's turn, and keeps each random change to it that is no worse. */
export class PlanSearch {
  /** How many plans have been judged. */
  judged = 0;
  readonly #plans: Plans;

  constructor(
    private readonly base: BaseBot,
    player: number,
    private readonly turn: BotTurn,
    private readonly time: SearchClock,
  ) {
    this.#plans = new Plans(base, player, time);
  }

  /** The chosen plan, and then the one that it was chosen over, if there is one. */
  async ranking(settings: PlanSettings): Promise<Plan[]> {
    const withReply = settings.replies > 0;
    const worlds = this.#worlds(WORLDS.search);
    const usual = await this.#judge([], [worlds[0]], withReply);
    // Where luck makes no difference, one world is enough, and allows more plans to be tried.
    let best = (await this.#isCertain(usual, worlds, withReply)) && (await this.#search(usual, [worlds[0]], settings));
    if (!best || !(await this.#isCertain(best, worlds, withReply))) best = await this.#search(usual, worlds, settings);
    return sameJson(best.commands, usual.commands) ? [best] : this.#checked(best, usual, withReply);
  }

  /** The steps of a plan that can be taken without another look: those before the seat may learn anything. */
  stepsOf(plan: Plan): PlannedStep[] {
    const [steps, ...others] = this.#worlds(WORLDS.search).map((world) => this.#plans.stepsOf(plan, world));
    const end = steps.findIndex((step, index) => !others.every((other) => sameJson(other[index], step)));
    return end < 0 ? steps : steps.slice(0, end);
  }

  /** Whether the game's dice and secrets leave a plan's value as it was in the first world. */
  async #isCertain(
    { commands, value }: Plan,
    [first, ...others]: readonly World[],
    withReply: boolean,
  ): Promise<boolean> {
    const alike = others.map((world) => ({ ...world, botSeed: first.botSeed }));
    return (await this.#valuesOf(commands, alike, withReply)).every((other) => other === value);
  }

  /** Judging at the turn's end is many times cheaper, and finds the blows. Only the reply shows what they cost. */
  async #search(usual: Plan, worlds: readonly World[], { mutations, replies }: PlanSettings): Promise<Plan> {
    const hasty = this.base.game.evaluate ? await this.#improve([usual], worlds, mutations, false) : usual;
    return replies > 0 ? this.#improve([usual, hasty], worlds, replies, true) : hasty;
  }

  /** The best plan found from the best of `starts`. If there is no time to judge any, it is the first. */
  async #improve(
    starts: readonly Plan[],
    worlds: readonly World[],
    playouts: number,
    withReply: boolean,
  ): Promise<Plan> {
    const tried = new Set<number>();
    let best = starts[0];
    for (let count = 0; count < starts.length + playouts / worlds.length && !this.time.isUp; count++) {
      if (this.time.shouldYield) await yieldToEventLoop();
      const commands = starts[count]?.commands ?? this.#plans.mutate(best.commands, worlds[0], this.turn.random);
      const hash = hashJson(commands);
      if (tried.has(hash)) continue;
      tried.add(hash);
      const plan = await this.#judge(commands, worlds, withReply);
      if (!this.time.isUp && (count === 0 || plan.value >= best.value)) best = plan;
    }
    return best;
  }

  /** The best of many plans in a few worlds is partly the luckiest, so it must beat the base again in fresh ones. */
  async #checked(best: Plan, usual: Plan, withReply: boolean): Promise<Plan[]> {
    const worlds = this.#worlds(WORLDS.check);
    const planned = await this.#valuesOf(best.commands, worlds, withReply);
    const unplanned = await this.#valuesOf([], worlds, withReply);
    if (this.time.isUp) return [best, usual];
    const both = [
      { ...best, value: mean(planned) },
      { ...usual, value: mean(unplanned) },
    ];
    return leads(planned, unplanned, CAUTION) ? both : both.reverse();
  }

  /** The plan as it went in the first world, and its mean value in all. */
  async #judge(commands: readonly Tagged[], [first, ...others]: readonly World[], withReply: boolean): Promise<Plan> {
    this.judged++;
    const plan = await this.#plans.playOut(commands, first, withReply);
    return { ...plan, value: mean([plan.value, ...(await this.#valuesOf(plan.commands, others, withReply))]) };
  }

  async #valuesOf(commands: readonly Tagged[], worlds: readonly World[], withReply: boolean): Promise<number[]> {
    const values: number[] = [];
    for (const world of worlds) {
      if (!this.time.isUp) values.push((await this.#plans.playOut(commands, world, withReply)).value);
    }
    return values;
  }

  #worlds(count: number): World[] {
    return Array.from({ length: count }, () => imagineWorld(this.turn));
  }
}
