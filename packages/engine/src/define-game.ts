import { closest, isContainer, quote, sameJson } from "@turnlog/base";
import { DefinitionError } from "./errors.ts";
import type { Game } from "./game.ts";
import { isTagged, type Refusal, type Tagged } from "./rules.ts";
import { parseCommand } from "./simulation.ts";
import { METRICS } from "./worth.ts";

/** As `NoInfer`, with which TypeScript before 5.9 would settle on a game's state before it had read `start`. */
export type Uninferred<T> = [T][T extends unknown ? 0 : never];

/** The members of a game that its types are not inferred from. */
export type OtherMembers<G extends { refuse: unknown }> = Omit<G, "schemas" | "start" | "view" | "refuse"> &
  Partial<Pick<G, "refuse">>;

/**
 * Defines a game, and checks that every member is there and of the right kind.
 * Its types are inferred from `schemas`, `start` and `view`, so write each before the members that use it.
 * Without `refuse`, whatever `legal` does not list is refused as `not-legal`.
 */
export function defineGame<
  State extends object,
  // As `Tagged`, but the literal keeps `legal: () => [{ type: "pass" }]` from being widened to `string`.
  const Command extends { readonly type: "" | (string & {}) },
  const Event extends Tagged,
  Setup,
  SetupInput,
  View extends object = State,
>(
  game: Pick<Game<State, Command, Event, View, Setup, SetupInput>, "schemas" | "start" | "view"> &
    OtherMembers<
      Game<
        Uninferred<State>,
        Uninferred<Command>,
        Uninferred<Event>,
        Uninferred<View>,
        Uninferred<Setup>,
        Uninferred<SetupInput>
      >
    >,
): Game<State, Command, Event, View, Setup, SetupInput>;
export function defineGame(game: unknown): Game {
  assertGame(game, "refuse");
  if (game.refuse !== undefined && game.refuse !== refuseUnlisted) return game;
  const [exempt] = [...(game.anytime ?? []), ...(game.unlisted ?? []), ...(game.hinted ?? [])];
  if (exempt === undefined) return { ...game, refuse: refuseUnlisted };
  throw new DefinitionError(`The game "${game.name}" needs "refuse", since legal does not list every "${exempt}".`);
}

/** The default `refuse`. It asks the game that it is called on, so a variant made by `{ ...game, legal }` is right too. */
function refuseUnlisted(this: Game, state: object, command: Tagged, player: number): Refusal | undefined {
  // `legal` lists commands as they are sent, and `refuse` gets them parsed.
  const isListed = this.legal(state, player).some((listed) => sameJson(parseCommand(this, listed), command));
  return isListed ? undefined : { code: "not-legal", message: `${quote(command)} is not allowed now.` };
}

type Kind = readonly [description: string, test: (member: unknown) => boolean];

const isFunction = (member: unknown): boolean => typeof member === "function";
const isAsync = (member: unknown): boolean => Object.prototype.toString.call(member) === "[object AsyncFunction]";
const isSchema = (member: unknown): boolean => isContainer(member) && isFunction(member.safeParse);
const isZod3Schema = (member: unknown): boolean =>
  isContainer(member) && isSchema(member) && "_def" in member && !("_zod" in member);
const aFunction = (signature: string): Kind => [`a function, ${signature}`, isFunction];
const aList = (items: string): Kind => [`a list of ${items}`, Array.isArray];
const namedFunctions: Kind = [
  "an object of named functions",
  (member) => isContainer(member) && !Array.isArray(member) && Object.values(member).every(isFunction),
];

const REQUIRED = {
  name: [
    'a name of letters, digits, "-" and "_"',
    (member) => typeof member === "string" && /^[\p{L}\p{N}][\p{L}\p{N}_-]*$/u.test(member),
  ],
  rulesVersion: ["a whole number from 1", (member) => Number.isInteger(member) && Number(member) >= 1],
  schemas: [
    "three zod schemas, { setup, command, event }",
    (member) => isContainer(member) && [member.setup, member.command, member.event].every(isSchema),
  ],
  players: aFunction("(setup) => number of seats"),
  start: aFunction("(setup, random) => state"),
  active: aFunction("(state) => seats that may act"),
  legal: aFunction("(state, player) => commands"),
  refuse: aFunction("(state, command, player) => refusal or undefined"),
  resolve: aFunction("({ state, player, random, emit }, command) => void"),
  reduce: aFunction("(state, event) => void"),
  outcome: aFunction("(state) => outcome or undefined"),
} satisfies Partial<Record<keyof Game, Kind>>;

