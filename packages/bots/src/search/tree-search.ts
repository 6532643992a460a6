import { type BotStart, type BotTurn, type Game, hasSecrets, type Simulation, type Tagged } from "@turnlog/engine";
import { canAct, commandsFor, lazyLegal, lensOf, Stream } from "@turnlog/engine/internal";
import { Branch, byMerit, ChoiceNode, type Edge } from "./choice.ts";
import { Dice } from "./dice.ts";
import { Evaluator } from "./evaluator.ts";
import { hashJson } from "./hash.ts";
import { rollOut, stuck } from "./playout.ts";
import { offer, select } from "./select.ts";
import { type Situation, Situations, type Visits } from "./situation.ts";

/** Past this many edges and tallies the tree stops growing, so that a long search does not run out of memory. */
const MAX_SIZE = 2_000_000;

export interface SearchSettings {
  /** How many random steps follow the tree before a position is judged. */
  readonly depth: number;
  readonly exploration: number;
}

/**
 * UCT for one turn. Every iteration starts from a newly imagined position and rolls its own dice, so chance and
 * secrets are averaged over, and each seat chooses by what it has seen of them. Each maximises its own value, and
 * simultaneous seats choose without seeing each other. Where nothing is left to chance, results are proven.
 */
export class TreeSearch {
  /** The best command is known for certain. */
  isSolved = false;
  readonly #game: Game;
  readonly #turn: BotTurn;
  readonly #dice: Dice;
  /** The dice that the imagined games roll, if their draws can be counted. */
  readonly #stream: Stream | undefined;
  readonly #settings: SearchSettings;
  readonly #evaluator: Evaluator;
  readonly #root = new Branch();
  readonly #own: ChoiceNode;
  /** The turn's commands that are not proven. */
  #open: readonly Edge[];
  #size = 0;

  // What follows is of the iteration in hand.
  #path: Edge[] = [];
  #tallies: { readonly player: number; readonly tally: Visits }[] = [];
  /** Kept only if the game has secrets. Without any, the state says all that a seat can use. */
  #events: Tagged[] | undefined;
  #hasRolled = false;
  /** No die has been rolled and no seats have moved at once, so all is as it was on the last visit. */
  #isCertain = true;

  constructor(start: BotStart, turn: BotTurn, settings: SearchSettings) {
    this.#game = start.game;
    this.#turn = turn;
    this.#dice = Dice.from(turn.random);
    this.#stream = turn.random instanceof Stream ? turn.random : undefined;
    this.#settings = settings;
    this.#evaluator = new Evaluator(start);
    this.#own = new ChoiceNode(start.player, turn.legal);
    this.#open = this.#own.edges;
    this.#root.choices = [];
  }

