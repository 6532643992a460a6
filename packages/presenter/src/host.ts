/** What the presenter asks of whatever draws it. */
export interface Host {
  /** Asks for a new frame, after a change that no input caused. */
  redraw(): void;
  /** Closes everything, and reports the error. */
  fail(error: unknown): void;
}

/** Where the presenter says things to the person. */
export interface Notices {
  /** Whether a question to the person is open, so that the game's clock waits. */
  readonly isAsking: boolean;
  tell(text: string): void;
  /** Shows a refusal or an error. */
  complain(text: string): void;
}