const OPTIONAL: Record<Exclude<keyof Game, keyof typeof REQUIRED>, Kind> = {
  summary: ["a line of text", (member) => typeof member === "string"],
  invariants: namedFunctions,
  stepInvariants: namedFunctions,
  setups: ["a list of setups, or (fc) => arbitrary", (member) => Array.isArray(member) || isFunction(member)],
  anytime: aList("command types"),
  resign: ['a command, such as { type: "resign" }', isTagged],
  teams: aFunction("(setup) => lists of seats"),
  metric: ['"wins" or "score"', (member) => METRICS.some((metric) => metric === member)],
  unlisted: aList("command types"),
  hinted: aList("command types"),
  view: aFunction("(state, viewer) => view"),
  viewEvent: aFunction("(event, viewer) => event or undefined"),
  imagine: aFunction("(view, player, random) => state"),
  evaluate: aFunction("(state, player) => 0…1"),
  bots: namedFunctions,
  seats: aList("{ name, color }"),
  describe: aFunction("(event, view) => sentence"),
  describeCommand: aFunction("(command, view) => words"),
  describeScore: aFunction("(score) => text"),
  scene: aFunction("(view, viewer, events) => scene"),
  endsTurn: aFunction("(event) => boolean"),
  controls: ["an object with a prompt function", (member) => isContainer(member) && isFunction(member.prompt)],
  upgrade: namedFunctions,
  reveals: aList("event types"),
  conceals: aFunction("(event) => boolean"),
  howToPlay: aList("paragraphs"),
  offers: aFunction("(view, player) => offers"),
  actionSpace: aFunction("(setup) => every command"),
  observe: aFunction("(view, player) => numbers"),
  reward: aFunction("({ before, after, events }, player) => number"),
};

/** Throws a `DefinitionError` that names the member at fault, unless the value is a whole game. */
export function assertGame(game: unknown, mayLack?: "refuse"): asserts game is Game {
  if (!isContainer(game)) throw new DefinitionError("A game is an object made by defineGame({ … }).");
  const subject = typeof game.name === "string" ? `The game "${game.name}"` : "The game";
  if (isContainer(game.schemas) && Object.values(game.schemas).some(isZod3Schema)) {
    throw new DefinitionError(
      `${subject} has a schema of zod 3, and needs zod 4. Import z from "turnlog" or "zod/v4".`,
    );
  }
  const members: Record<string, Kind> = { ...REQUIRED, ...OPTIONAL };
  // A misspelt `view` would quietly show every secret, so a near miss is an error. Other extras are the author's.
  const absent = Object.keys(members).filter((name) => game[name] === undefined);
  for (const name of Object.keys(game)) {
    const meant = Object.hasOwn(members, name) ? undefined : closest(name, absent);
    if (meant) throw new DefinitionError(`${subject} has an unknown member "${name}". Did you mean "${meant}"?`);
  }
  for (const [name, [description, test]] of Object.entries(members)) {
    if (game[name] === undefined) {
      if (name in REQUIRED && name !== mayLack)
        throw new DefinitionError(`${subject} is missing "${name}": ${description}.`);
    } else if (!test(game[name])) throw new DefinitionError(`${subject} needs "${name}" to be ${description}.`);
    // Nothing would wait for it: its later events would be lost, and its throws unseen.
    if (isAsync(game[name])) throw new DefinitionError(`${subject} has an async "${name}". Rules are synchronous.`);
  }
  const { resign, anytime } = game;
  if (isTagged(resign) && !(Array.isArray(anytime) && anytime.includes(resign.type))) {
    throw new DefinitionError(`${subject} needs "${resign.type}" to be an anytime command, since it is its "resign".`);
  }
}
