import { copy, yieldToEventLoop } from "@turnlog/base";
import type { BotTurn, Simulation, Tagged } from "@turnlog/engine";
import { commandsFor, nextToAct, parseCommand } from "@turnlog/engine/internal";
import { Climb, type Trials } from "./climb.ts";
import { hashJson } from "./hash.ts";
import type { Plan, PlannedStep } from "./planning-player.ts";
import type { SearchClock } from "./search-clock.ts";
import { mean } from "./statistics.ts";

/** How many turns are climbed, and how many of the best are judged by what follows them. */
const PLANS = { climbed: 16, kept: 6 };
const EFFORT = {
  own: { tries: 16, followUps: 4, exploration: 0 },
  reply: { tries: 6, followUps: 3, exploration: 0 },
};
/** In how many imagined worlds a turn is judged, unless the first two agree. */
const WORLDS = 4;
/** What follows a turn is searched for about so many positions, through the best few commands at each step. */
const AHEAD = { positions: 600, width: 3, depth: 6 };
/** How much of a turn's worth is that of the position that it leads to later. A climbed reply is only a rough guess. */
const FORESIGHT = { searched: 0.999, climbed: 0.7 };
/** Only a match that has been lost is worth less. */
const WORST_HOPE = -1;

/** Chooses a whole turn by a value: it lists or climbs some turns, and judges the best by the turns that follow them. */
export class TurnSearch {
  constructor(
    private readonly trials: Trials,
    private readonly seat: number,
    private readonly turn: BotTurn,
    private readonly time: SearchClock,
  ) {}

  /** The best first. */
  async ranking(): Promise<Plan[]> {
    const { trials, seat } = this;
    const foresight = trials.isOneChoice(this.turn.legal) ? FORESIGHT.searched : FORESIGHT.climbed;
    // In an imagined world the seats know its secrets, so a long line there is not one that they would play.
    const depth = trials.game.view ? 1 : AHEAD.depth;
    const hasty = await this.#ranked(await this.#candidates(), (end) => trials.valueOf(end, seat));
    const worthOf = (end: Simulation): number => {
      const now = trials.valueOf(end, seat);
      return now + foresight * (trials.valueOf(this.#playOn(end, AHEAD.positions, depth), seat) - now);
    };
    const best = await this.#ranked(hasty.splice(0, PLANS.kept), worthOf);
    while (best[0].value < WORST_HOPE && hasty.length > 0 && !this.time.isUp) {
      best.push(...(await this.#ranked(hasty.splice(0, PLANS.kept), worthOf)));
      best.sort((a, b) => b.value - a.value);
    }
    return best;
  }

  /** A plan's steps in one imagined world. */
  stepsOf({ commands }: Plan): PlannedStep[] {
    const steps: PlannedStep[] = [];
    if (commands.length === 1) return steps;
    const position = this.turn.simulate();
    this.#follow(commands, position, (command) => steps.push({ command, view: copy(position.view(this.seat)) }));
    return steps;
  }

  async #candidates(): Promise<Plan[]> {
    const { trials, seat, turn, time } = this;
    if (trials.isOneChoice(turn.legal))
      return trials.sample(turn.legal, 4 * EFFORT.own.tries).map((command) => ({ commands: [command], value: 0 }));
    const plans = new Map<number, Plan>();
    for (let count = 0; count === 0 || (count < PLANS.climbed && !time.isUp); count++) {
      if (time.shouldYield) await yieldToEventLoop();
      const commands = copy<Tagged[]>(new Climb(trials, seat, EFFORT.own).playOut(turn.simulate(), turn.legal));
      plans.set(hashJson(commands), { commands, value: 0 });
    }
    return [...plans.values()];
  }

  /** By their mean worth in fresh worlds. If there is no time for one, they stay as they are. */
  async #ranked(plans: readonly Plan[], worthOf: (end: Simulation) => number): Promise<Plan[]> {
    const { trials, turn, time } = this;
    const worths = plans.map((): number[] => []);
    for (let count = 0; count < WORLDS; count++) {
      if (count === 2 && !trials.game.view && worths.every(([first, second]) => first === second)) break;
      const [world, luck] = [turn.simulate(), trials.dice.below(2 ** 31)];
      const found: number[] = [];
      for (const { commands } of plans) {
        if (time.isUp) break;
        if (time.shouldYield) await yieldToEventLoop();
        trials.dice.reseed(luck, 0);
        trials.reroll();
        found.push(worthOf(this.#follow(commands, trials.copyOf(world))));
      }
      if (found.length < plans.length) break;
      for (const [index, worth] of found.entries()) worths[index].push(worth);
    }
    if (worths[0].length === 0) return [...plans];
    return plans
      .map(({ commands }, index) => ({ commands, value: mean(worths[index]) }))
      .sort((a, b) => b.value - a.value);
  }

  /** Plays those of the commands that the rules accept in this world, and ends the turn. */
  #follow(commands: readonly Tagged[], position: Simulation, before?: (command: Tagged) => void): Simulation {
    const { trials, seat } = this;
    const { game } = trials;
    for (const command of commands) {
      if (!position.active.includes(seat)) break;
      if (game.refuse(position.state, parseCommand(game, command), seat)) continue;
      before?.(command);
      position.apply(seat, command);
      if (trials.isCloser(command)) return position;
    }
    return trials.close(position, seat, commandsFor(game, position, seat));
  }

  /** Where play leads if each seat does what is best for its side: over one turn of many commands, or several of one. */
  #playOn(position: Simulation, positions: number, depth: number): Simulation {
    const { trials } = this;
    const next = nextToAct(trials.game, position, this.seat);
    if (!next) return position;
    const { player, legal } = next;
    if (!trials.isOneChoice(legal)) {
      const end = trials.copyOf(position);
      new Climb(trials, player, EFFORT.reply).playOut(end, legal);
      return end;
    }
    const valued = (end: Simulation): { end: Simulation; worth: number } => ({
      end,
      worth: trials.valueOf(end, player),
    });
    trials.reroll();
    const options = trials.sample(legal, EFFORT.reply.tries).map((command) => {
      const end = trials.copyOf(position);
      end.apply(player, command);
      return valued(end);
    });
    const [first, ...others] = options.sort((a, b) => b.worth - a.worth).map(({ end }) => end);
    const share = (positions - options.length) / Math.min(AHEAD.width, options.length);
    if (depth === 1 || share < options.length || first.outcome) return first;
    let best = valued(this.#playOn(first, share, depth - 1));
    for (const [index, end] of others.entries()) {
      // The value may have overlooked the one command that saves the match.
      if (index + 1 >= AHEAD.width && best.worth >= WORST_HOPE) break;
      const line = valued(this.#playOn(end, share, depth - 1));
      if (line.worth > best.worth) best = line;
    }
    return best.end;
  }
}
