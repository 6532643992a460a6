import { type Choice, createRandom } from "@turnlog/engine";
import { isEmpty, sampleValue, someValue } from "../choices/choice.ts";

const QUICK_TRIES = 64;

/**
 * Whether any value passes a test. In a large choice those that pass may all lie far from the smallest, as with "cards
 * worth 50 or more", so some are drawn at random before all are gone through.
 */
export function anyValue(choice: Choice, passes: (value: unknown) => boolean): boolean {
  if (isEmpty(choice)) return false;
  let tries = 0;
  if (!someValue(choice, (value) => ++tries > QUICK_TRIES || passes(value))) return false;
  if (tries <= QUICK_TRIES) return true;
  const random = createRandom("values");
  for (let number = 0; number < QUICK_TRIES; number++) if (passes(sampleValue(choice, number, random))) return true;
  return someValue(choice, passes);
}
