import { existsSync } from "node:fs";
import { InputError } from "@turnlog/base";
import { defaultBotOf, splitBots } from "@turnlog/bots/internal";
import { seatStyle } from "@turnlog/engine";
import { freshSeed } from "@turnlog/engine/internal";
import { HUMAN, type Players, type RecordedMatch } from "@turnlog/presenter";
import type { Timeline } from "@turnlog/record";
import { forkRecord } from "@turnlog/record/node";
import { loadPlayers } from "../play/players.ts";
import type { ViewerContext } from "../replay/context.ts";
import { ask, choose } from "../widgets/dialog.ts";

/** Asks who plays on from the present step and with what dice, and then begins a new record beside the old one. */
export function askToFork(context: ViewerContext, timeline: Timeline, play: (recorded: RecordedMatch) => void): void {
  const { viewpoint, notices, host } = context;
  const { game, record } = timeline;
  const at = viewpoint.step;
  const seats = Array.from(record.header.names.keys());
  const bot = defaultBotOf(game);

  const begin = async (specs: () => string[], seed: string | undefined): Promise<void> => {
    let players: Players | undefined;
    try {
      players = await loadPlayers(game, specs(), seats.length);
      play({ players, recorder: forkRecord(timeline, forkFileOf(record.file, at), { at, seed }) });
    } catch (error) {
      await players?.close();
      if (error instanceof InputError) notices.complain(error.message);
      else host.fail(error);
      host.redraw();
    }
  };
  const askForDice = (specs: () => string[]): void => {
    const askForSeed = ask("Seed (empty for a random one): ", (seed) => void begin(specs, seed || freshSeed()));
    notices.open(
      choose("With which dice?", [
        { label: "The same dice", act: () => void begin(specs, undefined) },
        { label: "A new seed…", act: () => notices.open(askForSeed) },
      ]),
    );
  };
  const choice = (label: string, specs: string[]): { label: string; act(): void } => ({
    label,
    act: () => askForDice(() => specs),
  });
  const against = seats.map((person) =>
    choice(
      `By hand as ${seatStyle(game, person).name}, against ${bot}`,
      seats.map((seat) => (seat === person ? HUMAN : bot)),
    ),
  );
  const askForPlayers = ask(`Players (as in ${HUMAN},mcts): `, (text) => askForDice(() => splitBots(text)));
  notices.open(
    choose(`Fork after step ${at}`, [
      choice(seats.length > 1 ? "By hand, in every seat" : "By hand", [HUMAN]),
      ...(seats.length > 1 ? against : []),
      choice(
        `With bots (${bot})`,
        seats.map(() => bot),
      ),
      { label: "With other players…", act: () => notices.open(askForPlayers) },
    ]),
  );
}

/** `match.jsonl` at step 12 gives `match-fork-12.jsonl`, and then `match-fork-12-2.jsonl`. */
function forkFileOf(original: string, step: number): string {
  const stem = `${original.replace(/(\.jsonl?)?(\.gz)?$/, "")}-fork-${step}`;
  for (let number = 1; ; number++) {
    const file = `${stem}${number === 1 ? "" : `-${number}`}.jsonl`;
    if (!existsSync(file)) return file;
  }
}
