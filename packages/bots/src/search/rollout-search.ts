import { copy, sameJson, yieldToEventLoop } from "@turnlog/base";
import type { BotTurn, Tagged } from "@turnlog/engine";
import type { BaseBot } from "./base-bot.ts";
import { Evaluator, marginOf } from "./evaluator.ts";
import { ImaginedMatch, imagineWorld } from "./imagined-match.ts";
import type { NotedCommand } from "./note.ts";
import { pickByType } from "./playout.ts";
import type { SearchClock } from "./search-clock.ts";
import { deviation, leads, mean } from "./statistics.ts";

/** Of more commands than the playouts allow this many each, only a sample is tried. */
const PLAYOUTS_A_COMMAND = 3;
/** If so many worlds all gave the same results, nothing is left to chance. */
const WORLDS_TO_BE_SURE = 8;

export interface RolloutSettings {
  readonly playouts: number;
  /** How many steps a playout lasts at most. */
  readonly depth: number;
  /** By how many standard errors a command must lead the base's own. */
  readonly caution: number;
}

/** A command, and its results in each world so far. */
interface Trial {
  readonly command: Tagged;
  readonly values: number[];
  /** The seat's lead in points; NaN where there is none to tell. */
  readonly margins: number[];
}

/** Tries each command and lets the base play on, dropping the worse half of them after each round. */
export class RolloutSearch {
  readonly #evaluator: Evaluator;

  constructor(
    private readonly base: BaseBot,
    private readonly player: number,
    private readonly turn: BotTurn,
    private readonly time: SearchClock,
    private readonly settings: RolloutSettings,
  ) {
    this.#evaluator = new Evaluator(base);
  }

  /** The commands that were tried, the choice first. With no time to try any, it is the base's command alone. */
  async ranking(): Promise<NotedCommand[] | Tagged> {
    const { base, player, turn, time, settings } = this;
    const usual = trialOf(await new ImaginedMatch(base, imagineWorld(turn), time).ask({ player, legal: turn.legal }));
    const trials = [usual, ...this.#alternativesTo(usual.command).map(trialOf)];
    let rivals = trials.slice(1);
    const rounds = Math.ceil(Math.log2(trials.length));
    for (let round = 0; round < rounds && !time.isUp; round++) {
      const field = [usual, ...rivals];
      const worlds = Math.max(2, Math.floor(settings.playouts / rounds / field.length));
      for (let world = 0; world < worlds && !time.isUp && !isCertain(field); world++) await this.#playWorld(field);
      const worthsOf = worthsAmong(field);
      rivals = rivals.sort((a, b) => mean(worthsOf(b)) - mean(worthsOf(a))).slice(0, Math.ceil(rivals.length / 2));
    }
    if (usual.values.length === 0) return usual.command;
    const worthsOf = worthsAmong([usual, ...rivals]);
    const chosen =
      rivals.length > 0 && leads(worthsOf(rivals[0]), worthsOf(usual), settings.caution) ? rivals[0] : usual;
    const candidateOf = ({ command, values }: Trial): NotedCommand => ({
      command,
      value: mean(values),
      visits: values.length,
    });
    const others = trials.filter((trial) => trial !== chosen).map(candidateOf);
    return [candidateOf(chosen), ...others.sort((a, b) => b.visits - a.visits || b.value - a.value)];
  }

  #alternativesTo(usual: Tagged): Tagged[] {
    const { legal, random } = this.turn;
    const others = legal.filter((command) => !sameJson(command, usual));
    const most = Math.ceil(this.settings.playouts / PLAYOUTS_A_COMMAND);
    if (others.length <= most) return random.shuffle(others);
    return Array.from({ length: most }, () => others.splice(others.indexOf(pickByType(others, random)), 1)[0]);
  }

  /** A world counts only if every command was played out in it. */
  async #playWorld(field: readonly Trial[]): Promise<void> {
    const { base, player, time } = this;
    const world = imagineWorld(this.turn);
    const results: [value: number, margin: number][] = [];
    for (const { command } of field) {
      const match = new ImaginedMatch(base, world, time);
      match.play(player, command);
      await match.playOn(this.settings.depth);
      if (time.isUp) return;
      if (time.shouldYield) await yieldToEventLoop();
      this.#evaluator.evaluate(match.position);
      results.push([this.#evaluator.values[player], marginOf(base.teams, match.position.outcome, player)]);
    }
    for (const [index, [value, margin]] of results.entries()) {
      field[index].values.push(value);
      field[index].margins.push(margin);
    }
  }
}

function trialOf(command: Tagged): Trial {
  return { command: copy<Tagged>(command), values: [], margins: [] };
}

function isCertain(field: readonly Trial[]): boolean {
  const isConstant = (results: readonly number[]): boolean => results.every((result) => Object.is(result, results[0]));
  return field.every(
    ({ values, margins }) => values.length >= WORLDS_TO_BE_SURE && isConstant(values) && isConstant(margins),
  );
}

/** A win is one bit, and the margin tells far more of a command. Each counts in units of its own spread. */
function worthsAmong(field: readonly Trial[]): (trial: Trial) => number[] {
  const valueSpread = deviation(field.flatMap(({ values }) => values)) || 1;
  const marginSpread = deviation(field.flatMap(({ margins }) => margins));
  return ({ values, margins }) =>
    values.map((value, world) => value / valueSpread + (marginSpread > 0 ? margins[world] / marginSpread : 0));
}
