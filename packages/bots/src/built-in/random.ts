import type { GeneralBot } from "../play/seat.ts";
import { readOptions } from "./options.ts";

/** Plays any legal command, each as likely as the next. */
export const randomBot: GeneralBot = ({ options }) => {
  readOptions("random", {}, options);
  return ({ legal, random }) => random.pick(legal);
};
