import { type DeepReadonly, InputError } from "@turnlog/base";
import { type Game, type Match, startMatch, type Tagged } from "@turnlog/engine";
import { isTagged } from "@turnlog/engine/internal";
import fc from "fast-check";
import { seatOwnBot } from "./generate/own-bot.ts";
import { MAX_SETUP_MISSES, type PlayStyle, plans, type Setups, setupsOf, unusable } from "./generate/plans.ts";
import { StyledPlayer } from "./generate/player.ts";
import { assertCounts } from "./options.ts";
import type { Script, ScriptedMove } from "./script.ts";
import { dropPairs, dropRuns } from "./shrink/edits.ts";
import { seatsFor } from "./shrink/retry.ts";

/** Which matches an arbitrary makes. */
export interface ArbitraryOptions<SetupInput = unknown> {
  /** The one setup to use. By default, the game's `setups`. */
  readonly setup?: SetupInput;
  /** Stop a match at this many steps. By default 500. */
  readonly maxSteps?: number;
}

const DEFAULT_MAX_STEPS = 500;

/** Legal matches in varied styles, each played to its end or to `maxSteps`. They shrink to shorter legal matches. */
export function arbitraryMatch<
  State extends object,
  Command extends Tagged,
  Event extends Tagged,
  View extends object,
  SetupInput,
>(
  game: Game<State, Command, Event, View, unknown, SetupInput>,
  options?: ArbitraryOptions<NoInfer<SetupInput>>,
): fc.Arbitrary<Match<State, Command, Event, View>>;
export function arbitraryMatch(game: Game, options: ArbitraryOptions = {}): fc.Arbitrary<Match> {
  return new Scripts(game, options, "whole").map((script) => {
    const match = playScript(game, script);
    // A counterexample is printed as what it takes to play it again.
    return Object.defineProperty(match, fc.toStringMethod, { value: () => JSON.stringify(script) });
  });
}

/** States that legal play reaches, from the first to the last. They shrink to states that fewer steps reach. */
export function arbitraryState<State extends object, SetupInput>(
  game: Game<State, Tagged, Tagged, object, unknown, SetupInput>,
  options?: ArbitraryOptions<NoInfer<SetupInput>>,
): fc.Arbitrary<DeepReadonly<State>>;
export function arbitraryState(game: Game, options: ArbitraryOptions = {}): fc.Arbitrary<object> {
  return new Scripts(game, options, "any part").map((script) => playScript(game, script).state);
}

class Scripts extends fc.Arbitrary<Script> {
  readonly #game: Game;
  readonly #setups: Setups;
  readonly #maxSteps: number;

  constructor(
    game: Game,
    { setup, maxSteps = DEFAULT_MAX_STEPS }: ArbitraryOptions,
    readonly extent: "whole" | "any part",
  ) {
    super();
    assertCounts({ maxSteps: [maxSteps, 0] });
    this.#game = game;
    this.#setups = setupsOf(game, setup);
    this.#maxSteps = maxSteps;
  }

  generate(random: fc.Random, bias: number | undefined): fc.Value<Script> {
    const setups = this.#setups;
    const { seed, style } = plans.generate(random, bias).value;
    for (let misses = 1; ; misses++) {
      const place = "list" in setups ? random.nextInt(0, setups.list.length - 1) : 0;
      const setup = "list" in setups ? setups.list[place] : setups.arbitrary.generate(random, bias).value;
      try {
        const moves = playInStyle(startMatch(this.#game, { seed, setup }), style, this.#maxSteps);
        const length = this.extent === "whole" ? moves.length : random.nextInt(0, moves.length);
        return new fc.Value({ setup, seed, moves: moves.slice(0, length) }, undefined);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        if ("list" in setups || misses >= MAX_SETUP_MISSES) throw unusable(this.#game, setups, place, error);
      }
    }
  }

  canShrinkWithoutContext(_value: unknown): _value is Script {
    return false;
  }

  shrink(script: Script): fc.Stream<fc.Value<Script>> {
    const game = this.#game;
    const current = (): readonly ScriptedMove[] => script.moves;
    function* shorter(): Generator<fc.Value<Script>> {
      for (const pass of [dropRuns(current), dropPairs(current)]) {
        for (const offered of pass) {
          const moves: ScriptedMove[] = [];
          playScript(game, { ...script, moves: offered }, moves);
          yield new fc.Value({ ...script, moves }, undefined);
        }
      }
    }
    return fc.stream(shorter());
  }
}

function playInStyle(match: Match, style: PlayStyle, maxSteps: number): ScriptedMove[] {
  const player = new StyledPlayer(match, style);
  let bot = seatOwnBot(match.game, match, player.random);
  const moves: ScriptedMove[] = [];
  for (let seat = player.seat(); seat !== undefined && moves.length < maxSteps; seat = player.seat()) {
    const answer = player.random.float() < style.botShare ? bot?.ask(seat) : undefined;
    // An arbitrary cannot wait, so a bot that takes its time is not asked again.
    if (answer instanceof Promise) {
      answer.catch(() => {});
      bot = undefined;
    }
    const isUsable = isTagged(answer) && !match.refusal(seat, answer);
    const move = isUsable ? { player: seat, command: answer } : player.pick(seat);
    if (!match.play(seat, move.command).ok) break;
    moves.push(move);
  }
  return moves;
}

/** Plays the moves that are legal, and adds them to `played`. */
function playScript(game: Game, { setup, seed, moves }: Script, played: ScriptedMove[] = []): Match {
  const match = startMatch(game, { seed, setup });
  for (const move of moves) {
    const player = seatsFor(match, move).find((seat) => match.play(seat, move.command).ok);
    if (player !== undefined) played.push({ ...move, player });
  }
  return match;
}
