import { isContainer, messageOf, nameAsHeading, taggedInWords } from "@turnlog/base";
import { describeCommand, type Game, type Match, type Offer, seatStyle, type Tagged } from "@turnlog/engine";
import { isTagged, parseCommand } from "@turnlog/engine/internal";
import type { FormOffer } from "./answer-form.ts";

/** A command for a seat, or why what was typed is none. */
export type Picked = { readonly player: number; readonly command: Tagged } | { readonly problem: string };

/** A command with its words; or, with `offer`, a type of command whose fields a form asks for, and an example of it. */
export interface MenuEntry {
  readonly label: string;
  readonly command: Tagged;
  readonly offer?: FormOffer;
}

/** All that a seat may send now, out of turn too. */
export function menuFor(match: Match, player: number): MenuEntry[] {
  const { game } = match;
  const view = match.view(player);
  const anytime = (game.anytime ?? []).map((type) => ({ type })).filter((command) => !match.refusal(player, command));
  const forms = new Map(
    offersTo(match, player)
      .filter((offer) => needsForm(game, offer))
      .map((offer) => [offer.type, inWords(match, offer)]),
  );
  const listedForms = new Set<string>();
  return [...match.legal(player), ...anytime].flatMap((command): MenuEntry[] => {
    const offer = forms.get(command.type);
    if (!offer) return [{ command, label: labelOf(game, parseCommand(game, command), view) }];
    if (listedForms.has(offer.type)) return [];
    listedForms.add(offer.type);
    return [{ command, offer, label: `${offer.prompt}…` }];
  });
}

function labelOf(game: Game, command: Tagged, view: object): string {
  return game.describeCommand ? describeCommand(game, command, view) : taggedInWords(command);
}

function inWords({ game, names }: Match, offer: Offer): FormOffer {
  const worded = { ...offer, prompt: offer.prompt ?? nameAsHeading(offer.type) };
  return offer.seatFields ? { ...worded, seatNames: names.map((_, seat) => seatStyle(game, seat).name) } : worded;
}

/** What a seat is asked now, in a game that says. */
export function offersTo(match: Match, player: number): readonly Offer[] {
  return (match.active.includes(player) && match.game.offers?.(match.view(player), player)) || [];
}

// Plain picks read best as whole commands in the game's words, unless there are too many to list.
function needsForm({ unlisted }: Game, { type, fields = {} }: Offer): boolean {
  return Object.values(fields).some(({ kind }) => kind !== "one" || unlisted?.includes(type));
}

/** Those with every word typed, the ones that have the words side by side first. */
export function matchingEntries(entries: readonly MenuEntry[], typed: string): MenuEntry[] {
  const phrase = typed.toLowerCase().trim();
  const words = phrase.split(/\s+/);
  const matching = entries.filter(({ label, command }) => {
    const text = `${label} ${command.type}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const rank = ({ label }: MenuEntry): number => (label.toLowerCase().includes(phrase) ? 0 : 1);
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
