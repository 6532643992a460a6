import type { Arrow, Cell, Line, Mark, Panel, Picture, Scene, Terrain, Viewer } from "@turnlog/engine";
import { findPiece } from "@turnlog/kit";
import { isLit, watchersOf } from "./fog.ts";
import { isCrag, isReeds, isShrine, marsh } from "./marsh.ts";
import type { Event } from "./parts.ts";
import { BLAST_DAMAGE, KEGS, KINDS, Kind, nameOf, SEATS, sideOf, unitsOf, type View } from "./state.ts";

export const howToPlay = [
  "Hold more of the three shrines than your rival. You score a point whenever your turn begins so, and ten points win.",
  "On your turn, give one order: pick a unit, and then a cell to move to or a rival to strike.",
  "It is night. You see what your units see, and the shrines. Reeds hide a unit from all but its neighbours, and cost two steps to enter. Crags block both sight and steps.",
  `The sapper buries ${KEGS} kegs. One bursts under a rival, deals ${BLAST_DAMAGE} to all on its cell and around it, and sets off the kegs there.`,
  "With four seats, Blue and Cyan play against Red and Orange. Partners share their sight and their points.",
];

const LOOKS: Readonly<Record<Kind, { letter: string; picture: Picture; knack: string }>> = {
  warden: { letter: "W", picture: "candle-holder", knack: "friends next to it take 1 less" },
  pikeman: { letter: "P", picture: "pikeman", knack: "jabs rivals that step next to it" },
  archer: { letter: "A", picture: "bowman", knack: "shoots 3 cells" },
  rider: { letter: "R", picture: "mounted-knight", knack: "fast and hard-hitting, but half blind" },
  scout: { letter: "S", picture: "spyglass", knack: "sees 3 cells, and spots kegs next to it" },
  sapper: { letter: "K", picture: "unlit-bomb", knack: "buries kegs" },
};

type SeenUnit = View["units"][number];

export function scene(view: View, viewer: Viewer, events: readonly Event[]): Scene {
  const watchers = viewer === "all" ? undefined : watchersOf(view.units, viewer);
  const dark = watchers ? marsh.cells.filter((cell) => !isLit(watchers, cell)) : [];
  const ghosts = ((typeof viewer === "number" && view.ghosts.at(viewer)) || []).filter(
    ({ owner, kind }) => !view.fallen[sideOf(owner)].includes(kind),
  );
  return {
    status: statusOf(view),
    grid: {
      ...marsh.size,
      cellWidth: 2,
      terrain: marsh.cells.flatMap((cell) => groundOf(view, cell) ?? []),
      fog: dark.map(marsh.point),
      cells: [...ghosts.map(ghostOf), ...view.kegs.map(kegOf), ...view.units.map(tokenOf)],
      marks: events.flatMap((event) => markOf(view, event) ?? []),
      arrows: events.flatMap((event) => arrowOf(view, event) ?? []),
    },
    panels: [0, 1].map((side) => rosterOf(view, side, ghosts)),
    legend: Kind.options.map((kind) => {
      const [{ letter, picture, knack }, { health, moves, damage }] = [LOOKS[kind], KINDS[kind]];
      return {
        text: letter,
        picture,
        name: `The ${kind} (health ${health}, moves ${moves}, deals ${damage}): ${knack}`,
      };
    }),
  };
}

function statusOf({ points, goal, orders, lastOrder, flow }: View): Line {
  const scores = points.map((score, side) => ({ text: `${SEATS[side].name} ${score}`, color: SEATS[side].color }));
  const clock = flow.outcome ? "" : ` · ${lastOrder - orders} orders left`;
  return [scores[0], " – ", scores[1], `, to ${goal}${clock}`];
}

function groundOf({ craters }: View, cell: number): Terrain | undefined {
  const point = marsh.point(cell);
  if (isShrine(cell)) return { ...point, text: "*", color: "yellow", picture: "lighthouse", name: "A shrine" };
  if (isCrag(cell)) return { ...point, text: "^^", color: "gray", picture: "mountains", name: "A crag" };
  if (isReeds(cell)) return { ...point, text: '""', color: "green", picture: "wheat", name: "Reeds" };
  if (craters.includes(cell)) return { ...point, text: "x", picture: "spiky-explosion", name: "A crater" };
}

/** The second side's letters are small, for a terminal without colour. */
function letterOf({ owner, kind }: Pick<SeenUnit, "owner" | "kind">): string {
  return sideOf(owner) === 0 ? LOOKS[kind].letter : LOOKS[kind].letter.toLowerCase();
}

function tokenOf(unit: SeenUnit): Cell {
  const { id, owner, kind, at, health, kegs } = unit;
  return {
    ...marsh.point(at),
    id,
    text: `${letterOf(unit)}${health}`,
    color: SEATS[owner].color,
    picture: LOOKS[kind].picture,
    token: true,
    health: { value: health, max: KINDS[kind].health },
    badge: kegs ? String(kegs) : undefined,
    name: `${nameOf(unit)}: ${LOOKS[kind].knack}`,
  };
}

function ghostOf(unit: SeenUnit): Cell {
  const { picture } = LOOKS[unit.kind];
  const name = `${nameOf(unit)} was last seen here`;
  return {
    ...marsh.point(unit.at),
    text: `${letterOf(unit)}?`,
    color: SEATS[unit.owner].color,
    dim: true,
    picture,
    name,
  };
}

function kegOf({ id, owner, at }: View["kegs"][number]): Cell {
  const { name, color } = SEATS[owner];
  return { ...marsh.point(at), id, text: "o", color, picture: "wooden-crate", scale: 0.6, name: `${name}'s keg` };
}

function markOf({ units }: View, event: Event): Mark | undefined {
  if (event.type === "burst") return { ...marsh.point(event.at), kind: "target" };
  const unit = (event.type === "stepped" || event.type === "hurt") && findPiece(units, event.unit);
  return unit ? { ...marsh.point(unit.at), kind: event.type === "hurt" ? "target" : "actor" } : undefined;
}

function arrowOf({ units }: View, event: Event): Arrow | undefined {
  if (event.type !== "hurt" || !event.by) return undefined;
  const [from, to] = [findPiece(units, event.by), findPiece(units, event.unit)];
  return from && to && { from: marsh.point(from.at), to: marsh.point(to.at), kind: "hit", text: `−${event.damage}` };
}

function rosterOf(view: View, side: number, ghosts: readonly SeenUnit[]): Panel {
  const lines = Kind.options.map((kind): Line => {
    const [unit, ghost] = [view.units, ghosts].map((list) => unitsOf(list, side).find((one) => one.kind === kind));
    const letter = { text: letterOf({ owner: side, kind }), picture: LOOKS[kind].picture };
    const label = [{ ...letter, color: SEATS[unit?.owner ?? side].color }, ` ${kind.padEnd(8)}`];
    if (unit) return [...label, { value: unit.health, max: KINDS[kind].health, width: 6 }, ` ${marsh.name(unit.at)}`];
    const news = view.fallen[side].includes(kind) ? "fallen" : ghost ? `was on ${marsh.name(ghost.at)}` : "unseen";
    return [...label, { text: news, dim: true }];
  });
  const seats = SEATS.slice(0, view.flow.seats).filter((_, seat) => sideOf(seat) === side);
  return { title: seats.map(({ name }) => name).join(" and "), color: SEATS[side].color, lines };
}
