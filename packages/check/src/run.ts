import { messageOf, quote } from "@turnlog/base";
import type { Game, Tagged } from "@turnlog/engine";
import { isTagged, nextToAct } from "@turnlog/engine/internal";
import { count, emptyTally } from "./coverage.ts";
import { type OwnBot, seatOwnBot } from "./generate/own-bot.ts";
import type { PlayStyle } from "./generate/plans.ts";
import { StyledPlayer } from "./generate/player.ts";
import { ProbeMaker } from "./generate/probe-maker.ts";
import { Inspector } from "./inspect/inspector.ts";
import { MAX_DEAL, Sampler, type SamplerSettings } from "./inspect/sampler.ts";
import { Violation } from "./laws/laws.ts";
import { isExempt } from "./laws/listing.ts";
import { REPLAY_LAWS } from "./laws/replays.ts";
import { stuck } from "./laws/standing.ts";
import type { Task } from "./sandbox/sandbox.ts";
import type { Probe, ScriptedMove } from "./script.ts";
import { NO_ANSWER, type Trial } from "./trial.ts";

/** The dearer looks are taken at the first steps and the last, and at this share of the others. */
const SAMPLED = { firstSteps: 8, probes: 0.5, inspections: 0.25 };
const PROBES = { listed: 4, madeUp: 6, whenStuck: 2000 };
/** A run is given up once so many of its moves have failed. */
const MAX_FAILED_MOVES = 20;

/** What a run needs beside its trial. */
export interface RunSettings extends SamplerSettings {
  /** The game itself, unwatched: what goes wrong in a bot's search is not part of the match. */
  readonly game: Game;
  readonly style: PlayStyle;
  readonly maxSteps: number;
}

/** One generated match. Unless its trial is a quick one, it is also inspected and played again. */
export class Run {
  readonly tally = emptyTally();
  readonly inspector: Inspector;
  /** A bot that was asked and has not answered. If the run ends so, that bot has outlasted the timeout. */
  slowBot: string | undefined;
  readonly #trial: Trial;
  readonly #settings: RunSettings;
  readonly #sampler: Sampler | undefined;
  readonly #player: StyledPlayer;
  readonly #probeMaker: ProbeMaker;
  #bot: OwnBot | undefined;
  #isBotAlone = true;

  constructor(trial: Trial, settings: RunSettings) {
    this.#trial = trial;
    this.#settings = settings;
    this.inspector = new Inspector(trial);
    this.#sampler = trial.isQuick ? undefined : new Sampler(trial, this.inspector, settings);
    this.tally.kinds = this.#sampler?.kinds;
    this.tally.secrets = this.inspector.secrets;
    this.#player = new StyledPlayer(trial, settings.style);
    this.#probeMaker = new ProbeMaker(trial, settings.probePool, this.#player.random);
    this.#bot = settings.style.botShare > 0 ? seatOwnBot(settings.game, trial, this.#player.random) : undefined;
  }

