import type { Notices } from "@turnlog/presenter";
import { Box } from "ink";
import { type ReactElement, type ReactNode, useState } from "react";
import { useKeys } from "../terminal/keyboard.tsx";
import { edited } from "../terminal/keys.ts";
import { BOLD, type Row, run } from "../text/row.ts";
import { type Binding, hint, KeyTable } from "./bindings.tsx";
import { List, movedBy } from "./list.tsx";
import { Pane, useRoom } from "./pane.tsx";
import { TextField, TextRow } from "./text.tsx";

/** Asks for a line of text. */
export interface Question {
  readonly label: string;
  answer(text: string): void;
}

/** Offers a few things to do. */
export interface Menu {
  readonly title: string;
  readonly choices: readonly { readonly label: string; act(): void }[];
}

/** Something that takes all keys until it is done. A list of bindings is the help. */
export type Dialog = Question | Menu | { readonly bindings: readonly Binding[] };

/** The dialog that is open on a screen and the notice that is shown, if any. A notice lasts until the next key. */
export class Foreground implements Notices {
  dialog: Dialog | undefined;
  notice: Row | undefined;

  get isAsking(): boolean {
    return this.dialog !== undefined;
  }

  open(dialog: Dialog): void {
    this.dialog = dialog;
  }

  /** Closes the dialog and the notice. */
  clear(): void {
    this.dialog = undefined;
    this.notice = undefined;
  }

  /** Says something in the status line. */
  tell(text: string): void {
    this.notice = [run(text, { color: "yellow" })];
  }

  /** Shows a refusal or an error. The cross says so where there is no colour. */
  complain(text: string): void {
    this.notice = [run(`× ${text.replace(/\s*\n\s*/g, " ")}`, { color: "red", bold: true })];
  }
}

interface Closable {
  close(): void;
}

export function QuestionField({ label, answer, close }: Question & Closable): ReactElement {
  const [text, setText] = useState("");
  useKeys((key) => {
    if (key === "enter" || key === "escape") close();
    if (key === "enter") answer(text.trim());
    else setText(edited(text, key));
  });
  return <TextField label={label} text={text} />;
}

/** The rows of the screen that a dialog's content cannot have: the header, the hints, the title and the border. */
const OTHER_ROWS = 5;
const MENU_HINTS = [hint(["up", "down"], "choose  "), hint(["enter"], "go on  "), hint(["escape"], "cancel")].flat();

export function MenuBox({ title, choices, close }: Menu & Closable): ReactElement {
  const [chosen, choose] = useState(0);
  useKeys((key) => {
    if (key === "enter" || key === "escape") close();
    if (key === "enter") choices[chosen].act();
    else choose(movedBy(key, chosen, choices.length) ?? chosen);
  });
  const room = useRoom();
  const labels = choices.map(({ label }) => label);
  const width = Math.min(room.width - 4, Math.max(...labels.map((label) => run(`›  ${label}`).width)));
  return (
    <DialogBox title={title} hints={MENU_HINTS}>
      <Pane width={width} height={Math.min(labels.length, room.height - OTHER_ROWS)}>
        <List labels={labels} chosen={chosen} />
      </Pane>
    </DialogBox>
  );
}

/** Lists what the keys do, until any is pressed. */
export function HelpBox({ bindings, close }: { readonly bindings: readonly Binding[] } & Closable): ReactElement {
  useKeys(close);
  const { height } = useRoom();
  return (
    <DialogBox title="Help: the keys" hints={hint(["any key"], "closes the help")}>
      <KeyTable bindings={bindings} rows={height - OTHER_ROWS} />
    </DialogBox>
  );
}

function DialogBox(props: { readonly title: string; readonly hints: Row; readonly children: ReactNode }): ReactElement {
  return (
    <>
      <Box flexGrow={1} flexBasis={0} alignItems="center" justifyContent="center" overflowY="hidden">
        <Box flexDirection="column" borderStyle="round" borderDimColor paddingX={1}>
          <TextRow row={[run(props.title, BOLD)]} />
          {props.children}
        </Box>
      </Box>
      <TextRow row={props.hints} />
    </>
  );
}
