import { z } from "@turnlog/engine";
import { MAX_KEPT_REFUSALS } from "../limits.ts";

export const Receipt = z.object({
  player: z.int(),
  requestId: z.union([z.string(), z.int()]),
  revision: z.int(),
  step: z.int(),
  refusal: z.object({ code: z.string(), message: z.string() }).optional(),
});
/** The reply that a play with a `requestId` got. */
export type Receipt = z.infer<typeof Receipt>;

/** A match's receipts. Each seat has its own ids. */
export class Receipts {
  readonly #byRequest = new Map<string, Receipt>();
  readonly #refusals: number[] = [];

  constructor(receipts: Iterable<Receipt> = []) {
    for (const receipt of receipts) this.add(receipt);
  }

  find(player: number, requestId: Receipt["requestId"]): Receipt | undefined {
    return this.#byRequest.get(JSON.stringify([player, requestId]));
  }

  add(receipt: Receipt): void {
    const { player, requestId, refusal } = receipt;
    this.#byRequest.set(JSON.stringify([player, requestId]), receipt);
    if (refusal) this.#refusals[player] = (this.#refusals[player] ?? 0) + 1;
  }

  /** Steps are bounded by the game, but a seat could be refused without end. */
  hasRoomForRefusal(player: number): boolean {
    return (this.#refusals[player] ?? 0) < MAX_KEPT_REFUSALS;
  }

  all(): Receipt[] {
    return [...this.#byRequest.values()];
  }
}
