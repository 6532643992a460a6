import type { Host } from "@turnlog/presenter";
import type { Block, Size } from "../text/block.ts";

/** A character, or a name such as `left`, `enter`, `space`, `escape` or `ctrl+c`. */
export type Key = string;

/** What fills the terminal: a plain object that takes keys and draws rows. */
export interface Screen {
  draw(size: Size): Block;
  press(key: Key): void;
  /** Stops its timers and closes its files. It is called once, on every way out. */
  close(): void;
}

/** What a screen may ask of the terminal. */
export interface Shell extends Host {
  /** Whether backgrounds can be shaded. */
  readonly shaded: boolean;
  /** Puts a screen over the present one. */
  open(screen: Screen): void;
  /** Closes the present screen, and with the last one the terminal. */
  leave(): void;
}
