import type { CountedMatch, NamedMeasure } from "@turnlog/arena";
import { isContainer } from "@turnlog/base";
import { differingFields } from "./setups.ts";
import { csvOf } from "./table.ts";

type Row = Omit<CountedMatch, "uses">;

/** A row for each match. */
export class MatchRows {
  readonly #measures: readonly NamedMeasure[];
  readonly #rows: Row[] = [];

  constructor(measures: readonly NamedMeasure[]) {
    this.#measures = measures;
  }

  add({ uses: _, ...row }: CountedMatch): void {
    this.#rows.push(row);
  }

  get csv(): string {
    const rows = this.#rows;
    const seats = [...Array(rows.reduce((most, { names }) => Math.max(most, names.length), 0)).keys()];
    const fields = differingFields([...new Set(rows.map(({ setup }) => setup))]);
    const columns = new Map<string, (row: Row) => unknown>();
    const add = (name: string, cellOf: (row: Row) => unknown): void => void columns.set(name, cellOf);
    for (const name of ["game", "match", "seed"] as const) add(name, (row) => row[name]);
    for (const field of fields) add(`setup.${field.name}`, ({ setup }) => cell(field.in(setup)));
    for (const seat of seats) add(`seat${seat}`, ({ names }) => names[seat]);
    for (const name of ["end", "steps"] as const) add(name, (row) => row[name]);
    add("winners", ({ winners }) => winners.join(" "));
    if (rows.some(({ left }) => left.length > 0)) add("left", ({ left }) => left.map(({ player }) => player).join(" "));
    if (rows.some(({ scores }) => scores))
      for (const seat of seats) add(`score${seat}`, ({ scores }) => scores?.[seat]);
    for (const [index, { name }] of this.#measures.entries()) {
      add(columns.has(name) ? `measure.${name}` : name, ({ measures }) => measures[index].value);
      const groups = new Set(rows.flatMap(({ measures }) => measures[index].by?.map(([group]) => group) ?? []));
      for (const group of [...groups].sort()) {
        add(`${name}.${group}`, ({ measures }) => measures[index].by?.find(([own]) => own === group)?.[1] ?? 0);
      }
    }
    const cells = [...columns.values()];
    return csvOf([[...columns.keys()], ...rows.map((row) => cells.map((cellOf) => cellOf(row)))]);
  }
}

function cell(value: unknown): unknown {
  return isContainer(value) || typeof value === "boolean" ? JSON.stringify(value) : value;
}
