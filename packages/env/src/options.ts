import { counted, InputError } from "@turnlog/base";
import { randomBot, type Seat } from "@turnlog/bots";
import { DEFAULT_MAX_STEPS } from "@turnlog/bots/internal";
import { isSeat } from "@turnlog/engine/internal";

const MAX_ENVS = 65_536;

/** How to make a `BatchEnv`. */
export interface BatchEnvOptions {
  /** How many matches run side by side. By default, 1. */
  readonly envs?: number;
  /** The game's setup. */
  readonly setup?: unknown;
  /**
   * One bot for all the other seats, by default `randomBot`; or a list with a bot for each seat and `null` for each of
   * the learner's; or `"self"`, and the learner plays them all.
   */
  readonly opponents?: Seat | "self" | readonly (Seat | null)[];
  /** The learner's seat beside one bot for all the others. By default, 0. `"random"` is drawn for each episode. */
  readonly seat?: number | "random";
  /** What records call the opponents: one name, or one for each seat. */
  readonly opponentNames?: string | readonly (string | null)[];
  /** Gives each seat a row of observation, mask and action, so that several can act at once. */
  readonly everySeat?: boolean;
  /** An episode is truncated after this many of the learner's steps. By default, 10,000. */
  readonly maxSteps?: number;
  /** An action that the mask forbids loses the episode, or else `step` throws and plays nothing. */
  readonly illegal?: "lose" | "throw";
  /** The reward for losing so. By default, -1. */
  readonly illegalReward?: number;
  /** When an episode that has ended is replaced: in that step (the default), in the next, or only by `reset`. */
  readonly autoReset?: "same-step" | "next-step" | "never";
}

/** Who plays each seat of an episode. The learner's seats have `null`. */
export interface SeatPlan {
  readonly seats: readonly (Seat | null)[];
  readonly names: readonly string[];
}

/** The options, checked and with their defaults. */
export interface Settings extends Required<Omit<BatchEnvOptions, "setup" | "opponents" | "seat" | "opponentNames">> {
  /** An episode gets one of these at random. */
  readonly lineups: readonly SeatPlan[];
}

export function settingsOf(options: BatchEnvOptions, players: number): Settings {
  const { envs = 1, maxSteps = DEFAULT_MAX_STEPS, everySeat = false, illegalReward = -1 } = options;
  const { illegal = "lose", autoReset = "same-step", opponentNames = "opponent" } = options;
  demand(Number.isInteger(envs) && envs >= 1 && envs <= MAX_ENVS, "The number of environments is from 1 to 65,536.");
  demand(maxSteps >= 1, "The limit on an episode's steps is at least 1.");
  demand(Number.isFinite(illegalReward), "The reward for an illegal action is a finite number.");
  demand(["lose", "throw"].includes(illegal), 'illegal is "lose" or "throw".');
  demand(["same-step", "next-step", "never"].includes(autoReset), 'autoReset is "same-step", "next-step" or "never".');
  const nameOf = (seat: number): string =>
    (typeof opponentNames === "string" ? opponentNames : opponentNames[seat]) ?? "opponent";
  const lineups = seatingsOf(options, players).map((seats) => ({
    seats,
    names: seats.map((bot, seat) => (bot ? nameOf(seat) : "learner")),
  }));
  return { envs, maxSteps, everySeat, illegal, illegalReward, autoReset, lineups };
}

function seatingsOf({ opponents = randomBot, seat }: BatchEnvOptions, players: number): SeatPlan["seats"][] {
  const seats = Array.from({ length: players }, (_, index) => index);
  const hasSeats = `This game has ${counted(players, "seat")}`;
  if (opponents === "self" || isList(opponents)) {
    const listed = opponents === "self" ? seats.map(() => null) : opponents;
    demand(seat === undefined, "The opponents say which seats are the learner's, so leave out the seat.");
    demand(listed.length === players, `${hasSeats}, but the list of opponents has ${listed.length}.`);
    demand(listed.includes(null), "The list of opponents leaves no seat for the learner.");
    return [listed];
  }
  demand(seat === undefined || seat === "random" || isSeat(seat, players), `${hasSeats}, and no seat ${seat}.`);
  const learners = seat === "random" ? seats : [seat ?? 0];
  return learners.map((learner) => seats.map((other) => (other === learner ? null : opponents)));
}

function isList(opponents: BatchEnvOptions["opponents"]): opponents is SeatPlan["seats"] {
  return Array.isArray(opponents);
}

function demand(condition: boolean, message: string): void {
  if (!condition) throw new InputError(message);
}
