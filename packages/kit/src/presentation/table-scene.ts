import { brokenIntoLines, capitalised, nameAsHeading, nameInWords } from "@turnlog/base";
import {
  type Area,
  type Card,
  type Game,
  type Line,
  outlineOf,
  type Panel,
  type Scene,
  seatStyle,
  type Viewer,
} from "@turnlog/engine";
import type { Catalog } from "../catalog.ts";
import { activeSeats, openQuestion, type Position, seatsAround } from "../flow.ts";
import type { CardLook } from "../secrets/pool.ts";
import type { Shape } from "../types/shape.ts";
import { type Placed, TableContents, type Zone } from "./table-contents.ts";
import { type Pick, picksOf, tapOn } from "./table-picks.ts";

/** More cards than these, face down or face up, are drawn as one pile with a count. */
const MOST_BACKS = 6;
const MOST_FACES = 10;
/** A longer row of open cards has no room for their texts. A tap still reads one. */
const MOST_DESCRIBED = 5;
const TERMINAL_LINE = 28;
const SHARED = -1;

interface KitParts {
  readonly game: Game;
  readonly catalog: Catalog;
  readonly shape: Shape;
}

/** The scene of a game that has none of its own: an area for each seat and one that they share, the viewer's nearest. */
export function tableScene({ game, catalog, shape }: KitParts, view: Position, viewer: Viewer): Scene {
  const contents = new TableContents(catalog, shape, view);
  const [nearest, ...across] = seatsAround(view, typeof viewer === "number" ? viewer : 0);
  const owners = [...across, SHARED, nearest].filter(
    (owner) => contents.zones.some(isOf(owner)) || contents.counters.some(isOf(owner)),
  );
  const isNearestHand = ({ owner, kind }: Zone): number => Number(owner === nearest && kind === "hand");
  const zones = owners
    .flatMap((owner) => contents.zones.filter(isOf(owner)))
    .sort((left, right) => isNearestHand(left) - isNearestHand(right));
  const picks = typeof viewer === "number" ? picksOf(game, catalog, zones, view, viewer) : [];
  const lookIn = (zone: Zone, item: unknown): Look => lookOf(catalog, zone, item);
  const picksFrom = (zone: Zone): Pick[] => picks.filter((pick) => pick.zone === zone);
  const piles = zones.filter((zone) => picksFrom(zone).length === 0 && isPile(zone));

  const areaOf = (owner: number): Area => {
    const counters = contents.counters
      .filter(isOf(owner))
      .map(({ label, value }) => ({ label: capitalised(label), value }));
    if (owner === SHARED) return { counters };
    const { name, color } = seatStyle(game, owner);
    return { title: owner === viewer ? `${name} (you)` : name, color, counters };
  };
  const cardsOf = (zone: Zone): Card[] => {
    const { kind, cards, owner } = zone;
    const draw = (placed: Placed): Card => (placed.item === null ? {} : faceOf(lookIn(zone, placed.item), placed));
    if (cards.length === 0) return [{ empty: true }];
    if (piles.includes(zone))
      return [{ ...(kind === "open" && draw(cards[cards.length - 1])), description: undefined, count: cards.length }];
    const hasRoom =
      owner === SHARED ? kind !== "open" || cards.length <= MOST_DESCRIBED : kind === "hand" && owner === nearest;
    return cards.map((placed) => ({
      ...draw(placed),
      ...(!hasRoom && { description: undefined }),
      ...(placed.item !== null && tapOn(placed.item, picksFrom(zone))),
    }));
  };
  // What the table has no room for is listed beside it, so that nothing in the view is lost.
  const listed = [
    ...contents.others,
    ...piles
      .filter(({ cards }) => cards.some(({ item }) => item !== null))
      .map((zone) => ({
        ...zone,
        value: zone.cards.map(({ item }) => (item === null ? null : lookIn(zone, item).name)),
      })),
  ];
  const panelOf = (owner: number): Panel => {
    const lines = outlineOf(Object.fromEntries(listed.filter(isOf(owner)).map(({ label, value }) => [label, value])));
    const { name, color } = owner === SHARED ? { name: "Table", color: undefined } : seatStyle(game, owner);
    return { title: name, color, lines };
  };
  const inSight = zones
    .filter((zone) => !piles.includes(zone))
    .flatMap((zone) => zone.cards.flatMap(({ item }) => (item === null ? [] : lookIn(zone, item))));
  return {
    status: statusOf(game, catalog, view),
    areas: owners.map(areaOf),
    hands: zones.map((zone) => ({
      title: capitalised(zone.label),
      area: owners.indexOf(zone.owner),
      cards: cardsOf(zone),
    })),
    panels: [...[SHARED, nearest, ...across].map(panelOf), textsOf(inSight.reverse())].filter(
      ({ lines }) => lines.length > 0,
    ),
  };
}

function isOf(owner: number): (thing: { readonly owner: number }) => boolean {
  return (thing) => thing.owner === owner;
}

function isPile({ kind, cards }: Zone): boolean {
  if (cards.every(({ item }) => item === null)) return cards.length > MOST_BACKS;
  return kind === "deck" ? cards.length > MOST_BACKS : kind === "open" && cards.length > MOST_FACES;
}

type Look = CardLook & { readonly name: string };

function lookOf({ pools }: Catalog, { of }: Zone, item: unknown): Look {
  const look = pools.get(of)?.look?.(item);
  const name = look?.name ?? nameAsHeading(String(item));
  return { ...look, name, color: look?.color ?? (/[♥♦]/.test(name) ? "red" : undefined) };
}

function faceOf(look: Look, { note, count }: Placed): Card {
  const { name, text, cost, picture, color } = look;
  const whole = `${name}${text === undefined ? "" : `: ${text}`}${cost === undefined ? "" : ` (costs ${cost})`}`;
  return { text: name, description: text, name: whole, badge: cost?.toString(), picture, color, caption: note, count };
}

/** A terminal's cards have room only for their names. */
function textsOf(looks: readonly Look[]): Panel {
  const distinct = new Map(
    looks.filter(({ text, cost }) => (text ?? cost) !== undefined).map((look) => [look.name, look]),
  );
  const lines = [...distinct.values()].flatMap((look): Line[] => [
    [{ text: look.cost === undefined ? look.name : `${look.name} (${look.cost})`, color: look.color, bold: true }],
    ...(look.text === undefined ? [] : brokenIntoLines(look.text, TERMINAL_LINE).map((line) => ` ${line}`)),
  ]);
  return { title: "Cards", lines, terminalOnly: true };
}

function statusOf(game: Game, catalog: Catalog, view: Position): string {
  const { turn, phase, outcome } = view.flow;
  if (outcome) return `Turn ${turn} · The end`;
  const seats = activeSeats(view)
    .map((seat) => seatStyle(game, seat).name)
    .join(", ");
  const question = openQuestion(view);
  const prompt = question && catalog.action(question.name).prompt;
  const due = question
    ? `${seats}: ${typeof prompt === "string" ? prompt : nameInWords(question.name)}`
    : `${seats} to play`;
  return [`Turn ${turn}`, ...(catalog.phases.length > 1 ? [nameAsHeading(phase)] : []), due].join(" · ");
}
