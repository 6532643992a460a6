// Finds out how a bot plays a seat, by giving it the turns that lead to each information state.

import { copy, InputError, messageOf, quote, sameJson, shouldYield, yieldToEventLoop } from "@turnlog/base";
import type { Bot, Game, Tagged } from "@turnlog/engine";
import { DiceEnumerator, isTagged, parseCommand } from "@turnlog/engine/internal";
import { quoted } from "../play/endings.ts";
import { isFault, type LocalPlayer } from "../play/local-player.ts";
import type { RemoteTurn } from "../play/player.ts";
import type { Seat } from "../play/seat.ts";
import { startBot } from "../play/seated-bots.ts";
import { botSeedOf, simulatorOf } from "../play/turn.ts";
import { TWO_SIDES } from "./payoffs.ts";
import type { ChoicePoint, Realization, SeatForm } from "./sequence-form.ts";

/** How many ways a bot's dice may fall on the way to one information state, for them to be listed. */
const MAX_RUNS = 10_000;
/** How often a bot with dice of its own may stray from the way to an information state, before it is led there. */
const MAX_STRAYS = 100;

/** A seat of a game that was built. */
export interface BuiltSeat {
  readonly game: Game;
  readonly player: number;
  readonly seat: SeatForm;
  readonly signal: AbortSignal | undefined;
}

/** A bot's strategy, from every way that `turn.random` can fall. There is none if those cannot be listed. */
export async function listStrategy(bot: Bot, built: BuiltSeat): Promise<Realization | undefined> {
  const realization = emptyRealization(built);
  for (const point of built.seat.points) {
    if (realization[point.parent] === 0) continue;
    const random = new DiceEnumerator(() => "a bot", MAX_RUNS);
    const listed: Bot = (start) => {
      const choose = bot(start);
      return (turn) => {
        const view = copy<object>(turn.view);
        return choose({ ...turn, random, simulate: simulatorOf(start.game, () => view, start.player, random) });
      };
    };
    try {
      do {
        const sequence = await choiceAt(point, listed, built, "");
        if (sequence !== undefined) realization[sequence] += random.probability;
      } while (random.next());
    } catch (error) {
      if (random.refusal) return undefined;
      throw error;
    }
  }
  return realization;
}

/** What a bot does with one seed: a strategy of zeros and ones. The mean of many is its true strategy. */
export async function sampleStrategy(bot: Seat, built: BuiltSeat, seed: string): Promise<Realization> {
  const realization = emptyRealization(built);
  for (const point of built.seat.points) {
    if (realization[point.parent] === 0) continue;
    let sequence: number | undefined;
    for (let strays = 0; sequence === undefined; strays++) {
      sequence = await choiceAt(point, bot, built, seed, strays === MAX_STRAYS);
    }
    realization[sequence] = 1;
  }
  return realization;
}

function emptyRealization({ seat }: BuiltSeat): Realization {
  return new Float64Array(seat.sequences).fill(1, 0, 1);
}

/** The sequence that a fresh bot chooses at a point. There is none if it strays from the way there, unless it is led. */
async function choiceAt(
  point: ChoicePoint,
  bot: Seat,
  { game, player, signal }: BuiltSeat,
  seed: string,
  isLed = false,
): Promise<number | undefined> {
  if (shouldYield()) await yieldToEventLoop();
  signal?.throwIfAborted();
  const way = [point];
  while (way[0].previous) way.unshift(way[0].previous);
  let seated: LocalPlayer | undefined;
  try {
    seated = await startBot(bot, { game, player, players: 2, teams: TWO_SIDES, botSeed: botSeedOf(seed, player) });
    for (const [index, { turn: text, first }] of way.entries()) {
      const turn: RemoteTurn = JSON.parse(text);
      const sequence = first + indexIn(game, turn, await seated.choose(JSON.parse(text)));
      if (index === way.length - 1) return sequence;
      if (sequence !== way[index + 1].parent && !isLed) return undefined;
    }
  } catch (error) {
    throw isFault(error) ? new InputError(`The bot would forfeit in seat ${player}. ${messageOf(error)}`) : error;
  } finally {
    seated?.leave?.();
  }
}

function indexIn(game: Game, { legal, view }: RemoteTurn, answer: unknown): number {
  const isMeant = (command: Tagged): boolean =>
    isTagged(answer) && sameJson(parseCommand(game, command), parseCommand(game, answer));
  const index = legal.findIndex(isMeant);
  if (index >= 0) return index;
  throw new Error(`It sent ${quoted(answer)}, which is not a listed command, when it saw ${quote(view)}.`);
}
