import { copy, formatPath, isContainer, isPlain, messageOf, shortened } from "@turnlog/base";
import type { Game, Random, Tagged } from "@turnlog/engine";
import { isSameLine, type Place, type ProbeListener, type Site } from "./probes.ts";
import { type Block, type Emission, isBlock, type Line, type Rule, type TraceNode } from "./tree.ts";
import { ValueWriter } from "./values.ts";

/** Once this many lines are kept, calls that emit nothing are dropped as they end. */
const ROOMY_LINES = 40_000;
/** A step that goes past either of these is taken to loop for ever. */
const MAX_KEPT_LINES = 60_000;
const MAX_LINES = 3_000_000;
/** Calls that are nested more deeply are not looked into. */
const MAX_DEPTH = 150;
const MAX_LABEL_LENGTH = 56;
const MAX_NOTES_A_LINE = 24;

/** The step was given up, because it ran on and on. */
export class TraceLimitError extends Error {}

/** A block that has not ended. */
interface Frame {
  readonly block: Block;
  /** The statement that is running. */
  line: Line;
  /** How many passes it has begun, if it is a loop. */
  passes: number;
  /** What was last said of each variable and field, so that it is not said again. */
  readonly known: Map<string, string>;
  /** The object and the key of each read that is under way. */
  readonly reads: Map<number, { object: unknown; key?: unknown }>;
  readonly keptBefore: number;
  readonly ranBefore: number;
}

/** Builds the tree of a step from what its probes report. */
export class TreeBuilder {
  readonly nodes: TraceNode[] = [];
  readonly events: Tagged[] = [];
  readonly values = new ValueWriter();
  /** How many lines ran that are not in the tree. */
  get omitted(): number {
    return this.#ran - this.#kept;
  }

  #frames: Frame[] = [];
  /** Where a block goes that no line of the author's began. */
  #outermost = this.nodes;
  #rule: Rule | undefined;
  #excessDepth = 0;
  #kept = 0;
  #ran = 0;
  #thrown: unknown;

  constructor(private readonly sites: readonly Site[]) {}

  /** The game, with its rules, dice and events reported here. */
  watch(game: Game): Game {
    const during = <Result>(rule: Rule, state: object, job: () => Result): Result => {
      const outer = this.#rule;
      this.#rule = rule;
      this.values.follow(state);
      try {
        return job();
      } finally {
        this.#rule = outer;
        this.values.follow(state);
      }
    };
    return {
      ...game,
      start: (setup, random) => during("start", {}, () => game.start(setup, this.#watchDice(random))),
      active: (state) => during("active", state, () => game.active(state)),
      outcome: (state) => during("outcome", state, () => game.outcome(state)),
      refuse: (state, command, player) => during("refuse", state, () => game.refuse(state, command, player)),
      reduce: (state, event) => during("reduce", state, () => game.reduce(state, event)),
      resolve: (context, command) => {
        const emit = (event: Tagged): void => this.#emit(event, context.emit);
        const watched = { ...context, random: this.#watchDice(context.random), emit };
        during("resolve", context.state, () => game.resolve(watched, command));
      },
    };
  }

  readonly hear: ProbeListener = (probe, id, value) => {
    if (!this.#rule) return;
    const [site, frame] = [this.sites[id], this.#frames.at(-1)];
    if (probe === "call" || probe === "pass") this.#enter(probe, site, this.#rule, value);
    else if (this.#excessDepth > 0) {
      if (probe === "leave") this.#excessDepth--;
      else if (probe === "statement") this.#ran++;
    } else if (!frame) return;
    else if (probe === "leave") this.#leave(frame);
    else if (probe === "statement") this.#begin(frame, site);
    else if (probe === "continuation") this.#lineAt(frame, site);
    else if (probe === "declare") this.#bind(frame, site, value);
    else if (probe === "assign") this.#say(frame, site, site.label, "=", value);
    else if (probe === "object") frame.reads.set(id, { object: value });
    else if (probe === "key") frame.reads.set(id, { object: frame.reads.get(id)?.object, key: value });
    else if (probe === "return") this.#return(frame, site, value);
    else if (probe === "throw") this.#throw(frame, value);
    else this.#read(frame, id, value, probe === "test");
  };

  #enter(kind: Block["kind"], site: Site, rule: Rule, variables: unknown): void {
    if (this.#ran >= MAX_LINES || this.#kept >= MAX_KEPT_LINES) {
      const lines = this.#ran.toLocaleString("en-US");
      throw new TraceLimitError(`The trace gave up after ${lines} lines. Look for a loop that never ends.`);
    }
    if (this.#frames.length === MAX_DEPTH) {
      this.#excessDepth++;
      this.#ran++;
      return;
    }
    const counts = { keptBefore: this.#kept, ranBefore: this.#ran };
    const line = this.#newLine(site);
    const block: Block = { kind, site, rule, lines: [line], numbers: [], size: 0, isEventful: false };
    const known = new Map(kind === "pass" ? this.#frames.at(-1)?.known : undefined);
    if (kind === "pass") line.notes.push(`pass ${this.#countPass()}`);
    else if (site.kitRole) line.notes.push(site.label);
    this.#siblings().push(block);
    const frame = { block, line, known, passes: 0, reads: new Map(), ...counts };
    this.#frames.push(frame);
    this.#bind(frame, site, variables);
  }

  #leave({ block, keptBefore, ranBefore }: Frame): void {
    this.#frames.pop();
    block.size = this.#ran - ranBefore;
    if (this.#kept < ROOMY_LINES || block.isEventful) return;
    this.#siblings().pop();
    this.#kept = keptBefore;
  }

  #countPass(): number {
    const frame = this.#frames.at(-1);
    return frame ? ++frame.passes : 1;
  }

  #siblings(): TraceNode[] {
    return this.#frames.at(-1)?.line.children ?? this.#outermost;
  }

  #newLine(place: Place): Line {
    this.#kept++;
    this.#ran++;
    return { kind: "line", place, notes: [], children: [] };
  }

  #begin(frame: Frame, site: Site): void {
    frame.block.entry ??= site;
    frame.passes = 0;
    if (isSameLine(frame.line.place, site)) return;
    frame.line = this.#newLine(site);
    frame.block.lines.push(frame.line);
  }

  /** The first line of the statement that is running, or a later one. */
  #lineAt({ line }: Frame, site: Site): Line {
    if (isSameLine(line.place, site)) return line;
    const known = line.children.findLast(
      (child): child is Line => child.kind === "line" && isSameLine(child.place, site),
    );
    if (known) return known;
    const later = this.#newLine(site);
    line.children.push(later);
    return later;
  }

  #bind(frame: Frame, site: Site, values: unknown): void {
    if (!Array.isArray(values)) return;
    for (const [index, name] of site.names.entries()) this.#say(frame, site, name, "=", values[index]);
  }

