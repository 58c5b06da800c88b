// A rule engine has no dates or sorting, so its users prepare a flat record of facts for it.
import type { Attester } from "@attest/rulebook";
import { DUE_DAYS, itemsOf } from "./peer.js";

const DAY_MS = 86_400_000;

export interface EngineFacts {
  role: string | null;
  movement: string | null;
  waivedUntil: number;
  asAt: number;
  endsOn: number | null;
  dueOn: number | null;
  filedOn: number | null;
  coversTo: number | null;
  undeclared: boolean;
  declarations: number;
  /** The earliest day by which every holding of some declared name had gone. */
  goneOn: number | null;
}

/** The dates are known to be well formed. `Date.parse` would take several times as long. */
const dayOf = (date: string): number =>
  Date.UTC(+date.slice(0, 4), +date.slice(5, 7) - 1, +date.slice(8)) / DAY_MS;

export const dateOf = (day: number | null): string | null =>
  day === null ? null : new Date(day * DAY_MS).toISOString().slice(0, 10);

function goneOn(items: string[], holdings: Attester["holdings"]): number | null {
  let earliest = Infinity;
  for (const item of items) {
    const named = holdings.filter(({ relationship }) => itemsOf(relationship).includes(item));
    const disposals = named.map(({ disposedOn }) => (disposedOn ? dayOf(disposedOn) : Infinity));
    if (named.length > 0) earliest = Math.min(earliest, Math.max(...disposals));
  }
  return earliest === Infinity ? null : earliest;
}

export function engineFacts(attester: Attester, asAt: string): EngineFacts {
  const returns = attester.returns
    .filter(({ filedOn }) => filedOn <= asAt)
    .sort((a, b) => (a.filedOn + (a.coversTo ?? "") < b.filedOn + (b.coversTo ?? "") ? -1 : 1));
  const latest = returns.at(-1);
  const declarations = returns.map(({ declared }) => itemsOf(declared));

  const dueDays = DUE_DAYS[attester.role ?? ""];
  const endsOn = dueDays && attester.cycleOpenedOn ? dayOf(attester.cycleOpenedOn) + dueDays : null;
  let dueOn = endsOn;
  let waivedUntil = 0;
  let movement: Attester["rosterEvents"][number] | undefined;
  for (const event of attester.rosterEvents) {
    if (event.on && event.on > asAt) continue;
    if (event.kind === "extended") dueOn = dueOn && Math.max(dueOn, dayOf(event.until));
    else if (event.kind === "waived") waivedUntil = Math.max(waivedUntil, dayOf(event.until));
    else if (!movement || (event.on ?? "") > (movement.on ?? "")) movement = event;
  }

  return {
    role: attester.role,
    movement: movement?.kind ?? null,
    waivedUntil,
    asAt: dayOf(asAt),
    endsOn,
    dueOn,
    filedOn: latest ? dayOf(latest.filedOn) : null,
    coversTo: latest?.coversTo ? dayOf(latest.coversTo) : null,
    undeclared: returns.some(({ declared }) => declared === null),
    declarations: returns.length < 2 ? returns.length : new Set(declarations.map(String)).size,
    goneOn: goneOn(declarations.at(-1) ?? [], attester.holdings),
  };
}
