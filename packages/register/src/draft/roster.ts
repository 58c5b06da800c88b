// Who the sources put on the roster, and how many of a table's people are among them.

import { isFormOf, LookAlikes, referenceKey } from "../model/references.js";
import type { SourcedTable } from "./sourced.js";
import type { LayoutDraft, PeopleMatch } from "./types.js";

type Person = LayoutDraft["roster"][number];

const UNMATCHED_SHOWN = 20;

export class Roster {
  readonly people: Person[] = [];
  private readonly byKey = new Map<string, Person>();

  constructor(rosters: readonly SourcedTable[] = []) {
    for (const roster of rosters) this.add(roster);
  }

  /** Adds a table's people, and gives the rows of those who were not known. */
  add(roster: SourcedTable): number[] {
    const others = roster.table.named(roster.source.columns["also known as"]);
    const names = roster.cellsFor("name");
    const references = roster.cellsFor("person");
    return roster.peopleRows().flatMap((row) => {
      const reference = references[row];
      if (!reference) return [];
      const known = this.find(reference);
      const person = known ?? { reference, name: names[row] || null };
      if (!known) this.people.push(person);
      for (const cell of [reference, ...others.map(({ cells }) => cells[row])])
        if (cell) this.byKey.set(referenceKey(cell), person);
      return known ? [] : [row];
    });
  }

  find(reference: string): Person | undefined {
    return this.byKey.get(referenceKey(reference));
  }

  /** Whether a cell is a reference of somebody's, or some of their name. Of a stranger, nothing says otherwise. */
  isOwn(cell: string, reference: string): boolean {
    const [person, named] = [this.find(reference), this.find(cell)];
    if (!person || named) return !person || named === person;
    return isFormOf(cell, person.name ?? person.reference);
  }

  match(sourced: SourcedTable): PeopleMatch {
    const references = sourced.cellsFor("person");
    const cells = sourced.peopleRows().flatMap((row) => references[row] || []);
    const people = new Map(cells.map((cell) => [referenceKey(cell), cell]));
    const unknown = [...people].filter(([key]) => !this.byKey.has(key));
    const alike = new LookAlikes<Person>();
    for (const [key, person] of unknown.length > 0 ? this.byKey : []) alike.add(key, person);
    const unmatched = unknown
      .slice(0, UNMATCHED_SHOWN)
      .map(([key, reference]) => ({ reference, looksLike: alike.of(key)[0]?.reference ?? null }));
    return { total: people.size, matched: people.size - unknown.length, unmatched };
  }
}
