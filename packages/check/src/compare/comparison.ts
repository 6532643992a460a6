import { changesBetween, InputError, messageOf, quote, sameJson } from "@turnlog/base";
import { hasSecrets, type Refusal, type Step, type Tagged, type Viewer } from "@turnlog/engine";
import { lensOf } from "@turnlog/engine/internal";
import { nameOf } from "../inspect/context.ts";
import { oddCommand } from "../laws/imagine.ts";
import { Violation } from "../laws/laws.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Probe, ScriptedMove, Start } from "../script.ts";
import { Trial } from "../trial.ts";

const SHOWN_CHANGES = 5;

/** What one version made of a request: its answer, or what it threw. */
type Result<Answer> = { readonly answer: Answer } | { readonly thrown: unknown };

/** A match of one game, with another version of it played beside it. Where they part, it breaks the law `same-game`. */
export class VersionComparison extends Trial {
  readonly #other: Trial;
  readonly #stateOnly: boolean;

  constructor(sandbox: Sandbox, other: Sandbox, setup: unknown, seed: string, stateOnly: boolean) {
    super(sandbox, setup, seed, "same-game");
    this.#other = new Trial(other, setup, seed, "same-game");
    this.#stateOnly = stateOnly;
  }

  override begin(): void {
    agreed("The setup", [resultOf(() => super.begin()), resultOf(() => this.#other.begin())], () => "starts a match");
    this.#compare([["seats", this.players, this.#other.players]]);
    this.#comparePositions();
  }

  override resume(start: Start, moves: readonly ScriptedMove[], steps: readonly Step[]): void {
    super.resume(start, moves, steps);
    // The other version may have other events, but its state was the same.
    this.#other.resume({ ...start, state: this.state, draws: this.draws }, [], []);
  }

  override probe(moves: readonly ScriptedMove[]): Probe[] {
    return moves.map((move) => {
      const answers = [resultOf(() => this.refusalOf(move)), resultOf(() => this.#other.refusalOf(move))];
      return { move, refusal: agreed(quote(move.command), answers, answerOf, move) };
    });
  }

  override play(move: ScriptedMove): boolean {
    const length = this.steps.length;
    const answers = [resultOf(() => super.play(move)), resultOf(() => this.#other.play(move))];
    const say = (isPlayed: boolean): string => (isPlayed ? "is played" : "is refused");
    const isPlayed = agreed(quote(move.command), answers, say, this.steps.length === length ? move : undefined);
    if (isPlayed) this.#comparePositions();
    return isPlayed;
  }

  #comparePositions(): void {
    const other = this.#other;
    const [events, otherEvents] = [this, other].map(({ steps }) =>
      this.#stateOnly ? [] : (steps.at(-1)?.events ?? []),
    );
    this.#compare([
      ["events", events, otherEvents],
      ["state", this.state, other.state],
      ["outcome", this.outcome, other.outcome],
      ["active", this.active.toSorted(), other.active.toSorted()],
    ]);
    for (const seat of this.active) this.#compareLegal(seat);
    if (!hasSecrets(this.game) && !hasSecrets(other.game)) return;
    const viewers: Viewer[] = [...Array(this.players).keys(), "public"];
    const viewer = viewers[this.steps.length % viewers.length];
    const [here, there] = [this, other].map((trial, side) => {
      const lens = lensOf(trial.game, viewer);
      const seen = resultOf(() => ({
        view: lens.state(trial.state),
        events: lens.events(side ? otherEvents : events),
      }));
      return "answer" in seen ? seen.answer : sayThrown(seen.thrown);
    });
    this.#compare([["shown", here, there]], ` in what ${nameOf(viewer)} is shown`);
  }

  #compareLegal(seat: number): void {
    // Of an unlisted type, `legal` gives only examples, which may change freely.
    const isListed = ({ type }: Tagged): boolean => !this.game.unlisted?.includes(type);
    const lists = [this, this.#other].map((trial) => resultOf(() => trial.legal(seat).filter(isListed)));
    const here = agreed(`Asking what seat ${seat} may send`, lists, () => "is answered");
    const odd = oddCommand(here, "answer" in lists[1] ? lists[1].answer : []);
    if (!odd) return;
    const where = odd.isInFirst ? "here, but not in the other" : "in the other, but not here";
    throw new Violation("same-game", `They part: ${odd.command} is legal for seat ${seat} ${where}.`);
  }

  #compare(parts: readonly (readonly [name: string, here: unknown, there: unknown])[], where = ""): void {
    if (parts.every(([, here, there]) => sameJson(here, there))) return;
    const lines = parts
      .flatMap(([name, here, there]) => changesBetween(here, there, [name], SHOWN_CHANGES))
      .map(({ path, before, after }) => `  ${path} is ${quote(before)} here, and ${quote(after)} in the other.`);
    throw new Violation(
      "same-game",
      [`They part${where}.`, ...lines, this.sandbox.ambient.lastUse ?? []].flat().join("\n"),
    );
  }
}

/** If both versions answered alike, it returns that answer, or throws what they both threw. */
function agreed<Answer>(
  subject: string,
  results: readonly Result<Answer>[],
  say: (answer: Answer) => string,
  attempt?: ScriptedMove,
): Answer {
  const [ours, theirs] = results.map((result) => ("answer" in result ? say(result.answer) : sayThrown(result.thrown)));
  if (ours === theirs) {
    if ("answer" in results[0]) return results[0].answer;
    throw results[0].thrown;
  }
  const thrown = results.find((result) => "thrown" in result)?.thrown;
  const cause = thrown instanceof Violation ? thrown.cause : undefined;
  const message = `${subject} parts them.\n  Here it ${ours}\n  In the other it ${theirs}`;
  throw new Violation("same-game", message, { cause, attempt });
}

function resultOf<Answer>(action: () => Answer): Result<Answer> {
  try {
    return { answer: action() };
  } catch (thrown) {
    return { thrown };
  }
}

function sayThrown(thrown: unknown): string {
  return `${thrown instanceof InputError ? "is turned down" : "fails"}: ${messageOf(thrown)}`;
}

function answerOf(refusal: Refusal | undefined): string {
  if (!refusal) return "is accepted";
  // The engine's wording of this one names the game, and lists every type of command that it has.
  return `is refused (${refusal.code})${refusal.code === "invalid-command" ? "" : `: ${refusal.message}`}`;
}
