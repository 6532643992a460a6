import { counted, InputError } from "@turnlog/base";
import type { Game, Simulation } from "@turnlog/engine";
import { blameRules } from "@turnlog/engine/internal";
import { type Batch, type EpisodeEnd, emptyBatch } from "./batch.ts";
import { Environment, type Pending } from "./environment.ts";
import type { ReplayedEpisode } from "./episode.ts";
import { IllegalActionError, OpponentError } from "./errors.ts";
import { type BatchEnvOptions, type Settings, settingsOf } from "./options.ts";
import { Spaces } from "./spaces.ts";

/** The action that leaves a row as it is. */
export const NO_ACTION = -1;

/** Many matches of one game for a learner, stepped together, with the opponents played inside. */
export class BatchEnv {
  /** The rules. */
  readonly game: Game;
  /** How many matches run side by side. */
  readonly envs: number;
  /** How many seats each has. */
  readonly players: number;
  /** An action is a whole number below this. */
  readonly actionCount: number;
  /** The dimensions of one observation. */
  readonly observationShape: readonly number[];
  /** How many numbers one observation has. */
  readonly observationSize: number;
  readonly #spaces: Spaces;
  readonly #settings: Settings;
  readonly #environments: readonly Environment[];
  readonly #batch: Batch;
  readonly #rowsEach: number;
  #status: "unready" | "ready" | "busy" = "unready";

