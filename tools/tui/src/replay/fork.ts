import { existsSync } from "node:fs";
import { InputError } from "@turnlog/base";
import { defaultBotOf, splitBots } from "@turnlog/bots/internal";
import { seatStyle } from "@turnlog/engine";
import { freshSeed } from "@turnlog/engine/internal";
import { HUMAN, type Players, type RecordedMatch, type ReplayController } from "@turnlog/presenter";
import type { Timeline } from "@turnlog/record";
import { forkRecord } from "@turnlog/record/node";
import { loadPlayers } from "../play/players.ts";
import type { Foreground } from "../widgets/dialog.tsx";

/** Asks who plays on from the present step and with what dice, and then begins a new record beside the old one. */
export function askToFork(
  { viewpoint, host }: ReplayController,
  notices: Foreground,
  timeline: Timeline,
  play: (recorded: RecordedMatch) => void,
): void {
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
    const askForSeed = {
      label: "Seed (empty for a random one): ",
      answer: (seed: string) => void begin(specs, seed || freshSeed()),
    };
    notices.open({
      title: "With which dice?",
      choices: [
        { label: "The same dice", act: () => void begin(specs, undefined) },
        { label: "A new seed…", act: () => notices.open(askForSeed) },
      ],
    });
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
  const askForPlayers = {
    label: `Players (as in ${HUMAN},mcts): `,
    answer: (text: string) => askForDice(() => splitBots(text)),
  };
  notices.open({
    title: `Fork after step ${at}`,
    choices: [
      choice(seats.length > 1 ? "By hand, in every seat" : "By hand", [HUMAN]),
      ...(seats.length > 1 ? against : []),
      choice(
        `With bots (${bot})`,
        seats.map(() => bot),
      ),
      { label: "With other players…", act: () => notices.open(askForPlayers) },
    ],
  });
}

/** `match.jsonl` at step 12 gives `match-fork-12.jsonl`, and then `match-fork-12-2.jsonl`. */
function forkFileOf(original: string, step: number): string {
  const stem = `${original.replace(/(\.jsonl?)?(\.gz)?$/, "")}-fork-${step}`;
  for (let number = 1; ; number++) {
    const file = `${stem}${number === 1 ? "" : `-${number}`}.jsonl`;
    if (!existsSync(file)) return file;
  }
}