  *play(): Task {
    const trial = this.#trial;
    const { random } = this.#player;
    trial.begin();
    for (let failedMoves = 0; failedMoves < MAX_FAILED_MOVES; ) {
      const isAlways = trial.steps.length < SAMPLED.firstSteps || trial.outcome !== undefined;
      const deal = isAlways || random.float() < SAMPLED.inspections ? random.int(0, MAX_DEAL) : undefined;
      const probes = isAlways || random.float() < SAMPLED.probes ? this.#provoke(PROBES.madeUp) : [];
      this.#sampler?.sample(deal, probes);
      const unlisted = this.#unlistedAmong(probes);
      if (trial.outcome || trial.steps.length >= this.#settings.maxSteps) return yield* this.#finish();
      yield;
      const strays = unlisted && random.float() < this.#settings.style.unlistedShare;
      if (strays) this.#isBotAlone = false;
      const move = strays ? unlisted : yield* this.#choose();
      if (!trial.play(move)) {
        failedMoves++;
        // If the move was refused, it was a listed one, and asking about it says which law that breaks.
        trial.probe([move]);
        if (trial.flagged.length === 0)
          throw new Violation(
            "determinism",
            `${quote(move.command)} is accepted at one asking and refused at the next.`,
          );
      }
      yield;
    }
  }

  *#finish(): Task {
    const trial = this.#trial;
    this.tally.end = trial.outcome ? "finished" : "cut";
    if (trial.isQuick || trial.isRepaired) return;
    const [determinism, ...others] = REPLAY_LAWS;
    yield* trial.replay(determinism);
    if (!trial.flagged.some(({ law }) => law === determinism)) yield* trial.replay(this.#player.random.pick(others));
  }

  /** Asks about some listed commands and some made-up ones. */
  #provoke(madeUp: number): Probe[] {
    const trial = this.#trial;
    const { random } = this.#player;
    const listed = trial.active.flatMap((player) => {
      const legal = trial.legal(player);
      const some =
        legal.length > PROBES.listed ? Array.from({ length: PROBES.listed }, () => random.pick(legal)) : legal;
      return some.map((command) => ({ player, command }));
    });
    const probes = trial.probe([...listed, ...this.#probeMaker.make(madeUp)]);
    for (const { refusal } of probes) if (refusal && refusal !== NO_ANSWER) count(this.tally.refusals, refusal.code);
    return probes;
  }

  /** A move that is accepted but need not be listed. */
  #unlistedAmong(probes: readonly Probe[]): ScriptedMove | undefined {
    return probes.findLast(({ move, refusal }) => !refusal && isExempt(this.#trial.game, move.command))?.move;
  }

  *#choose(): Task<ScriptedMove> {
    const trial = this.#trial;
    const seat = this.#player.seat();
    if (seat === undefined) return yield* this.#findUnlisted();
    if (this.#bot && this.#player.random.float() < this.#settings.style.botShare) {
      const command = yield* this.#askBot(this.#bot, seat);
      if (command && !trial.probe([{ player: seat, command }])[0].refusal) return { player: seat, command };
      // A bot with a plan may be thrown by moves that it did not make, which is no fault of its own.
      if (this.#bot) this.#blameBot(`sent ${quote(command)}, which was refused`);
    }
    this.#isBotAlone = false;
    return this.#player.pick(seat);
  }

  *#findUnlisted(): Task<ScriptedMove> {
    const trial = this.#trial;
    if (!nextToAct(this.#settings.game, trial, -1)) {
      const where = `At step ${trial.steps.length + 1} of seed ${trial.seed}`;
      this.tally.botFault ??= `${where}, legal lists nothing, so no bot can play on. List an example of each unlisted type.`;
    }
    for (let tries = 0; tries < PROBES.whenStuck; tries++) {
      const move = this.#unlistedAmong(this.#provoke(1));
      if (move && trial.game.unlisted?.includes(move.command.type)) return move;
      yield;
    }
    trial.stage = "stuck";
    throw stuck(trial.game, trial);
  }

  *#askBot(bot: OwnBot, seat: number): Task<Tagged | undefined> {
    let command: Tagged | undefined;
    const take = (answer: unknown): void => {
      command = isTagged(answer) ? answer : undefined;
      this.slowBot = undefined;
    };
    const fail = (error: unknown): void => {
      this.#blameBot(`threw: ${messageOf(error instanceof Error ? (error.cause ?? error) : error)}`);
      [this.#bot, this.slowBot] = [undefined, undefined];
    };
    this.slowBot = bot.name;
    try {
      const answer = bot.ask(seat);
      if (answer instanceof Promise) yield answer.then(take, fail);
      else take(answer);
    } catch (error) {
      fail(error);
    }
    if (this.slowBot !== undefined) throw new Violation("no-hang", "The bot gave no answer in time.");
    return command;
  }

  #blameBot(what: string): void {
    const { seed, steps } = this.#trial;
    if (!this.#isBotAlone || this.#trial.flagged.length > 0) return;
    this.tally.botFault ??= `At step ${steps.length + 1} of seed ${seed}, the bot "${this.#bot?.name}" ${what}`;
  }
}
