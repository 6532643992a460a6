import { InputError, isContainer } from "@turnlog/base";
import type { Match, Outcome, Step, Tagged } from "@turnlog/engine";
import { isUnseen } from "@turnlog/engine/internal";
import { isFault, type LocalPlayer, startLocally } from "./local-player.ts";
import type { BotView, RemoteStart, RemoteTurn, TurnListener } from "./player.ts";
import type { ExternalBot, Seat } from "./seat.ts";
import { botSeedOf } from "./turn.ts";

interface SeatedBot {
  readonly seat: Seat;
  readonly bot: LocalPlayer;
  /** The last step whose events it has been given. */
  seen: number;
  /** For a program, how many of those steps do not exist for its seat. */
  unseen: number;
  /** The last step that it knows of. If that is taken back, it remembers what never happened. */
  known: Step | undefined;
}

/** The bots that have been started for a match, and what each has been told. */
export class SeatedBots {
  readonly #bots = new Map<number, SeatedBot>();

  constructor(
    private readonly keeper: { readonly match: Match },
    private readonly isSeedShared: boolean,
  ) {}

  /** Whether a seat's bot has been started, and all that it remembers still holds. */
  isReady(player: number, seat: Seat): boolean {
    const { match } = this.keeper;
    const seated = this.#bots.get(player);
    if (seated?.seat !== seat || this.isLost(player)) return false;
    const { known } = seated;
    return !known || (known.step <= match.stepCount && match.step(known.step) === known);
  }

  /** Whether a seat's bot has ended through no fault of its own. */
  isLost(player: number): boolean {
    return this.#bots.get(player)?.bot.isLost?.() ?? false;
  }

  /** Starts a bot. It will be given every event so far, so one that joins late can still catch up. */
  async seat(player: number, seat: Seat): Promise<void> {
    const { game, players, teams, seed } = this.keeper.match;
    this.dismiss(player);
    const start = { game, player, players, teams, botSeed: botSeedOf(seed, player) };
    const bot = await startBot(seat, start, this.isSeedShared ? seed : undefined);
    this.dismiss(player);
    this.#bots.set(player, { seat, bot, seen: 0, unseen: 0, known: undefined });
  }

  /** What a seated bot is to be asked. */
  turnFor(player: number, legal: readonly Tagged[], deadlineMs: number | undefined): RemoteTurn {
    const seated = this.#seated(player);
    const { view, events } = this.#show(player, seated);
    return { id: this.keeper.match.stepCount - seated.unseen + 1, view, events, legal, deadlineMs };
  }

  /** A seated bot's command, or a promise of it. */
  ask(player: number, turn: RemoteTurn, listener: TurnListener): unknown {
    return this.#seated(player).bot.choose(turn, listener);
  }

  /** To be called when a bot's command has been played. */
  moved(player: number): void {
    const seated = this.#bots.get(player);
    if (seated) seated.known = lastStepOf(this.keeper.match);
  }

  /** Ends a bot that sent a refused command, and returns what it has to add to the reason. */
  async expel(player: number): Promise<string> {
    const bot = this.#bots.get(player)?.bot;
    this.#bots.delete(player);
    return (await bot?.expel?.()) ?? "";
  }

  dismiss(player: number): void {
    this.#bots.get(player)?.bot.leave?.();
    this.#bots.delete(player);
  }

  dismissAll(): void {
    for (const player of this.#bots.keys()) this.dismiss(player);
  }

  /** Tells the remote bots how it ended, which frees them for other matches. */
  finish(outcome: Outcome | null): void {
    for (const [player, seated] of this.#bots) {
      seated.bot.leave?.({ ...this.#show(player, seated), outcome });
      // A bot of this thread keeps its memory if the match may go on.
      if (seated.bot.leave || outcome) this.#bots.delete(player);
    }
  }

  #seated(player: number): SeatedBot {
    const seated = this.#bots.get(player);
    if (seated) return seated;
    throw new RangeError(`No bot sits in seat ${player}`);
  }

  #show(player: number, seated: SeatedBot): BotView {
    const { match } = this.keeper;
    const events = match.events(player, seated.seen);
    for (let step = seated.seen + 1; seated.bot.isProgram && step <= match.stepCount; step++) {
      if (isUnseen(match.game, player, match.step(step), () => [match.stateAt(step - 1), match.stateAt(step)]))
        seated.unseen++;
    }
    seated.seen = match.stepCount;
    seated.known = lastStepOf(match);
    return { view: match.view(player), events };
  }
}

/** A bot that is started elsewhere, or only once it has been loaded. */
export interface JoiningBot extends ExternalBot {
  join(start: RemoteStart, sharedSeed?: string): Promise<LocalPlayer>;
}

/** Starts a bot for one match. With `sharedSeed`, an external one gets a process that has not played that seed. */
export async function startBot(seat: Seat, start: RemoteStart, sharedSeed?: string): Promise<LocalPlayer> {
  if (typeof seat === "function") return startLocally(seat, start);
  if (isJoining(seat)) return seat.join(start, sharedSeed);
  const what = "A bot is a function, such as randomBot, or comes from execBot.";
  throw new InputError(`Seat ${start.player} has no bot. ${what}`);
}

/**
 * Starts each bot and lets it go again, so that one which cannot be run is found before a file is replaced for it.
 * A bot's own failure is left for the match to record.
 */
export async function assertBotsStart(
  { game, teams }: Pick<Match, "game" | "teams">,
  seats: readonly (Seat | undefined)[],
): Promise<void> {
  for (const [player, seat] of seats.entries()) {
    try {
      if (seat) (await startBot(seat, { game, player, players: seats.length, teams, botSeed: "" })).leave?.();
    } catch (error) {
      if (!isFault(error)) throw error;
    }
  }
}

function isJoining(seat: unknown): seat is JoiningBot {
  return isContainer(seat) && typeof seat.join === "function" && typeof seat.close === "function";
}

export function lastStepOf(match: Match): Step | undefined {
  return match.stepCount > 0 ? match.step(match.stepCount) : undefined;
}
