import { copy, isPlain, shortened, unlessItThrows } from "@turnlog/base";
import type { Departure, Match, Step } from "@turnlog/engine";
import { foldInPlace, isSeat } from "@turnlog/engine/internal";
import { UnrecordableError } from "../errors.ts";
import { assertStepLine, decodeClosing, decodeDeparture, decodeHeader, decodeRebase } from "./decode.ts";
import { type Base, type Ending, FORMAT, GENERATOR, HASH_INTERVAL, hashState, MAX_LINE_BYTES } from "./lines.ts";
import { assertRecordableSeats, fitsInLine, outcomeFault, readableLine } from "./readable.ts";

const MAX_REASON_LENGTH = 1_000_000;
/** A third of the largest record, so that it is within that limit as UTF-8. No string can be much longer. */
const MAX_TEXT_LENGTH = 350_000_000;

/** A line of a record, with what a writer must know to cut the record short or go on from it. */
export type EncodedLine =
  | { readonly text: string; readonly step: number }
  | { readonly text: string; readonly base: Omit<Base, "state"> }
  | { readonly text: string; readonly departure: Departure };

/**
 * A match as the text of a whole record. By default it closes as `finished` or `stopped`, whichever is true.
 * Throws an `UnrecordableError` if the record could not be read again.
 */
export function formatRecord(match: Match, ending?: Ending): string {
  const lines: string[] = [];
  let length = 0;
  for (const { text } of encodeHistory(match)) {
    length += text.length;
    if (length > MAX_TEXT_LENGTH) throw new UnrecordableError("the match", "it is too long for one string.");
    lines.push(text);
  }
  return lines.join("") + encodeClosing(match, ending);
}

/** As `formatRecord`, for a fault that must be reported even if its match cannot be recorded. */
export function formatRecordIfPossible(match: Match, ending?: Ending): string | undefined {
  try {
    return formatRecord(match, ending);
  } catch (error) {
    if (error instanceof UnrecordableError) return undefined;
    throw error;
  }
}

/** The lines of a match so far, without a closing line. */
export function* encodeHistory({ game, history, departures }: Match): Generator<EncodedLine> {
  const { rulesVersion } = game;
  assertRecordableSeats(history.names.length);
  let count = 0;
  for (const [index, { seed, draws, state, steps }] of history.segments.entries()) {
    const base = { step: count, rulesVersion, seed, draws, state };
    const { setup, setupInput, names } = history;
    const header = {
      turnlog: FORMAT,
      game: game.name,
      rulesVersion,
      seed,
      random: GENERATOR,
      setup,
      setupInput,
      names,
      state,
      draws,
    };
    yield {
      text: index === 0 ? readableLine("the first state and the setup", header, decodeHeader) : encodeRebase(base),
      base,
    };
    if (index === 0) yield* departureLines(departures, 0);
    const folded = copy(state);
    let drawsBefore = draws;
    for (const step of steps) {
      foldInPlace(game, folded, step.events);
      yield { text: encodeStep(step, drawsBefore, () => folded), step: step.step };
      yield* departureLines(departures, step.step);
      drawsBefore = step.draws;
      count = step.step;
    }
  }
}

/** `stateAfter` is asked only for a step that carries a hash. */
export function encodeStep(played: Step, drawsBefore: number, stateAfter: () => object): string {
  const { step, player, command, input, events, draws, note } = played;
  const hash = step % HASH_INTERVAL === 0 ? hashState(stateAfter()) : undefined;
  const fields = { step, player, command, input, events, draws: draws === drawsBefore ? undefined : draws, hash, note };
  return readableLine(`step ${step}`, fields, assertStepLine);
}

export function encodeRebase({ step, rulesVersion, newRules, seed, draws, state }: Base): string {
  const fields = { rebase: step, rulesVersion, newRules, seed, draws, state };
  return readableLine(`the state at step ${step}`, fields, decodeRebase);
}

/** The lines of the seats that left after a step. */
export function departureLines(departures: readonly Departure[], after: number): EncodedLine[] {
  return departures
    .filter(({ step }) => step === after)
    .map((departure) => ({ text: encodeDeparture(departure), departure }));
}

export function encodeDeparture({ player, step, cause, reason, standIn }: Departure): string {
  const fields = { left: player, after: step, cause, reason: reason && shortened(reason, MAX_REASON_LENGTH), standIn };
  return readableLine(`the departure of seat ${player}`, fields, decodeDeparture);
}

export function encodeClosing(match: Match, ending?: Ending): string {
  const { end, reason, player, cause, command } = ending ?? { end: match.outcome ? "finished" : "stopped" };
  const outcome = ending?.outcome ?? match.outcome;
  const fault = outcome && outcomeFault(outcome);
  // A bad outcome may be the very error that the record is to show.
  if (fault && end !== "error") throw fault;
  const fields = {
    end: end === "stopped" && outcome ? "finished" : end,
    steps: match.stepCount,
    outcome: outcome && !fault ? { winners: outcome.winners, scores: outcome.scores } : undefined,
    // What a faulty rule threw, or a faulty bot sent, may be anything, and must not spoil the record.
    reason: typeof reason === "string" ? shortened(reason, MAX_REASON_LENGTH) : reason,
    player: isSeat(player, match.players) ? player : undefined,
    cause,
    command: isPlain(command) && fitsInLine(JSON.stringify(command), MAX_LINE_BYTES / 2) ? command : undefined,
    // The error may be that the state is no longer plain JSON, and the record must still be closed.
    hash: end === "error" ? unlessItThrows(() => hashState(match.state)) : hashState(match.state),
  };
  return readableLine("the ending", fields, decodeClosing);
}
