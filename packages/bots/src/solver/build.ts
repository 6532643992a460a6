import { counted, shouldYield, yieldToEventLoop } from "@turnlog/base";
import { type Game, type Metric, startMatch, type Tagged } from "@turnlog/engine";
import { lensOf } from "@turnlog/engine/internal";
import { InformationState } from "../information-state.ts";
import type { RemoteTurn } from "../play/player.ts";
import { type DecisionNode, GameTree, type TreeNode } from "./game-tree.ts";
import { cannotSolve, Payoffs } from "./payoffs.ts";
import type { ChoicePoint, SeatForm, SequenceForm } from "./sequence-form.ts";

const DEFAULT_MAX_NODES = 1_000_000;
/** How much JSON the turns of all information states may come to. */
const MAX_CHARACTERS = 250_000_000;

/** Which game to solve, and how large it may be. */
export interface TreeOptions {
  /** By default `{}`, so that the schema's defaults apply. */
  readonly setup?: unknown;
  /** What the seats play for. By default, the game's `metric`. */
  readonly metric?: Metric;
  /** A game whose tree has more nodes is refused. By default 1,000,000. */
  readonly maxNodes?: number;
  /** Ends the work early, with the result so far. If there is none yet, the promise is rejected. */
  readonly signal?: AbortSignal;
  /** Called now and then with the part of a stage that is done, from 0 to 1, and a few words on that stage. */
  onProgress?(share: number, stage: string): void;
}

/** A game that is ready for the solver. */
export interface BuiltGame {
  readonly form: SequenceForm;
  readonly payoffs: Payoffs;
  /** As the rules got it. */
  readonly setup: unknown;
  readonly informationStates: number;
  readonly warnings: readonly string[];
}

/** What a seat carries from one node to the next. */
interface Memory {
  readonly known: InformationState;
  /** The events that it has seen since its last turn. */
  readonly events: readonly Tagged[];
  readonly point: ChoicePoint | undefined;
  readonly sequence: number;
}

interface QueuedNode {
  readonly node: TreeNode;
  /** The probability of all the dice on the way. */
  readonly reach: number;
  readonly memories: readonly Memory[];
}

/** Walks every match of a game, or says why the solver cannot take it. */
export async function buildGame(game: Game, options: TreeOptions): Promise<BuiltGame> {
  const { maxNodes = DEFAULT_MAX_NODES, signal, onProgress } = options;
  const { players, teams, setup } = startMatch(game, { seed: "", setup: options.setup });
  if (players !== 2) throw cannotSolve(game, `it has ${counted(players, "seat")}, and the solver needs two.`);
  if (teams.length === 1) throw cannotSolve(game, "it is cooperative, and the solver needs two sides.");
  if (game.unlisted?.length) {
    throw cannotSolve(
      game,
      `it lists only examples of ${game.unlisted.join(", ")}, and the solver needs every command.`,
    );
  }
  const tree = new GameTree(game, options.setup, new Payoffs(game, options.metric));
  const tooLarge = (has: string): Error => {
    const ways = "Try a smaller --setup, or a higher --max-nodes.";
    return cannotSolve(game, `it is too large, as its tree ${has} more than ${counted(maxNodes, "node")}. ${ways}`);
  };
  if (tree.seemsLargerThan(maxNodes)) throw tooLarge("seems to have");

  const builder = new Builder(tree);
  for (let nodes = 1; builder.visitNext(); nodes++) {
    if (nodes > maxNodes) throw tooLarge("has");
    if (!shouldYield()) continue;
    onProgress?.(nodes / maxNodes, `of the cap: ${counted(nodes, "node")}`);
    await yieldToEventLoop();
    signal?.throwIfAborted();
  }
  const { form } = builder;
  const leftOut = game.anytime?.length ? [`The anytime commands (${game.anytime.join(", ")}) are left out.`] : [];
  return {
    form,
    payoffs: tree.payoffs,
    setup,
    informationStates: form.seats[0].points.length + form.seats[1].points.length,
    warnings: [...leftOut, ...tree.payoffs.warnings],
  };
}

class Builder {
  readonly form: SequenceForm = { seats: [emptySeat(), emptySeat()], payoffs: [] };
  readonly #tree: GameTree;
  readonly #points = new Map<string, ChoicePoint>();
  readonly #stack: QueuedNode[];
  #characters = 0;

  constructor(tree: GameTree) {
    const memories = [0, 1].map((seat): Memory => {
      return { known: InformationState.start(seat), events: [], point: undefined, sequence: 0 };
    });
    this.#tree = tree;
    this.#stack = tree.roots.map((node) => ({ node, reach: node.probability, memories })).reverse();
  }

  /** Visits one more node, if there is one. */
  visitNext(): boolean {
    const queued = this.#stack.pop();
    if (!queued) return false;
    const opened = this.#tree.open(queued.node);
    if (typeof opened === "number") this.#addEnding(queued, opened);
    else this.#tree.underRules(queued.node, () => this.#addDecision(queued, opened));
    return true;
  }

  #addEnding({ reach, memories }: QueuedNode, payoff: number): void {
    this.form.payoffs.push(reach * payoff);
    for (const [seat, { sequence }] of memories.entries()) this.form.seats[seat].endings.push(sequence);
  }

  #addDecision({ node, reach, memories }: QueuedNode, { player, legal, position }: DecisionNode): void {
    const memory = memories[player];
    const turn = { id: node.step + 1, view: position.view(player), events: memory.events, legal };
    const known = memory.known.afterSeeing(turn);
    const point = this.#points.get(known.key) ?? this.#addPoint(player, known.key, turn, memory);
    for (const [index, command] of [...legal.entries()].reverse()) {
      const chosen = { known: known.afterPlaying(command), events: [], point, sequence: point.first + index };
      for (const child of this.#tree.childrenOf(node, player, command)) {
        const later = memories.with(player, chosen).map((earlier, seat) => {
          return { ...earlier, events: [...earlier.events, ...lensOf(this.#tree.game, seat).events(child.events)] };
        });
        this.#stack.push({ node: child, reach: reach * child.probability, memories: later });
      }
    }
  }

  #addPoint(player: number, key: string, turn: RemoteTurn, { point: previous, sequence: parent }: Memory): ChoicePoint {
    const seat = this.form.seats[player];
    const point = {
      key,
      turn: JSON.stringify(turn),
      previous,
      parent,
      first: seat.sequences,
      commands: turn.legal.length,
    };
    seat.points.push(point);
    seat.sequences += point.commands;
    this.#points.set(key, point);
    this.#characters += point.turn.length;
    if (this.#characters <= MAX_CHARACTERS) return point;
    const size = counted(MAX_CHARACTERS, "character");
    throw cannotSolve(this.#tree.game, `it is too large, as what the seats see comes to more than ${size} of JSON.`);
  }
}

function emptySeat(): SeatForm {
  return { points: [], sequences: 1, endings: [] };
}
