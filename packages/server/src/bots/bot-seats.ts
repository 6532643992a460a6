import { counted, messageOf, suggest, yieldToEventLoop } from "@turnlog/base";
import {
  botNamesOf,
  botSeedOf,
  DEFAULT_MAX_STEPS,
  includedBot,
  lastPlayerOf,
  parseSpec,
  quoted,
} from "@turnlog/bots/internal";
import type { Game, Match } from "@turnlog/engine";
import { isTagged, nextToAct } from "@turnlog/engine/internal";
import type { MatchActions } from "../matches/actions.ts";
import type { OpenMatch } from "../matches/open-match.ts";
import { badParams } from "../rpc/errors.ts";
import type { BotAnswer, BotHost, BotQuestion } from "./bot-host.ts";

const RULES_FAILED = "Its move could not be played. The server's log says why.";

export interface BotSettings {
  /** Where bots think. Each match keeps to one. */
  readonly hosts: readonly BotHost[];
  /** The specs that clients may name besides bare names. */
  readonly specs: readonly string[];
  readonly deadlineMs: number;
}

/** A host, and the matches that wait for it. */
interface Queue {
  readonly host: BotHost;
  readonly waiting: Set<OpenMatch>;
  isRunning: boolean;
}

/** The bots of one match. */
interface MatchBots {
  readonly queue: Queue;
  /** For each seat, the last step whose events its bot was given, and the match's undos by then. */
  readonly told: Map<number, { readonly step: number; readonly undos: number }>;
}

/** A question that is out, and where the match stood. */
interface Asked {
  readonly question: BotQuestion;
  readonly player: number;
  readonly revision: number;
  readonly undos: number;
}

/** Plays the seats that have bots. A bot that fails forfeits, as it does anywhere else. */
export class BotSeats {
  readonly #queues: readonly Queue[];
  readonly #byMatch = new Map<OpenMatch, MatchBots>();
  #seated = 0;

  constructor(
    private readonly actions: MatchActions,
    private readonly settings: BotSettings,
    private readonly onError: (error: unknown) => void,
  ) {
    this.#queues = settings.hosts.map((host) => ({ host, waiting: new Set(), isRunning: false }));
  }

  /** What a client may name. Anything else could be a path, a command, or a search without end. */
  namesFor(game: Game): string[] {
    return [...new Set([...botNamesOf(game), ...this.settings.specs])];
  }

  assertSeatable({ game, players }: Match, bots: readonly (string | null)[]): void {
    if (bots.length !== players) {
      throw badParams(`bots: the match has ${counted(players, "seat")}. Give a bot's name or null for each.`);
    }
    const names = this.namesFor(game);
    for (const [seat, text] of bots.entries()) {
      if (text === null) continue;
      if (!names.includes(text)) throw badParams(`bots[${seat}]: no such bot here. ${suggest(text, names, "bots")}`);
      const spec = parseSpec(text);
      // It throws for a game that the bot cannot play.
      if (spec.kind === "named") includedBot(game, spec.name, spec.options, players);
    }
  }

  changed(open: OpenMatch): void {
    if (!open.settings.bots) return;
    const seated = this.#byMatch.get(open) ?? {
      queue: this.#queues[this.#seated++ % this.#queues.length],
      told: new Map(),
    };
    this.#byMatch.set(open, seated);
    seated.queue.waiting.add(open);
    if (!seated.queue.isRunning) this.#run(seated.queue).catch(this.onError);
  }

  dismiss(open: OpenMatch): void {
    const seated = this.#byMatch.get(open);
    if (!seated) return;
    this.#byMatch.delete(open);
    seated.queue.waiting.delete(open);
    for (const player of seated.told.keys()) seated.queue.host.dismiss(keyOf(open, player));
  }

  async #run(queue: Queue): Promise<void> {
    queue.isRunning = true;
    try {
      await yieldToEventLoop();
      // A match that changes meanwhile joins the end of the set, so all get their turn.
      for (const open of queue.waiting) {
        queue.waiting.delete(open);
        await this.#playOnce(open, queue.host);
        await yieldToEventLoop();
      }
    } finally {
      queue.isRunning = false;
    }
  }

  async #playOnce(open: OpenMatch, host: BotHost): Promise<void> {
    const asked = this.actions.act(`ask ${open.id}`, () => this.#question(open, host));
    if (asked === null) return;
    if (!asked) return this.#forfeit(open, undefined, RULES_FAILED);
    const { question, player, revision, undos } = asked;
    const answer = await host.ask(question).catch((error: unknown) => ({ failure: messageOf(error) }));
    if (!this.#byMatch.has(open)) return host.dismiss(question.key);
    const fault = this.actions.act(`move ${open.id} ${revision}`, () => {
      if (open.load().undos.count !== undos) return null;
      if ("failure" in answer) return answer.failure;
      const refusal = this.#play(open, player, answer);
      // After another seat's step the answer may be out of date through no fault of the bot's. It is asked again.
      return refusal === undefined || open.revision !== revision ? null : refusal;
    });
    if (fault !== null) this.#forfeit(open, player, fault ?? RULES_FAILED);
  }

  /** The people at the match would otherwise wait for ever. Without `player`, it is the first bot that has to act. */
  #forfeit(open: OpenMatch, player: number | undefined, reason: string): void {
    this.actions.act(`forfeit ${open.id}`, () => {
      const seat = player ?? open.match.active.find((active) => open.settings.bots?.[active]);
      if (seat !== undefined) this.actions.forfeit(open, seat, reason);
    });
  }

  #question(open: OpenMatch, host: BotHost): Asked | null {
    const { bots = [] } = open.settings;
    const seated = this.#byMatch.get(open);
    const { match, revision } = open;
    const { game, players, stepCount: step } = match;
    // With nobody to wait for, a game that has no end would go on for ever.
    if (open.outcome || (step >= DEFAULT_MAX_STEPS && !bots.includes(null))) {
      this.dismiss(open);
      return null;
    }
    const seats = match.active.filter((seat) => bots[seat]);
    const next = nextToAct(game, match, lastPlayerOf(match), seats);
    const spec = next && bots[next.player];
    if (!seated || !next || !spec) return null;
    const { player, legal } = next;
    const [key, undos, told] = [keyOf(open, player), open.load().undos.count, seated.told.get(player)];
    const since = told?.undos === undos && host.has(key) ? told.step : undefined;
    const start = since === undefined ? { player, players, botSeed: botSeedOf(match.seed, player) } : undefined;
    const { deadlineMs } = this.settings;
    const turn = { id: step + 1, view: match.view(player), events: match.events(player, since), legal, deadlineMs };
    seated.told.set(player, { step, undos });
    return { question: { key, game: game.name, spec, start, turn }, player, revision, undos };
  }

  /** Plays a bot's answer, or says why it cannot be played. */
  #play(open: OpenMatch, player: number, { command, note }: BotAnswer): string | undefined {
    if (!isTagged(command)) return `It sent ${quoted(command)}, which is no command.`;
    const refusal = this.actions.play(open, { player, command, note });
    return refusal && `It sent ${quoted(command)}, which was refused: ${refusal.message} (${refusal.code})`;
  }
}

function keyOf({ id }: OpenMatch, player: number): string {
  return `${id} ${player}`;
}
