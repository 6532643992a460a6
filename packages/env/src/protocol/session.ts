import { InputError } from "@turnlog/base";
import { randomBot, type Seat } from "@turnlog/bots";
import { createRandom, type Game, type Scene, sceneOf } from "@turnlog/engine";
import { assertViewer, countPlayers, lensOf, parseSetup } from "@turnlog/engine/internal";
import { closeBots, loadBot, loadGame } from "@turnlog/loader";
import { recordMatch } from "@turnlog/record/node";
import { type Agent, botOver, decide } from "../agent.ts";
import type { Batch } from "../batch.ts";
import { BatchEnv } from "../batch-env.ts";
import { Spaces } from "../spaces.ts";
import { actionsIn, type EnvReply } from "./frames.ts";
import type { EnvRequest, RequestOf } from "./requests.ts";

/** Draws a view as plain text. A game that has no scene gives none. */
export type DrawScene = (scene: Scene | undefined, view: object) => Promise<string>;

/** One `BatchEnv` with its bots and its copies, and the replies to what a client asks of it. */
export class EnvSession {
  /** By their numbers. The one that was opened is 0. */
  readonly #copies = new Map<number, BatchEnv>();
  #made = 0;
  readonly #bots: readonly Seat[];
  readonly #client: ClientPlayer;
  readonly #draw: DrawScene;

  static async open(request: RequestOf<"open">, agent: Agent, draw: DrawScene): Promise<EnvSession> {
    const { type, copy, game: specifier, opponents: specs = "random", ...options } = request;
    const game = await loadGame(specifier);
    const players = countPlayers(game, parseSetup(game, options.setup));
    const client = new ClientPlayer(game, options.setup, agent);
    const load = async (spec: string): Promise<Seat> => {
      if (spec === "client") return botOver(client.spaces, agent);
      // An environment plays this very function on a fast path.
      return spec === "random" && !game.bots?.random ? randomBot : loadBot(game, spec, players, {});
    };
    const listed = specs === "self" ? [] : await Promise.all([specs].flat().map((spec) => (spec ? load(spec) : null)));
    const bots = listed.filter((bot) => bot !== null);
    const opponents = specs === "self" ? specs : Array.isArray(specs) ? listed : bots[0];
    return new EnvSession(new BatchEnv(game, { ...options, opponents, opponentNames: specs }), bots, client, draw);
  }

  private constructor(env: BatchEnv, bots: readonly Seat[], client: ClientPlayer, draw: DrawScene) {
    this.#copies.set(0, env);
    this.#bots = bots;
    this.#client = client;
    this.#draw = draw;
  }

  /** The reply to `open`. */
  describe(): EnvReply {
    const { game, envs, players, actionCount, observationShape } = this.#copy(0);
    const { name, rulesVersion } = game;
    return { message: { type: "opened", game: name, rulesVersion, envs, players, actionCount, observationShape } };
  }

  async answer(request: Exclude<EnvRequest, { type: "open" }>, body: Buffer): Promise<EnvReply> {
    const env = this.#copy(request.copy ?? 0);
    switch (request.type) {
      case "step":
        return batchReply(await env.step(actionsIn(body)));
      case "reset":
        return batchReply(await env.reset(request));
      case "copy":
        for (const number of request.release ?? []) {
          this.#copies.get(number)?.release();
          this.#copies.delete(number);
        }
        this.#copies.set(++this.#made, new BatchEnv(env));
        return { message: { type: "copied", copy: this.#made } };
      case "actions":
        return { message: { type: "actions", names: env.actionNames } };
      case "render":
        return { message: { type: "text", text: await this.#render(env, request) } };
      case "save": {
        const { match, ending } = env.episode(request.env, request.which);
        recordMatch(match, request.file, { force: request.force }).close(ending);
        return { message: { type: "saved", steps: match.stepCount } };
      }
      case "decide":
        assertViewer(request.player, env.players);
        return { message: { type: "command", command: await this.#client.decide(request) } };
      case "answer":
        throw new InputError('An "answer" follows only an "ask".');
    }
  }

  close(): Promise<void> {
    return closeBots(this.#bots);
  }

  #copy(number: number): BatchEnv {
    const env = this.#copies.get(number);
    if (env) return env;
    throw new InputError(`There is no copy ${number}: it was never made, or has been released.`);
  }

  #render(env: BatchEnv, { env: index, viewer }: RequestOf<"render">): Promise<string> {
    const [{ game, players }, state] = [env, env.state(index)];
    assertViewer(viewer, players);
    return this.#draw(sceneOf(game, state, viewer), lensOf(game, viewer).state(state));
  }
}

/** The client's agent in a seat of its own. Most sessions never use it, so its spaces are made on demand. */
class ClientPlayer {
  readonly #random = createRandom("decide");
  #spaces: Spaces | undefined;

  constructor(
    readonly game: Game,
    readonly setup: unknown,
    readonly agent: Agent,
  ) {}

  get spaces(): Spaces {
    this.#spaces ??= new Spaces(this.game, this.setup);
    return this.#spaces;
  }

  decide({ player, view, legal }: RequestOf<"decide">): Promise<object> {
    return decide(this.spaces, this.agent, player, { view, legal, random: this.#random });
  }
}

/** The widest numbers come first, so that each array is aligned within the body. */
function batchReply({
  ended,
  rewards,
  observations,
  finalObservations,
  seats,
  masks,
  terminated,
  truncated,
}: Batch): EnvReply {
  return {
    message: { type: "batch", ended },
    arrays: [rewards, observations, finalObservations, seats, masks, terminated, truncated],
  };
}
