import { InputError, messageOf, quote } from "@turnlog/base";
import type { Game, Tagged } from "@turnlog/engine";
import { EndlessStepError } from "@turnlog/engine/internal";
import { Violation } from "../laws/laws.ts";
import type { Ambient } from "./ambient.ts";

type Rule<Inputs extends unknown[], Result> = (...inputs: Inputs) => Result;

/** Beside these, `resolve`, the invariants and the controls are watched. */
const PLAIN_RULES = ["players", "start", "active", "legal", "refuse", "reduce", "outcome", "evaluate"] as const;
const SHOWING_RULES = ["view", "viewEvent", "imagine", "describe", "describeCommand", "scene", "endsTurn"] as const;

/** The same game, except that each rule says when it runs, and whatever goes wrong in one is a `Violation`. */
export function watch(game: Game, ambient: Ambient): Game {
  const watched = <Inputs extends unknown[], Result>(
    name: string,
    rule: Rule<Inputs, Result>,
  ): Rule<Inputs, Result> => {
    const mayRefuseSetup = name === "start" || name === "players";
    return (...inputs) => {
      const caller = ambient.rule;
      ambient.beginRule(name);
      try {
        return rule.apply(game, inputs);
      } catch (error) {
        if (error instanceof Violation || (mayRefuseSetup && error instanceof InputError)) throw error;
        throw new Violation("no-throw", `${name} threw: ${messageOf(error)}`, { cause: error });
      } finally {
        ambient.rule = caller;
      }
    };
  };
  const each = <Subject>(kind: string, tests: Readonly<Record<string, Rule<[Subject], boolean>>> = {}): typeof tests =>
    Object.fromEntries(
      // A kit's invariant has a member that explains it.
      Object.entries(tests).map(([name, test]) => [name, Object.assign(watched(`The ${kind} "${name}"`, test), test)]),
    );
  const { controls } = game;
  const rules = [...PLAIN_RULES, ...SHOWING_RULES].map((name) => [
    name,
    game[name] && watched<never[], unknown>(name, game[name]),
  ]);
  return {
    ...game,
    ...Object.fromEntries(rules),
    resolve: watched("resolve", resolveCounting(game)),
    invariants: each("invariant", game.invariants),
    stepInvariants: each("step invariant", game.stepInvariants),
    controls: controls && {
      clock: controls.clock,
      cursor: controls.cursor && watched("controls.cursor", controls.cursor.bind(controls)),
      prompt: watched("controls.prompt", controls.prompt.bind(controls)),
    },
  };
}

function resolveCounting(game: Game): Game["resolve"] {
  return ({ state, player, random, emit, isUnwatched }, command) => {
    let emitted = 0;
    const countingEmit = (event: Tagged): void => {
      emitted++;
      try {
        emit(event);
      } catch (error) {
        // What `reduce` throws is a violation already, so anything else is the engine turning the event down.
        if (error instanceof Violation) throw error;
        const law = error instanceof EndlessStepError ? "no-hang" : "event-schema";
        throw new Violation(law, messageOf(error), { cause: error });
      }
    };
    game.resolve({ state, player, random, emit: countingEmit, isUnwatched }, command);
    if (emitted === 0) throw new Violation("emits-event", `resolve emitted no event for ${quote(command)}.`);
  };
}
