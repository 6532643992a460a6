import { copy, isContainer } from "@turnlog/base";
import { createRandom, type Simulation, type Step, startSimulation, type Tagged } from "@turnlog/engine";
import { foldInPlace } from "@turnlog/engine/internal";
import { count } from "../coverage.ts";
import { StyledPlayer } from "../generate/player.ts";
import { type Law, Violation } from "../laws/laws.ts";
import { assertStanding } from "../laws/standing.ts";
import { MAX_FAST_CHECK_SEED, type Runner } from "../runner.ts";
import type { Task } from "../sandbox/sandbox.ts";
import type { RunFinding, Script, ScriptedMove } from "../script.ts";
import { scriptOf } from "./retry.ts";

/** New matches are cut at this many moves, or with half the chance at twice as many, and so on. */
const SHORTEST_CAP = 16;
const SETUP_POOL = 16;
/** For how many of the failing match's last moves a new match makes. */
const HINTED_MOVES = [0, 1, 1, 2, 4, 8];
const HINT_SHARES = [0.5, 0.9, 1];
/** About what share of new matches are tried in full, for a law that a simulation cannot show. */
const TRIED_SHARE = 0.1;
/** Effort is counted in steps. Starting a match is worth some, and so is listing many commands. */
const EFFORT = { ofStarting: 5, ofListing: 0.05 };
/** A simulation shows these by itself, when they come up in play. */
const PLAIN_LAWS: readonly Law[] = ["no-throw", "emits-event", "can-act", "valid-outcome"];

/** A match that may break the law, if one turned up, and the effort that the search took. */
export interface RestartCandidate {
  readonly script?: Script;
  readonly setupSeed?: number;
  readonly effort: number;
}

/** Plays thousands of new, short matches on a bare simulation, in search of one that fails as a longer one did. */
export class Restarts {
  readonly #runner: Runner;
  readonly #random = createRandom("restarts");
  #setups: { readonly setup: unknown; readonly setupSeed?: number }[] | undefined;
  #matches = 0;
  /** In how many of them each trait has occurred. */
  readonly #traitCounts = new Map<string, number>();
  #effort = 0;

  constructor(runner: Runner) {
    this.#runner = runner;
  }

