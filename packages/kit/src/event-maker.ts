import { type Tagged, z } from "turnlog";

/** Makes an event of one type from the data that an effect gives. Only the event's own fields are taken from it. */
export type EventMaker = (data: object) => Tagged;

// Copying fields by variable keys costs a quarter of a small game's step, so each event gets a function of its own,
// as zod's parsers do.
export function eventMaker(type: string, keys: readonly string[]): EventMaker {
  const anywhere: EventMaker = (data) => ({
    type,
    ...Object.fromEntries(keys.map((key) => [key, Reflect.get(data, key)])),
  });
  if (z.config().jitless || keys.includes("__proto__")) return anywhere;
  const fields = keys.map((key) => JSON.stringify(key)).map((key) => `${key}: data[${key}]`);
  try {
    return new Function(`return (data) => ({ type: ${JSON.stringify(type)}, ${fields.join(", ")} });`)();
  } catch {
    // A page's security policy may forbid it.
    return anywhere;
  }
}
