// What is written to the terminal past Ink.

export const CLEAR = "\u001b[2J\u001b[H";
export const ENTER_ALTERNATE_SCREEN = `\u001b[?1049h${CLEAR}`;
export const LEAVE_ALTERNATE_SCREEN = "\u001b[?1049l\u001b[?25h";
export const HIDE_CURSOR = "\u001b[?25l";