  /** Throws an `InputError` that says what to add, if the game has no actions that can be listed. */
  constructor(game: Game, options?: BatchEnvOptions);
  /** An independent copy, at the same positions and with the same dice to come. */
  constructor(original: BatchEnv);
  constructor(source: Game | BatchEnv, options: BatchEnvOptions = {}) {
    const spaces = source instanceof BatchEnv ? source.#spaces : new Spaces(source, options.setup);
    const settings = source instanceof BatchEnv ? source.#settings : settingsOf(options, spaces.players);
    this.game = spaces.game;
    this.envs = settings.envs;
    this.players = spaces.players;
    this.actionCount = spaces.actions.count;
    this.observationShape = spaces.observationShape;
    this.observationSize = spaces.observationSize;
    this.#spaces = spaces;
    this.#settings = settings;
    this.#batch = emptyBatch(spaces, settings);
    this.#rowsEach = settings.everySeat ? spaces.players : 1;
    this.#environments = Array.from({ length: settings.envs }, () => new Environment(spaces, settings));
    if (source instanceof BatchEnv && source.#status !== "unready") this.#imitate(source);
  }

  /** Each action in words. */
  get actionNames(): readonly string[] {
    return this.#spaces.actions.names();
  }

  /** Begins new episodes: in all environments, or in those listed in `only`. `seeds` has an item for each of all. */
  async reset({ seeds, only }: { seeds?: readonly (string | null)[]; only?: readonly number[] } = {}): Promise<Batch> {
    if (seeds && seeds.length !== this.envs) throw this.#miscounted(seeds.length, "seed", this.envs);
    if (only || this.#status === "busy") this.#assertReady();
    const chosen = only && new Set(only.map((index) => this.#environment(index)));
    return this.#run(async () => {
      await this.#forEach((env, index) =>
        chosen?.has(env) === false ? undefined : env.reset(seeds?.[index] ?? undefined),
      );
      return [];
    });
  }

  /** Takes an action for each row. That of a row whose mask is empty is ignored. After a throw in the game, `reset`. */
  async step(actions: ArrayLike<number>): Promise<Batch> {
    this.#assertReady();
    const offenders = this.#findOffenders(actions);
    const { autoReset } = this.#settings;
    return this.#run(async () => {
      const wasOver = this.#environments.map(({ end }) => end !== undefined);
      await this.#forEach((env, index) => {
        if (!wasOver[index]) return this.#stepOne(env, index, actions, offenders.get(env));
        return autoReset === "next-step" ? env.reset() : undefined;
      });
      const ended: EpisodeEnd[] = [];
      await this.#forEach((env, index) => {
        if (wasOver[index]) return;
        this.#collect(env, index, ended);
        return env.end && autoReset === "same-step" ? env.reset() : undefined;
      });
      return ended;
    });
  }

  /** An environment's episode so far, or the last one that it `finished`, played again as a match to record or look at. */
  episode(env = 0, which: "current" | "finished" = "current"): ReplayedEpisode {
    const { episode, previous, end } = this.#environment(env);
    const chosen = which === "finished" && !end ? previous : episode;
    if (chosen) return chosen.replay();
    throw new InputError(`Environment ${env} has not ${which === "finished" ? "finished" : "begun"} an episode yet.`);
  }

  /** An environment's state as it is now, with every secret. It changes in place. */
  state(env = 0): Simulation["state"] {
    this.#assertReady();
    return this.#environment(env).episode.position.state;
  }

  /** Frees the opponents that run in other processes for other matches. To go on, `reset`. */
  release(): void {
    for (const env of this.#environments) env.leave();
    this.#status = "unready";
  }

  #imitate(original: BatchEnv): void {
    original.#assertReady();
    for (const [index, env] of this.#environments.entries()) env.imitate(original.#environments[index]);
    this.#batch.masks.set(original.#batch.masks);
    this.#status = "ready";
  }

  #environment(index: number): Environment {
    if (this.#environments[index]) return this.#environments[index];
    throw new InputError(`There is no environment ${index}: they are 0 to ${this.envs - 1}.`);
  }

  #assertReady(): void {
    if (this.#status === "busy") throw new InputError("The last call has not finished. Await it first.");
    if (this.#status === "unready")
      throw new InputError("Call reset first: at the start, and after a step has failed.");
  }

  /** The first row of each environment whose action is illegal. It is done first, so that a throw changes nothing. */
  #findOffenders(actions: ArrayLike<number>): Map<Environment, number> {
    const [rowsEach, count, { masks }] = [this.#rowsEach, this.actionCount, this.#batch];
    if (actions.length !== this.envs * rowsEach) throw this.#miscounted(actions.length, "action", this.envs * rowsEach);
    const offenders = new Map<Environment, number>();
    for (let row = 0; row < actions.length; row++) {
      const action = actions[row];
      if (!Number.isInteger(action) || action < NO_ACTION || action >= count) {
        throw new InputError(`There is no action ${action}: those of ${this.game.name} are 0 to ${count - 1}.`);
      }
      if (action === NO_ACTION || masks[row * count + action]) continue;
      const index = Math.floor(row / rowsEach);
      const env = this.#environments[index];
      const seat = this.#seatOf(env, row);
      if (!env.decisionOf(seat) || offenders.has(env)) continue;
      offenders.set(env, row);
      if (this.#settings.illegal === "lose") continue;
      const where = `seat ${seat}${this.envs > 1 ? ` of environment ${index}` : ""}`;
      throw new IllegalActionError(`Action ${action} (${this.actionNames[action]}) is not legal now for ${where}.`);
    }
    return offenders;
  }

  #stepOne(env: Environment, index: number, actions: ArrayLike<number>, offender: number | undefined): Pending {
    if (offender !== undefined) return void env.forfeit(this.#seatOf(env, offender), actions[offender]);
    let hasActed = false;
    for (let row = index * this.#rowsEach; row < (index + 1) * this.#rowsEach; row++) {
      if (actions[row] === NO_ACTION || !this.#batch.masks[row * this.actionCount + actions[row]]) continue;
      env.act(this.#seatOf(env, row), actions[row]);
      hasActed = true;
    }
    return hasActed ? env.settle() : undefined;
  }

  #seatOf(env: Environment, row: number): number {
    return this.#settings.everySeat ? row % this.players : env.seat;
  }

  #collect(env: Environment, index: number, ended: EpisodeEnd[]): void {
    const { rewards, offence, outcome } = env.episode;
    for (let seat = 0; seat < this.players; seat++) {
      this.#batch.rewards[index * this.players + seat] = rewards[seat];
      rewards[seat] = 0;
    }
    if (!env.end) return;
    this.#batch[env.end][index] = 1;
    this.#observe(env, ended.length, this.#batch.finalObservations);
    ended.push({ env: index, outcome: outcome ?? null, illegal: offence !== undefined });
  }

  #observe(env: Environment, place: number, observations: Float32Array, masks?: Uint8Array): void {
    for (let row = place * this.#rowsEach; row < (place + 1) * this.#rowsEach; row++) {
      const seat = this.#seatOf(env, row);
      const decision = env.decisionOf(seat);
      this.#spaces.observe(
        env.episode.position.view(seat),
        seat,
        decision?.taken,
        observations,
        row * this.observationSize,
      );
      if (masks) decision?.writeMask(masks, row * this.actionCount);
    }
  }

  /** Plays, and then writes what there is to see. */
  async #run(play: () => Promise<EpisodeEnd[]>): Promise<Batch> {
    const batch = this.#batch;
    this.#status = "busy";
    try {
      for (const array of [batch.rewards, batch.terminated, batch.truncated]) array.fill(0);
      const ended = await play();
      batch.masks.fill(0);
      await this.#forEach((env, index) => {
        batch.seats[index] = env.seat;
        return void this.#observe(env, index, batch.observations, batch.masks);
      });
      this.#status = "ready";
      const finalObservations = batch.finalObservations.subarray(
        0,
        ended.length * this.#rowsEach * this.observationSize,
      );
      return { ...batch, ended, finalObservations };
    } catch (error) {
      this.#status = "unready";
      throw error;
    }
  }

  /** Even if one environment fails the others are waited for, so that no bot is still thinking at the next call. */
  async #forEach(job: (env: Environment, index: number) => Pending): Promise<void> {
    const waiting: Promise<void>[] = [];
    let failure: Error | undefined;
    const fail = (index: number, thrown: unknown): void => {
      const { episode } = this.#environments[index];
      if (failure) return;
      const site = { step: episode?.stepCount ?? 0 };
      failure = thrown instanceof OpponentError ? thrown : blameRules(this.game.name, site, thrown);
      if (episode && !(failure instanceof InputError))
        failure.message += ` (environment ${index}, seed "${episode.seed}")`;
    };
    for (let index = 0; index < this.envs && !failure; index++) {
      try {
        const pending = job(this.#environments[index], index);
        if (pending) waiting.push(pending.catch((error) => fail(index, error)));
      } catch (error) {
        fail(index, error);
      }
    }
    if (waiting.length > 0) await Promise.all(waiting);
    if (failure) throw failure;
  }

  #miscounted(count: number, noun: string, needed: number): InputError {
    return new InputError(`This batch takes ${counted(needed, noun)}, not ${count}.`);
  }
}
