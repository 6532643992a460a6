/** A second click or tap so soon after the first was on its way before the person could see what the first did. */
const DOUBLE_CLICK_MS = 350;

let lastPointerType = "";

/** Whether the latest press was a finger's. Not every browser's click says so. */
export function wasTouched(): boolean {
  return lastPointerType === "touch";
}

/** Follows the pointer for `wasTouched`, and keeps a double click from firing a button that its first half brought up. */
export function watchPointer(): void {
  const notePointer = ({ pointerType }: PointerEvent): void => {
    lastPointerType = pointerType;
  };
  addEventListener("pointerdown", notePointer, true);
  addEventListener("click", disarmNewButtons, true);
}

function disarmNewButtons({ detail: clicks, clientX, clientY }: MouseEvent): void {
  if (clicks === 0) return;
  const buttonUnder = () => document.elementFromPoint(clientX, clientY)?.closest("button, a");
  const labelOf = (button?: Element | null) => button?.ariaLabel ?? button?.textContent;
  const clicked = labelOf(buttonUnder());
  const disarmed: Element[] = [];
  const observer = new MutationObserver(() => {
    const button = buttonUnder();
    if (!button || labelOf(button) === clicked) return;
    button.setAttribute("data-disarmed", "");
    disarmed.push(button);
  });
  observer.observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["aria-label", "open"],
  });
  setTimeout(() => {
    observer.disconnect();
    for (const button of disarmed) button.removeAttribute("data-disarmed");
  }, DOUBLE_CLICK_MS);
}
