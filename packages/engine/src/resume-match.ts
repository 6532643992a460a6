import { frozenCopy, InputError, messageOf } from "@turnlog/base";
import type { Game } from "./game.ts";
import type { History } from "./history.ts";
import { LiveMatch } from "./live-match.ts";
import type { Match } from "./match.ts";
import { Past } from "./past.ts";
import type { Step, Tagged } from "./rules.ts";
import { whyStoredEventDoesNotFit } from "./stored-event.ts";
import { assertStateShape, migrationFrom, versionAdvice } from "./upgrade.ts";

/**
 * Goes on from a match's `history`, with the same dice as if it had never stopped. One of an older `rulesVersion` goes
 * through the game's `upgrade`. Throws an `InputError` if it is of another game, or cannot be read by today's rules.
 */
export function resumeMatch<State extends object, Command extends Tagged, Event extends Tagged, View extends object>(
  game: Game<State, Command, Event, View>,
  history: NoInfer<History<State, Command, Event>>,
): Match<State, Command, Event, View>;
export function resumeMatch(game: Game, history: History): Match {
  const { game: name = game.name, rulesVersion = game.rulesVersion } = history;
  if (name !== game.name) throw new InputError(`This is a history of "${name}", not of "${game.name}".`);
  if (rulesVersion === game.rulesVersion) return resume(game, history);
  const advice = versionAdvice(game, rulesVersion, "history");
  if (rulesVersion > game.rulesVersion) throw new InputError(advice);
  try {
    return resume(game, upgraded(game, history, rulesVersion));
  } catch (cause) {
    throw new InputError(`The history cannot be read: ${messageOf(cause).replace(/\.$/, "")}. ${advice}`, { cause });
  }
}

function resume(game: Game, { setup, setupInput, names, departures = [], segments }: History): Match {
  const stored = { setup: frozenCopy(setup, "setup"), names: Object.freeze([...names]) };
  const settings = setupInput === undefined ? stored : { ...stored, setupInput: frozenCopy(setupInput, "setup") };
  const past = Past.of(game, segments);
  for (const departure of departures) past.addDeparture(frozenCopy(departure, "departure"));
  return new LiveMatch(game, settings, past);
}

function upgraded(game: Game, history: History, version: number): History {
  const migration = migrationFrom(game, version);
  const setup = migration.setup(history);
  const liftStep = (stored: Step): Step => {
    const step = migration.step(stored);
    for (const event of step.events) {
      const problem = whyStoredEventDoesNotFit(game, event);
      if (problem) throw new TypeError(`the event "${event.type}" of step ${step.step} does not fit: ${problem}`);
    }
    return step;
  };
  const segments = history.segments.map((segment) => {
    return { ...segment, state: migration.state(segment.state), steps: segment.steps.map(liftStep) };
  });
  if (segments.length > 0) assertStateShape(game, setup, segments[0]);
  return { ...setup, names: history.names, departures: history.departures, segments };
}