  iterate(): void {
    const draws = this.#draws();
    const position = this.#turn.simulate();
    this.#hasRolled = this.#draws() !== draws;
    this.#isCertain = !this.#hasRolled;
    this.#path = [];
    if (this.#tallies.length > 0) this.#tallies = [];
    if (hasSecrets(this.#game)) this.#events = [];
    let branch: Branch | undefined = this.#root;
    while (branch && position.active.length > 0) branch = this.#descend(branch, position);

    const values = this.#path.at(-1)?.proof?.values ?? this.#judge(position);
    for (const edge of this.#path) {
      edge.visits++;
      edge.total += values[edge.choice.player];
    }
    for (const { player, tally } of this.#tallies) {
      tally.visits++;
      tally.total += values[player];
    }
  }

  /** The commands that were tried, the best first. An unproven one is the better for having been tried more. */
  ranking(): Edge[] {
    const tried = this.#dice.shuffle(this.#own.edges.filter(({ visits }) => visits > 0));
    const open = tried.filter(({ proof }) => !proof).sort((a, b) => b.visits - a.visits || b.total - a.total);
    const proven = tried.filter(({ proof }) => proof).sort(byMerit);
    const better = proven.filter((edge) => open.length === 0 || byMerit(edge, open[0]) < 0);
    return [...better, ...open, ...proven.slice(better.length)];
  }

  #judge(position: Simulation): readonly number[] {
    const { outcome } = position;
    rollOut(this.#game, position, this.#settings.depth, this.#dice);
    this.#evaluator.evaluate(position);
    if (outcome && this.#isCertain) {
      let proof: Edge["proof"] = this.#evaluator.proof(outcome);
      for (let index = this.#path.length - 1; proof && index >= 0; index--) {
        this.#path[index].proof = proof;
        proof = this.#path[index].choice.provenBest()?.proof;
      }
      this.isSolved = proof !== undefined;
      if (this.#path[0]?.proof) this.#open = this.#open.filter((edge) => !edge.proof);
    }
    return this.#evaluator.values;
  }

  /** Plays one command for each active seat. Gives `undefined` on leaving the tree. */
  #descend(branch: Branch, position: Simulation): Branch | undefined {
    const active = position.active.length === 1 ? position.active : this.#ableSeats(position);
    if (active.length === 0) stuck(position);
    const first = branch === this.#root ? this.#own.player : active[0];
    if (!branch.choices && this.#size >= MAX_SIZE) return undefined;
    if (active.length === 1) {
      const edge = this.#play(branch, position, first, undefined);
      return edge.visits > 0 && !edge.proof ? edge : undefined;
    }
    // Each seat's sight is taken before any has moved.
    const sights = new Map(this.#hasRolled ? active.map((player) => [player, this.#sightOf(position, player)]) : []);
    let next: Branch = this.#play(branch, position, first, sights.get(first) ?? 0);
    this.#isCertain = false;
    for (const player of active) {
      if (player === first || !canAct(this.#game, position, player)) continue;
      next = next.together(this.#play(branch, position, player, sights.get(player) ?? 0));
    }
    if (next.choices) return next;
    next.choices = [];
    return undefined;
  }

  /** An active seat with nothing to send waits for the others. */
  #ableSeats(position: Simulation): number[] {
    return position.active.filter((player) => canAct(this.#game, position, player));
  }

  #play(branch: Branch, position: Simulation, player: number, sight: number | undefined): Edge {
    const edge = this.#drawUntried(branch, position, player) ?? this.#choose(branch, position, player, sight);
    this.#path.push(edge);
    if (edge.proof) return edge;
    const draws = this.#draws();
    // Events cost time, and are of no use where the tree ends.
    const events = edge.choices || sight !== undefined ? this.#events : undefined;
    if (events) for (const event of position.play(player, edge.command)) events.push(event);
    else position.apply(player, edge.command);
    this.#hasRolled ||= this.#draws() !== draws;
    this.#isCertain &&= !this.#hasRolled;
    return edge;
  }

  /** Where the commands differ from deal to deal, any of them is likely to be untried, and the rest need not be made. */
  #drawUntried(branch: Branch, { state }: Simulation, player: number): Edge | undefined {
    const choice = branch.choices?.[player];
    if (this.#isCertain || !choice?.isFresh) return undefined;
    const legal = lazyLegal(this.#game, state, player);
    const index = this.#dice.below(legal.length);
    const command = legal.length > 0 && legal.at(index);
    const edge = command && choice.edgeAt(command, index);
    if (!edge || edge.visits > 0) return undefined;
    edge.offers++;
    return edge;
  }

  #choose(branch: Branch, position: Simulation, player: number, sight: number | undefined): Edge {
    const edges = this.#edgesAt(branch, position, player);
    const untried = offer(edges, this.#dice);
    if (untried) return untried;
    const situation =
      this.#hasRolled && edges.length > 1 ? this.#situationAt(edges[0].choice, position, sight) : undefined;
    const edge = select(edges, situation, this.#settings.exploration * this.#evaluator.spread(player), this.#dice);
    if (situation) this.#tally(player, situation.visit(edge));
    return edge;
  }

  #edgesAt(branch: Branch, position: Simulation, player: number): readonly Edge[] {
    if (branch === this.#root && player === this.#own.player) return this.#open;
    branch.choices ??= [];
    const known = branch.choices[player];
    if (known && this.#isCertain) return known.edges;
    const legal = commandsFor(this.#game, position, player);
    if (legal.length === 0) stuck(position);
    if (known) return known.among(legal);
    const choice = new ChoiceNode(player, legal);
    branch.choices[player] = choice;
    this.#size += choice.edges.length;
    return choice.edges;
  }

  #situationAt(choice: ChoiceNode, position: Simulation, sight: number | undefined): Situation | undefined {
    if (choice === this.#own || this.#size >= MAX_SIZE) return undefined;
    choice.situations ??= new Situations();
    return choice.situations.areUseful
      ? choice.situations.of(sight ?? this.#sightOf(position, choice.player))
      : undefined;
  }

  #tally(player: number, tally: Visits): void {
    if (tally.visits === 0) this.#size++;
    this.#tallies.push({ player, tally });
  }

  /** A hash of a seat's view, and of the events that it has seen since the search's start. */
  #sightOf(position: Simulation, player: number): number {
    const view = hashJson(position.view(player));
    return this.#events ? hashJson(lensOf(this.#game, player).events(this.#events), view) : view;
  }

  // NaN differs from itself, so dice that cannot be counted always seem to have been rolled.
  #draws(): number {
    return this.#stream ? this.#stream.draws : Number.NaN;
  }
}
