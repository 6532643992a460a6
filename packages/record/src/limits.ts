const MIB = 2 ** 20;

/** The longest line of a record. */
export const MAX_LINE_BYTES = 16 * MIB;

/** The largest record, once unpacked. */
export const MAX_RECORD_BYTES = 1024 * MIB;

/** The furthest position of a random stream. To go on from a position, the stream must be drawn up to it. */
export const MAX_DRAWS = 1_000_000_000;

/** The most seats in a record. */
export const MAX_SEATS = 1000;
