import type { Scene } from "@turnlog/engine";
import type { ReactNode } from "react";
import { ActionButton } from "./action-button.tsx";
import { AnswerFields } from "./answer-fields.tsx";
import { cardsOf } from "./clicks.ts";
import type { KeyControls } from "./key-controls.ts";
import type { Player } from "./player.ts";

/** With more moves than this, they are left to their dialog. */
const MOST_BUTTONS = 24;

/** The buttons of the seat whose turn it is. A move that is a card on the table needs none. */
export function Moves({
  scene,
  player,
  onShowAll,
}: {
  scene: Scene | undefined;
  player: Player;
  onShowAll(): void;
}): ReactNode {
  const { decision, controls } = player;
  const { form, shortlist } = decision;
  const onCards = cardsOf(scene);
  const back = decision.canGoBack && (
    <button type="button" className="quiet" onClick={() => decision.back()}>
      Back
    </button>
  );
  if (form) {
    return (
      <>
        <AnswerFields decision={decision} form={form} onCards={onCards} />
        {back}
      </>
    );
  }
  const clickable = new Set(onCards.flatMap((card) => decision.entriesFor(card)));
  const entries = shortlist ?? decision.entries.filter((entry) => entry.offer || (!controls && !clickable.has(entry)));
  return (
    <>
      {controls && !shortlist && !player.needsOnlyCards(scene) && <Actions controls={controls} />}
      {entries.length > MOST_BUTTONS && !shortlist ? (
        <button type="button" onClick={onShowAll}>
          Choose from {entries.length} moves…
        </button>
      ) : (
        entries.map((entry, index) => (
          <button key={index} type="button" className="move" onClick={() => decision.choose(entry)}>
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
