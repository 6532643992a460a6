import type { Match, Step } from "turnlog";
import { copy, foldInPlace, isPlain } from "#engine";
import { HASH_INTERVAL, hashState } from "./hash.ts";
import { type Base, type Ending, FORMAT, GENERATOR } from "./lines.ts";

/** A line of a record, with what a writer must know to cut the record short or go on from it. */
export type EncodedLine =
  { readonly text: string; readonly step: number } | { readonly text: string; readonly base: Omit<Base, "state"> };

/** A match as the text of a whole record. By default it closes as `finished` or `stopped`, whichever is true. */
export function formatRecord(match: Match, ending?: Ending): string {
  return Array.from(encodeHistory(match), ({ text }) => text).join("") + encodeClosing(match, ending);
}

/** The lines of a match so far, without a closing line. */
export function* encodeHistory({ game, history }: Match): Generator<EncodedLine> {
  const { rulesVersion } = game;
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
    yield { text: index === 0 ? line(header) : encodeRebase(base), base };
    const folded = copy(state);
    let drawsBefore = draws;
    for (const step of steps) {
      foldInPlace(game, folded, step.events);
      yield { text: encodeStep(step, drawsBefore, () => folded), step: step.step };
      drawsBefore = step.draws;
      count = step.step;
    }
  }
}

/** `stateAfter` is asked only for a step that carries a hash. */
export function encodeStep(played: Step, drawsBefore: number, stateAfter: () => object): string {
  const { step, player, command, input, events, draws } = played;
  const hash = step % HASH_INTERVAL === 0 ? hashState(stateAfter()) : undefined;
  return line({ step, player, command, input, events, draws: draws === drawsBefore ? undefined : draws, hash });
}

export function encodeRebase({ step, rulesVersion, seed, draws, state }: Base): string {
  return line({ rebase: step, rulesVersion, seed, draws, state });
}

export function encodeClosing(match: Match, ending?: Ending): string {
  const { end, reason, player, command } = ending ?? { end: match.outcome ? "finished" : "stopped" };
  const outcome = ending?.outcome ?? match.outcome;
  return line({
    end: end === "stopped" && outcome ? "finished" : end,
    steps: match.stepCount,
    outcome: outcome && { winners: outcome.winners, scores: outcome.scores },
    reason,
    player,
    // What a faulty bot sent may be anything, and must not spoil the record.
    command: isPlain(command) ? command : undefined,
    hash: end === "error" ? hashIfReadable(match) : hashState(match.state),
  });
}

// The error may be that the state is no longer plain JSON, and the record must still be closed.
function hashIfReadable(match: Match): string | undefined {
  try {
    return hashState(match.state);
  } catch {
    return undefined;
  }
}

function line(fields: object): string {
  return `${JSON.stringify(fields)}\n`;
}
