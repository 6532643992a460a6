import type { ScreenPart } from "@turnlog/engine";

/** Those that are not for the terminal alone. A game in JavaScript may have put anything in place of the list. */
export function browserParts<Part extends ScreenPart>(parts: readonly Part[] | undefined): Part[] {
  return Array.isArray(parts) ? parts.filter((part) => !part?.terminalOnly) : [];
}
