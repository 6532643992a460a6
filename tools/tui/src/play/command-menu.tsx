import type { Card, Offer } from "@turnlog/engine";
import {
  AnswerForm,
  type MenuEntry,
  matchingEntries,
  menuFor,
  type Notices,
  offersTo,
  type Picked,
  type PlayController,
  parseTyped,
  standsFor,
} from "@turnlog/presenter";
import { type ReactElement, type ReactNode, useLayoutEffect, useMemo, useReducer, useState } from "react";
import { edited, type Key, typedBy } from "../terminal/keys.ts";
import { BOLD, DIM, run } from "../text/row.ts";
import type { Binding } from "../widgets/bindings.tsx";
import { movedBy } from "../widgets/list.tsx";
import { Pane, useRoom } from "../widgets/pane.tsx";
import { Heading, Paragraph, TextField, TextRow } from "../widgets/text.tsx";
import { CardList } from "./card-list.tsx";
import { useForm } from "./form.tsx";

/** Only hints: the menu reads its keys itself. */
const MENU_KEYS: readonly Binding[] = [
  { keys: ["up", "down"], label: "choose", help: "choose a command" },
  { keys: ["enter"], label: "play", help: "play it" },
  { keys: ["tab"], label: "edit as JSON", help: "edit it as JSON" },
];

/** The menu of a seat's commands, or the form of one. Typing filters the menu, or spells out any command as JSON. */
export interface CommandMenu {
  readonly element: ReactNode;
  readonly hints: readonly Binding[];
  /** Whether every key goes to the menu's field. */
  readonly isTyping: boolean;
  /** Whether a form has the keys. */
  readonly hasForm: boolean;
  open(): void;
  /** Takes back the last thing done in the form, or leaves it. */
  back(): void;
  press(key: Key): void;
}

interface MenuState {
  /** There while the person is typing. */
  readonly text?: string;
  readonly row: number;
  /** The command whose form was picked from the menu. */
  readonly offer?: Offer;
}

const CLOSED: MenuState = { row: 0 };

/** `cards` are the scene's cards that stand for commands. */
export function useCommandMenu(play: PlayController, notices: Notices, cards: readonly Card[]): CommandMenu {
  const { table, hotSeat, controls, moves, undos } = play;
  const { person } = hotSeat;
  const [{ text, row, offer: pickedOffer }, setState] = useState(CLOSED);
  const [closings, countClosing] = useReducer((count: number) => count + 1, 0);
  const close = (): void => {
    setState(CLOSED);
    countClosing();
  };
  const isInterrupted = table.ending !== undefined || hotSeat.awaited !== undefined;
  // biome-ignore-start lint/correctness/useExhaustiveDependencies: the match changes in place, and the counts say when.
  useLayoutEffect(
    () => setState((state) => (state.text === undefined ? CLOSED : { text: state.text, row: 0 })),
    [moves],
  );
  useLayoutEffect(() => setState(CLOSED), [undos, isInterrupted]);
  const isShown = text !== undefined || pickedOffer !== undefined || (!controls && play.player !== undefined);
  const seat = isShown && !isInterrupted ? person : undefined;
  const all = useMemo(() => (seat === undefined ? [] : menuFor(table.match, seat)), [seat, moves]);
  // A seat with nothing to do but fill in one form goes straight to it.
  const inTurn = all.filter(({ command }) => !table.match.game.anytime?.includes(command.type));
  const offer = pickedOffer ?? (!controls && inTurn.length === 1 ? inTurn[0].offer : undefined);
  const answers = useMemo(() => offer && new AnswerForm(offer), [offer, closings]);
  // biome-ignore-end lint/correctness/useExhaustiveDependencies: as above.
  const form = useForm(text === undefined ? answers : undefined, cards);
  const entries = matchingEntries(all, text ?? "");
  const isJson = text?.trimStart().startsWith("{") ?? false;

  const send = (picked: Picked): void => {
    if ("problem" in picked) notices.complain(picked.problem);
    else if (!table.people.includes(picked.player)) notices.complain(`Seat ${picked.player} is not a person's.`);
    else if (play.send(picked.player, picked.command)) {
      controls?.clearSelection();
      close();
    }
  };
  const press = (key: Key): void => {
    if (key === "escape") close();
    if (key === "escape" || seat === undefined) return;
    const [entry, moved] = [entries.at(row), movedBy(key, row, entries.length)];
    if (form) {
      const answered = form.press(key);
      if (answered) send({ player: seat, ...answered });
    } else if (key === "enter") {
      if (isJson) send(parseTyped(text ?? "", seat));
      else if (entry?.offer) setState({ row: 0, offer: entry.offer });
      else send(entry ? { player: seat, command: entry.command } : { problem: "No command matches." });
    } else if (moved !== undefined) setState({ text, row: moved });
    else if (key === "tab") setState({ text: entry ? JSON.stringify(entry.command) : (text ?? ""), row: 0 });
    else if (text !== undefined || (key !== "space" && typedBy(key)))
      setState({ text: edited(text ?? "", key), row: 0 });
  };

  const offers = seat === undefined ? [] : offersTo(table.match, seat);
  const prompt = offers.length === 1 ? offers[0].prompt : undefined;
  return {
    element:
      seat !== undefined && (form?.element ?? <CommandList {...{ prompt, text, isJson, entries, row, cards }} />),
    hints: form?.hints ?? MENU_KEYS,
    isTyping: text !== undefined,
    hasForm: form !== undefined,
    open() {
      play.gameClock?.stop();
      if (person !== undefined && !isInterrupted) setState({ text: "", row });
    },
    back: () => form?.back() || close(),
    press,
  };
}

interface CommandListProps {
  readonly prompt: string | undefined;
  readonly text: string | undefined;
  readonly isJson: boolean;
  readonly entries: readonly MenuEntry[];
  readonly row: number;
  readonly cards: readonly Card[];
}

function CommandList({ prompt, text, isJson, entries, row, cards }: CommandListProps): ReactElement {
  const chosen = entries.at(row);
  const card = chosen && !chosen.offer ? cards.find((each) => standsFor(each, chosen.command)) : undefined;
  return (
    <>
      <Heading title="Commands" />
      {prompt && <Paragraph row={[run(prompt, BOLD)]} limit={2} />}
      {text === undefined ? <TextRow row={[run(": type to filter", DIM)]} /> : <TextField label=": " text={text} />}
      <Pane>
        {isJson ? (
          <TypedJson text={text ?? ""} />
        ) : entries.length === 0 ? (
          <TextRow row={[run("  None. { begins JSON.", DIM)]} />
        ) : (
          <CardList labels={entries.map(({ label }) => label)} chosen={row} cards={cards} card={card} />
        )}
      </Pane>
    </>
  );
}

function TypedJson({ text }: { readonly text: string }): ReactElement {
  return (
    <>
      <Paragraph row={[run(text)]} limit={useRoom().height - 1} />
      <TextRow row={[run("Enter sends it.", DIM)]} />
    </>
  );
}
