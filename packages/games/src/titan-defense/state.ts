/** A tower. Its site identifies it. */
export interface Tower {
  kind: "arrow" | "cannon";
  x: number;
  y: number;
  /** From 1 to 3. */
  level: number;
}

/** A titan on the board. No two share a cell, so its cell identifies it. */
export interface Titan {
  kind: "normal" | "armoured" | "regenerating" | "brute" | "boss";
  x: number;
  y: number;
  hp: number;
  maxHp: number;
  /** The life that it takes if it reaches the city. */
  damage: number;
  /** The money that it pays when killed. */
  reward: number;
}

/** A game of Titan Defense. */
export interface State {
  variant: "standard" | "extended";
  /** The city's life, which is also the score. */
  life: number;
  money: number;
  /** From 1 to 10. */
  phase: number;
  /** How many rounds have been played, in all phases. */
  round: number;
  /** The titans yet to spawn in this phase, apart from the boss. */
  waiting: number;
  /** Whether the boss is yet to spawn in this phase. */
  bossWaiting: boolean;
  /** Whether waiting titans are certain to spawn in the next round. */
  spawnCertain: boolean;
  /** Whether the last phase has been cleared. */
  won: boolean;
  /** In build order. */
  towers: Tower[];
  /** Oldest first. */
  titans: Titan[];
}
