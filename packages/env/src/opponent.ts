import { copy, messageOf } from "@turnlog/base";
import type { Seat } from "@turnlog/bots";
import { botSeedOf, isFault, type LocalPlayer, quoted, startBot, startLocally } from "@turnlog/bots/internal";
import type { Game, Tagged } from "@turnlog/engine";
import { isTagged, lensOf } from "@turnlog/engine/internal";
import type { Episode } from "./episode.ts";
import { OpponentError } from "./errors.ts";

/** A bot in one seat of one episode. It is told what it would be told in a match, and no more. */
export class Opponent {
  readonly #game: Game;
  readonly #episode: Episode;
  readonly #player: number;
  readonly #seat: Seat;
  #bot: LocalPlayer | undefined;
  #unseen: Tagged[] = [];

  constructor(game: Game, episode: Episode, player: number, seat: Seat) {
    this.#game = game;
    this.#episode = episode;
    this.#player = player;
    this.#seat = seat;
  }

  hear(events: readonly Tagged[]): void {
    for (const event of lensOf(this.#game, this.#player).events(events)) this.#unseen.push(event);
  }

  /** A command that the rules accept. It is a promise only if the bot made it wait. */
  choose(legal: readonly Tagged[]): Tagged | Promise<Tagged> {
    const turn = { id: this.#episode.stepCount + 1, ...this.#seatView(), legal: copy<Tagged[]>(legal) };
    let answer: unknown;
    try {
      const bot = this.#bot ?? this.#start();
      answer = bot instanceof Promise ? bot.then((joined) => joined.choose(turn)) : bot.choose(turn);
    } catch (error) {
      this.#fail(error);
    }
    if (!(answer instanceof Promise)) return this.#accepted(answer);
    return answer.then(
      (command) => this.#accepted(command),
      (error) => this.#fail(error),
    );
  }

  /** Frees a bot in another process for its next match. */
  leave(): void {
    this.#bot?.leave?.({ ...this.#seatView(), outcome: this.#episode.position.outcome ?? null });
    this.#bot = undefined;
  }

  #start(): LocalPlayer | Promise<LocalPlayer> {
    const [player, seat, { seed, names, teams }] = [this.#player, this.#seat, this.#episode];
    const start = { game: this.#game, player, players: names.length, teams, botSeed: botSeedOf(seed, player) };
    const keep = (bot: LocalPlayer): LocalPlayer => {
      this.#bot = bot;
      return bot;
    };
    return typeof seat === "function" ? keep(startLocally(seat, start)) : startBot(seat, start).then(keep);
  }

  /** The view is a copy, since a bot may keep its turn and read it after the state has changed. */
  #seatView(): { view: object; events: Tagged[] } {
    const events = this.#unseen;
    this.#unseen = [];
    return { view: copy<object>(this.#episode.position.view(this.#player)), events };
  }

  #accepted(answer: unknown): Tagged {
    const refusal = this.#episode.refusal(this.#player, answer);
    if (refusal === undefined && isTagged(answer)) return answer;
    this.#fail(new Error(`It sent ${quoted(answer)}, which was refused: ${refusal}`));
  }

  #fail(error: unknown): never {
    if (!isFault(error)) throw error;
    const { names, stepCount } = this.#episode;
    const who = `The opponent "${names[this.#player]}" in seat ${this.#player}`;
    throw new OpponentError(`${who} failed at step ${stepCount + 1}. ${messageOf(error)}`, { cause: error });
  }
}
