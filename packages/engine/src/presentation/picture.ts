/** The icons that come with turnlog, under the artists who share them at game-icons.net. A page credits those it uses. */
export const ICONS_BY_ARTIST = {
  "Carl Olsen": ["crossbow", "flame"],
  Cathelineau: ["swordman"],
  DarkZaitzev: ["hooded-figure"],
  Delapouite: [
    "amber-mosquito",
    "archer",
    "asteroid",
    "barbarian",
    "bow-arrow",
    "brick-wall",
    "captain-hat-profile",
    "card-joker",
    "coins",
    "crosshair",
    "dice-six-faces-five",
    "dice-six-faces-four",
    "dice-six-faces-one",
    "dice-six-faces-six",
    "dice-six-faces-three",
    "dice-six-faces-two",
    "double-fish",
    "farmer",
    "first-aid-kit",
    "fishing-boat",
    "funnel",
    "giant",
    "goblin-head",
    "hand-saw",
    "health-potion",
    "house",
    "interceptor-ship",
    "lighthouse",
    "meeple",
    "mermaid",
    "monk-face",
    "ogre",
    "oyster-pearl",
    "paper-boat",
    "pay-money",
    "pikeman",
    "pirate-flag",
    "raft",
    "rock-golem",
    "round-star",
    "sailboat",
    "sheep",
    "ship-wreck",
    "spaceship",
    "spell-book",
    "starfighter",
    "trophy-cup",
    "two-coins",
    "village",
    "warhammer",
    "watchtower",
    "wizard-face",
    "wood-pile",
    "wooden-crate",
  ],
  Faithtoken: ["card-draw", "card-random"],
  Lorc: [
    "anvil",
    "barbed-spear",
    "battle-axe",
    "beer-stein",
    "bowman",
    "broadsword",
    "bullets",
    "campfire",
    "candle-holder",
    "cannon",
    "castle",
    "cloak-dagger",
    "crossed-swords",
    "crown",
    "crowned-skull",
    "cut-diamond",
    "dragon-head",
    "eyeball",
    "flying-flag",
    "focused-lightning",
    "footprint",
    "galleon",
    "hazard-sign",
    "high-shot",
    "horse-head",
    "hourglass",
    "knapsack",
    "lightning-helix",
    "missile-swarm",
    "moon",
    "mountains",
    "padlock",
    "pine-tree",
    "plain-dagger",
    "rocket",
    "scallop",
    "scroll-unfurled",
    "snowflake-2",
    "spear-hook",
    "spiky-explosion",
    "spyglass",
    "stone-block",
    "stone-tower",
    "sun",
    "unlit-bomb",
    "visored-helm",
    "waves",
    "wheat",
    "wizard-staff",
    "wolf-head",
  ],
  Sbed: ["ammo-box", "death-skull", "health-normal", "key", "shield", "tombstone", "water-drop"],
  Skoll: [
    "chess-bishop",
    "chess-king",
    "chess-knight",
    "chess-pawn",
    "chess-queen",
    "chess-rook",
    "clubs",
    "diamonds",
    "hearts",
    "mounted-knight",
    "open-treasure-chest",
    "spades",
    "troll",
  ],
  Willdabeast: ["round-shield"],
} as const;

/** The name of one of `ICONS`. */
export type IconName = (typeof ICONS_BY_ARTIST)[keyof typeof ICONS_BY_ARTIST][number];

/**
 * The pictures that come with turnlog, by their names at game-icons.net, whose artists share them under CC BY 3.0.
 * The build copies these, and no others, from that collection.
 */
export const ICONS: readonly IconName[] = Object.values(ICONS_BY_ARTIST).flat().sort();

/** The credit that the licence of some icons asks for. */
export function creditFor(icons: readonly string[]): string {
  const artists = Object.entries(ICONS_BY_ARTIST)
    .filter(([, theirs]) => theirs.some((icon) => icons.includes(icon)))
    .map(([artist]) => artist);
  if (artists.length === 0) return "";
  const source = "from https://game-icons.net, under CC BY 3.0 (https://creativecommons.org/licenses/by/3.0/)";
  return `Icons made by ${new Intl.ListFormat("en").format(artists)}, ${source}. They are recoloured here.`;
}

/** A plain shape that fills its cell: a counter, a stone, a nought or a cross. */
export type PictureShape = "disc" | "ring" | "cross" | "square" | "dot";

const SHAPES: readonly PictureShape[] = ["disc", "ring", "cross", "square", "dot"];

/** Every name that a picture can have. */
export function pictureNames(): string[] {
  return [...SHAPES, ...ICONS];
}

/**
 * What a browser draws in place of a text, in that text's colour. It is only ever an outline or a character, so it can
 * load nothing and run nothing. `path` is the `d` of an SVG path, in a square whose side is `size`: 512 by default.
 */
export type Picture =
  PictureShape | IconName | { readonly emoji: string } | { readonly path: string; readonly size?: number };
