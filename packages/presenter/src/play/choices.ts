import { describeCommand, type Match, type Tagged } from "turnlog";
import { isContainer, isTagged, messageOf, parseCommand } from "#engine";

/** A command for a seat, or why what was typed is none. */
export type Picked = { readonly player: number; readonly command: Tagged } | { readonly problem: string };

/** A command, with its words. */
export interface Choice {
  readonly label: string;
  readonly command: Tagged;
}

/** All that a seat may send now, out of turn too. */
export function choicesFor(match: Match, player: number): Choice[] {
  const view = match.view(player);
  const anytime = (match.game.anytime ?? []).map((type) => ({ type }));
  const commands = [...match.legal(player), ...anytime.filter((command) => !match.refusal(player, command))];
  return commands.map((command) => ({
    command,
    label: describeCommand(match.game, parseCommand(match.game, command), view),
  }));
}

/** Those with every word typed, the ones that have the words side by side first. */
export function matchingChoices(choices: readonly Choice[], typed: string): Choice[] {
  const phrase = typed.toLowerCase().trim();
  const words = phrase.split(/\s+/);
  const matching = choices.filter(({ label, command }) => {
    const text = `${label} ${command.type}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const rank = ({ label }: Choice): number => (label.toLowerCase().includes(phrase) ? 0 : 1);
  return matching.sort((left, right) => rank(left) - rank(right));
}

/** A command that was typed as JSON, bare or as `{ player, command }`. */
export function parseTyped(text: string, player: number): Picked {
  let typed: unknown;
  try {
    typed = JSON.parse(text);
  } catch (error) {
    return { problem: `That is not JSON: ${messageOf(error)}` };
  }
  if (isTagged(typed)) return { player, command: typed };
  if (isContainer(typed) && typeof typed.player === "number" && isTagged(typed.command)) {
    return { player: typed.player, command: typed.command };
  }
  return { problem: 'A command is an object with a "type".' };
}