  /** Searches until it has a candidate that is shorter than `target`, or has spent `budget`. */
  async next(target: RunFinding, budget: number): Promise<RestartCandidate> {
    this.#effort = 0;
    try {
      return { ...(await this.#runner.sandbox.run(this.#search(target, budget))), effort: this.#effort };
    } catch (error) {
      // A rule that hangs would cost a timeout each time that it was met.
      if (error instanceof Violation) return { effort: budget };
      throw error;
    }
  }

  *#search(target: RunFinding, budget: number): Task<Omit<RestartCandidate, "effort">> {
    const random = this.#random;
    this.#setups ??= Array.from({ length: SETUP_POOL }, (_, index) => {
      const setupSeed = random.int(0, MAX_FAST_CHECK_SEED);
      return { setup: this.#runner.setupOf(index, setupSeed), setupSeed };
    });
    const longest = scriptOf(target).moves.length - 1;
    while (this.#effort < budget) {
      const { setup, setupSeed } =
        random.float() < 0.5 ? { ...target, setupSeed: undefined } : random.pick(this.#setups);
      const seed = String(++this.#matches);
      let cap = SHORTEST_CAP;
      while (cap < longest && random.float() < 0.4) cap *= 2;
      const moves: ScriptedMove[] = [];
      this.#effort += EFFORT.ofStarting;
      try {
        const length = yield* this.#play(target, { setup, seed, moves }, moves, Math.min(cap, longest));
        if (length !== undefined) return { script: { setup, seed, moves: moves.slice(0, length) }, setupSeed };
      } catch (error) {
        const isThrown = error instanceof Violation && (error.law === target.law || target.law === "same-game");
        if (isThrown) return { script: { setup, seed, moves }, setupSeed };
      }
      yield;
    }
    return {};
  }

  /** Plays one match into `moves`. Returns after how many of them it breaks the law, or is worth trying for it. */
  *#play(target: RunFinding, { setup, seed }: Script, moves: ScriptedMove[], cap: number): Task<number | undefined> {
    const { game } = this.#runner.sandbox;
    const { law, stage } = target;
    const simulation = startSimulation(game, { setup, seed });
    const choose = this.#chooser(simulation, target);
    const [, invariant] = Object.entries(game.invariants ?? {}).find(([name]) => law === `invariant: ${name}`) ?? [];
    const stepTest = this.#runner.stepTestOf(law);
    const before = stepTest && copy<object>(simulation.state);
    const isPlain = !target.inspection && (invariant || stepTest || (stage !== "probe" && PLAIN_LAWS.includes(law)));
    const wanted = new Set(isPlain ? [] : traitsOf(failingStep(target)));
    const lastWith = new Map<string, number>();
    while (moves.length < cap && !simulation.outcome) {
      const move = choose();
      if (!move) break;
      const { player, command } = move;
      moves.push(move);
      if (isPlain && !stepTest) simulation.apply(player, copy<Tagged>(command));
      else {
        const events = simulation.play(player, copy<Tagged>(command));
        if (before && stepTest({ before, player, command, events, after: simulation.state }, moves.length))
          return moves.length;
        if (before) foldInPlace(game, before, events);
        else
          for (const trait of traitsOf({ command, events })) if (wanted.has(trait)) lastWith.set(trait, moves.length);
      }
      if (invariant && !invariant(simulation.state)) return moves.length;
      if (law === "valid-outcome" && simulation.outcome)
        assertStanding(simulation, game.players(game.schemas.setup.parse(setup)));
      yield;
    }
    if (law === "can-act" && !simulation.outcome && !choose()) return moves.length;
    return this.#worthTrying(lastWith, wanted.size);
  }

  /** The rarer a trait that a match shares with the failing step, the likelier it is tried, up to its last step with it. */
  #worthTrying(lastWith: ReadonlyMap<string, number>, traits: number): number | undefined {
    let length: number | undefined;
    for (const [trait, step] of lastWith) {
      count(this.#traitCounts, trait);
      const share = (this.#traitCounts.get(trait) ?? 1) / this.#matches;
      if (this.#random.float() < TRIED_SHARE / traits / share) length ??= step;
    }
    return length;
  }

  /** Picks moves in a random style, but favours those that name what the failing match's last moves named. */
  #chooser(simulation: Simulation, target: RunFinding): () => ScriptedMove | undefined {
    const random = this.#random;
    const hinted = random.pick(HINTED_MOVES);
    const lastMoves = hinted === 0 ? [] : [...target.moves, ...target.attempts].slice(-hinted);
    const hints = new Set(lastMoves.flatMap(({ command }) => wordsIn(command)));
    if (lastMoves.length > 0 && random.float() < 0.5) hints.add(failingStep(target).command.type);
    const share = random.pick(HINT_SHARES);
    const isHint = (word: string): boolean => hints.has(word);
    const isHinted = (command: Tagged): boolean => isHint(command.type) || someWord(command, isHint);
    let listings: (readonly Tagged[])[] = [];
    const match = {
      get active(): readonly number[] {
        return simulation.active;
      },
      legal: (seat: number): readonly Tagged[] => {
        listings[seat] ??= simulation.legal(seat);
        return listings[seat];
      },
    };
    const style = { seed: "", botShare: 0, unlistedShare: 0, spell: 100, byType: random.float() < 0.75, habit: 0 };
    const styled = new StyledPlayer(match, style, random);
    return () => {
      listings = [];
      const player = styled.seat();
      if (player === undefined) return undefined;
      const legal = match.legal(player);
      this.#effort += 1 + legal.length * EFFORT.ofListing;
      const favoured = hints.size > 0 && random.float() < share ? legal.filter(isHinted) : [];
      return copy<ScriptedMove>(favoured.length > 0 ? { player, command: random.pick(favoured) } : styled.pick(player));
    };
  }
}

type Happening = Pick<Step, "command" | "events">;

function failingStep({ stage, attempts, steps }: RunFinding): Happening {
  const attempt = stage === "play" ? attempts.at(0) : undefined;
  return attempt ? { command: attempt.command, events: [] } : (steps.at(-1) ?? { command: { type: "" }, events: [] });
}

function traitsOf({ command, events }: Happening): string[] {
  const words = wordsIn(command).map((word) => `${command.type} ${word}`);
  return [`command ${command.type}`, ...words, ...events.map(({ type }) => type)];
}

/** The texts in a command's fields, such as the name of a card. */
function wordsIn(value: object): string[] {
  const words: string[] = [];
  someWord(value, (word) => words.push(word) < 0);
  return words;
}

// Every listed command of every step comes here, so it builds no lists.
function someWord(value: object, test: (word: string) => boolean): boolean {
  for (const key of Object.keys(value)) {
    const field: unknown = Reflect.get(value, key);
    if (isContainer(field) ? someWord(field, test) : typeof field === "string" && key !== "type" && test(field))
      return true;
  }
  return false;
}
