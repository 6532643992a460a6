import { capitalised, nameInWords } from "@turnlog/base";

/** A game's name as its title: "alpaca-emblem" is "Alpaca Emblem". */
export function titleOf(name: string): string {
  return nameInWords(name).split(" ").map(capitalised).join(" ");
}
