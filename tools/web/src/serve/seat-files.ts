import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { withFile, writeWhole } from "@turnlog/base/node";
import { z } from "@turnlog/engine";
import { parseStored, RpcError } from "@turnlog/server/internal";
import { MAX_NAME_LENGTH } from "../protocol.ts";

const FOLDER = "seats";

export const OccupantSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.enum(["me", "friend"]), name: z.string().max(MAX_NAME_LENGTH).optional() }),
  z.strictObject({ kind: z.literal("bot"), name: z.string() }),
]);

const SeatRecord = z.object({
  format: z.literal(1),
  /** The hash of the creator's key. */
  creator: z.string(),
  setup: z.unknown().optional(),
  sitters: z.array(OccupantSchema),
  tokens: z.object({ seats: z.array(z.string()), spectator: z.string() }),
  /** `takenBy` is the hash of a browser's key. */
  invitations: z.array(z.object({ seat: z.int(), code: z.string(), takenBy: z.string().optional() })),
  /** The id of the match that followed this one. */
  rematch: z.string().optional(),
  /** Whether its replay or its record, with every secret, has been given out. */
  isRevealed: z.boolean().optional(),
});

/** Who sits at a match, and the tokens that they are given. The host's token is thrown away. */
export type SeatRecord = z.infer<typeof SeatRecord>;

/** A file for each match, beside the server's own, for what only `turnlog web` needs to know of it. */
export class SeatFiles {
  readonly #folder: string;
  readonly #known = new Map<string, SeatRecord>();

  constructor(dir: string) {
    this.#folder = join(dir, FOLDER);
  }

  /** `id` must be that of an open match, since it becomes part of a path. */
  read(id: string): SeatRecord {
    const record = this.#known.get(id) ?? this.#load(id);
    this.#known.set(id, record);
    return record;
  }

  write(id: string, record: SeatRecord): void {
    withFile("write", this.#folder, () => mkdirSync(this.#folder, { recursive: true, mode: 0o700 }));
    writeWhole(this.#pathOf(id), `${JSON.stringify(record)}\n`, { force: true, durable: true });
    this.#known.set(id, record);
  }

  #load(id: string): SeatRecord {
    const path = this.#pathOf(id);
    if (!existsSync(path)) throw new RpcError("forbidden", "That match was not started from this page.");
    try {
      return parseStored(SeatRecord, readFileSync(path, "utf8"), path);
    } catch (cause) {
      // Why it does not parse may quote a token, so that goes only to the server's log.
      throw new RpcError("internalError", "The list of this match's seats is damaged. The server's log says more.", {
        cause,
      });
    }
  }

  #pathOf(id: string): string {
    return join(this.#folder, `${id}.json`);
  }
}
