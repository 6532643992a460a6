import type { Scene } from "@turnlog/engine";
import type { KeyControls, SeatController } from "@turnlog/presenter";
import type { ReactNode } from "react";
import { ActionButton } from "./action-button.tsx";
import { AnswerFields } from "./answer-fields.tsx";
import { cardsOf, needsOnlyCards } from "./clicks.ts";

/** With more moves than this, they are left to their dialog. */
const MOST_BUTTONS = 24;

/** The buttons of the seat whose turn it is. A move that is a card on the table needs none. */
export function Moves({
  scene,
  seat,
  onShowAll,
}: {
  scene: Scene | undefined;
  seat: SeatController;
  onShowAll(): void;
}): ReactNode {
  const { draft, controls } = seat;
  const { form, shortlist } = draft;
  const onCards = cardsOf(scene);
  const back = draft.canGoBack && (
    <button type="button" className="quiet" onClick={() => draft.back()}>
      Back
    </button>
  );
  if (form) {
    return (
      <>
        <AnswerFields draft={draft} form={form} onCards={onCards} />
        {back}
      </>
    );
  }
  const clickable = new Set(onCards.flatMap((card) => draft.entriesFor(card)));
  const entries = shortlist ?? draft.entries.filter((entry) => entry.offer || (!controls && !clickable.has(entry)));
  return (
    <>
      {controls && !shortlist && !needsOnlyCards(seat, scene) && <Actions controls={controls} />}
      {entries.length > MOST_BUTTONS && !shortlist ? (
        <button type="button" onClick={onShowAll}>
          Choose from {entries.length} moves…
        </button>
      ) : (
        entries.map((entry, index) => (
          <button key={index} type="button" className="move" onClick={() => draft.choose(entry)}>
            <span className="words">{entry.label}</span>
          </button>
        ))
      )}
      {back}
    </>
  );
}

function Actions({ controls }: { controls: KeyControls }): ReactNode {
  return (
    <>
      {controls.buttons.map((action) => (
        <ActionButton key={action.key} controls={controls} action={action} />
      ))}
      {controls.state.hasSelection && (
        <button type="button" className="quiet" data-key="Esc" onClick={() => controls.clearSelection()}>
          Cancel
        </button>
      )}
    </>
  );
}
