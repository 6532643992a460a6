import { counted } from "@turnlog/base";
import {
  type Chance,
  chancesOfCommand,
  chancesOfStart,
  createRandom,
  type Game,
  type RuleSite,
  type Simulation,
  simulateFrom,
  type Tagged,
} from "@turnlog/engine";
import { blameRules, describeStuck, nextToAct, type SeatToAct } from "@turnlog/engine/internal";
import { cannotSolve, type Payoffs } from "./payoffs.ts";

const MAX_STEPS = 1000;
const PROBES = 100;
/** Probes only estimate a size, so they refuse a game only if it seems this many times too large. */
const PROBE_MARGIN = 2;

/** A point of a match: where chance or a command has led. */
export interface TreeNode extends Chance {
  /** How many steps have been played. */
  readonly step: number;
  /** The seat that played the last of them, or -1. */
  readonly lastPlayer: number;
}

/** A node at which a seat is to choose. */
export interface DecisionNode extends SeatToAct {
  readonly position: Simulation;
}

/** Nothing rolls these: they only stand in while a position is looked at. */
const NO_DICE = /* @__PURE__ */ createRandom("");

/** The tree of all matches of a game, in which seats act in the order that `playMatch` asks them in. */
export class GameTree {
  readonly roots: readonly TreeNode[];

  constructor(
    readonly game: Game,
    setup: unknown,
    readonly payoffs: Payoffs,
  ) {
    const starts = this.underRules({ step: 0 }, () => chancesOfStart(game, { setup }));
    this.roots = starts.map((start) => ({ ...start, step: 0, lastPlayer: -1 }));
  }

  /** Who chooses among what or, if the match is over, the payoff of seat 0. */
  open({ state, step, lastPlayer }: TreeNode): DecisionNode | number {
    const { game } = this;
    return this.underRules({ step }, () => {
      const position = simulateFrom(game, state, NO_DICE);
      if (position.outcome) return this.payoffs.of(position.outcome);
      if (step >= MAX_STEPS) throw cannotSolve(game, `a match can last more than ${counted(MAX_STEPS, "step")}.`);
      const next = nextToAct(game, position, lastPlayer);
      if (!next) throw new TypeError(describeStuck(position));
      return { ...next, position };
    });
  }

  childrenOf(node: TreeNode, player: number, command: Tagged): TreeNode[] {
    const step = node.step + 1;
    const chances = this.underRules({ step, player, command }, () =>
      chancesOfCommand(this.game, node.state, player, command),
    );
    return chances.map(({ probability, state, events }) => ({ probability, state, events, step, lastPlayer: player }));
  }

  /** Knuth's estimate: a random walk that multiplies the branches on its way finds, on average, the number of nodes. */
  seemsLargerThan(maxNodes: number): boolean {
    const random = createRandom("probes");
    let budget = PROBES * PROBE_MARGIN * maxNodes;
    for (let probe = 0; probe < PROBES; probe++) {
      let [siblings, width] = [this.roots, 1];
      for (;;) {
        width *= siblings.length;
        budget -= width;
        if (budget < 0) return true;
        const node = random.pick(siblings);
        const decision = this.open(node);
        if (typeof decision === "number") break;
        width *= decision.legal.length;
        siblings = this.childrenOf(node, decision.player, random.pick(decision.legal));
      }
    }
    return false;
  }

  /** Runs the game's code, and says where it was if it throws. */
  underRules<T>(site: RuleSite, job: () => T): T {
    try {
      return job();
    } catch (error) {
      throw blameRules(this.game.name, site, error);
    }
  }
}
