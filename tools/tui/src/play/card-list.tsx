import type { Card } from "@turnlog/engine";
import { Box } from "ink";
import type { ReactElement } from "react";
import { run } from "../text/row.ts";
import { List } from "../widgets/list.tsx";
import { Pane, useRoom } from "../widgets/pane.tsx";
import { Heading, Paragraph } from "../widgets/text.tsx";

const NOTE_ROWS = 3;
const LEAST_LIST_ROWS = 4;

interface CardListProps {
  readonly labels: readonly string[];
  readonly chosen: number;
  /** The scene's cards that stand for commands, and the one that the chosen row stands for. */
  readonly cards: readonly Card[];
  readonly card: Card | undefined;
}

/** A list over the name of the card that its chosen row stands for. A terminal's cards have no room to say what they do. */
export function CardList({ labels, chosen, cards, card }: CardListProps): ReactElement {
  const hasNote = useRoom().height - NOTE_ROWS - 1 >= LEAST_LIST_ROWS && cards.some(({ name }) => name !== undefined);
  return (
    <>
      <Pane>
        <List labels={labels} chosen={chosen} />
      </Pane>
      {hasNote && (
        <Box flexDirection="column" flexShrink={0} height={NOTE_ROWS + 1}>
          <Heading />
          <Paragraph row={[run(String(card?.name ?? ""))]} limit={NOTE_ROWS} />
        </Box>
      )}
    </>
  );
}