  #read(frame: Frame, id: number, value: unknown, isTest: boolean): void {
    const site = this.sites[id];
    const { object, key = site.names[0] } = frame.reads.get(id) ?? {};
    frame.reads.delete(id);
    if (!isTest && (isContainer(value) || typeof value === "function")) return;
    const path = this.values.pathOf(object);
    const isKey = typeof key === "string" || typeof key === "number";
    const asWritten =
      isKey && site.names.length === 0
        ? site.label.replace(/\[[^[\]]*\]$/, () => `[${JSON.stringify(key)}]`)
        : site.label;
    const label = path && isKey ? formatPath([...path, key]) : asWritten;
    if (isTest) this.#say(frame, site, label, "is", site.label === "the condition" ? Boolean(value) : value, "there");
    else if (frame.known.get(label) !== this.values.write(value) && !this.#wasJustReturned(frame, label)) {
      this.#say(frame, site, label, "is", value);
    }
  }

  /** A call of the author's own function tells its result itself, and so do the dice. */
  #wasJustReturned({ line }: Frame, label: string): boolean {
    const last = line.children.at(-1);
    return (
      /^(\w+\.)?random\./.test(label) ||
      (last !== undefined && isBlock(last) && label.startsWith(`${last.site.label}(`))
    );
  }

  #say(frame: Frame, site: Site, label: string, verb: string, value: unknown, otherwise?: string): void {
    const text = this.values.write(value) ?? otherwise;
    if (text === undefined || (verb === "=" && text === label)) return;
    frame.known.set(label, text);
    addNote(this.#lineAt(frame, site), `${shortened(label, MAX_LABEL_LENGTH)} ${verb} ${text}`);
  }

  #return(frame: Frame, site: Site, value: unknown): void {
    const { block } = this.#frames.findLast(({ block }) => block.kind === "call") ?? frame;
    block.result = this.values.write(value);
    if (block.result === undefined) return;
    block.numbers = this.values.numbersIn(value);
    block.code = isContainer(value) ? Object.getOwnPropertyDescriptor(value, "code")?.value : undefined;
    // In `return emit(…)`, the event is all there is to say.
    if (value !== undefined || !block.isEventful) addNote(this.#lineAt(frame, site), `returns ${block.result}`);
  }

  #throw(frame: Frame, error: unknown): void {
    frame.block.isEventful = true;
    if (error !== this.#thrown && !(error instanceof TraceLimitError))
      frame.line.notes.push(`throws: ${messageOf(error)}`);
    this.#thrown = error;
  }

  #emit(event: Tagged, emit: (event: Tagged) => void): void {
    // The engine is about to refuse an event that is not plain JSON, and say why.
    const kept = isPlain(event) && isContainer(event) ? copy<Tagged>(event) : { type: String(event?.type) };
    const emission: Emission = { kind: "event", index: this.events.length, event: kept, children: [] };
    const [frames, outermost, excessDepth] = [this.#frames, this.#outermost, this.#excessDepth];
    this.events.push(emission.event);
    this.#siblings().push(emission);
    for (const { block } of frames) block.isEventful = true;
    [this.#frames, this.#outermost, this.#excessDepth] = [[], emission.children, 0];
    try {
      emit(event);
    } finally {
      [this.#frames, this.#outermost, this.#excessDepth] = [frames, outermost, excessDepth];
    }
  }

  #watchDice(random: Random): Random {
    const noted = <Result>(method: string, inputs: readonly unknown[], result: Result): Result => {
      const line = this.#frames.at(-1)?.line;
      const given = inputs.map((input) => this.values.write(input) ?? "…").join(", ");
      if (line) addNote(line, `random.${method}(${given}) gives ${this.values.write(result) ?? "one of them"}`);
      for (const { block } of this.#frames) block.hasDice = true;
      return result;
    };
    return {
      float: () => noted("float", [], random.float()),
      int: (min, max) => noted("int", [min, max], random.int(min, max)),
      pick: (items) => noted("pick", [items], random.pick(items)),
      weighted: (items, weightOf) => noted("weighted", [items], random.weighted(items, weightOf)),
      shuffle: (items) => noted("shuffle", [items], random.shuffle(items)),
    };
  }
}

// The head of a loop is noted again at each pass.
function addNote({ notes }: Line, note: string): void {
  if (notes.length < MAX_NOTES_A_LINE) notes.push(note);
  else notes.splice(MAX_NOTES_A_LINE - 1, 2, "…", note);
}
