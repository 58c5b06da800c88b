import { readFileSync } from "node:fs";
import { about, change, filing, interest, member } from "../support/facts.js";
import type { Facts } from "../support/scripted-model.js";

/** A register as people write one, what a model that follows the instructions says of it, and who needs chasing. */
export interface Reading {
  text: string;
  facts: Required<Facts>;
  statuses: Record<string, string>;
}

const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}.txt`, import.meta.url), "utf8");

export const thread = (): Reading => ({
  text: fixture("thread"),
  facts: {
    register: [about([5], "engagement", "ENG-2210-LM"), about([9], "as_at", "30 June 2026")],
    people: [
      member([11], "Marta Quill", "engagement lead", "3 November 2025"),
      member([14], "Owen Pryce", "quality reviewer", "20 October 2025"),
      member([18], "Sana Iqbal", "senior manager", "1 April 2025"),
      member([21], "Dev Anand", "specialist advisor", "1 April 2025"),
    ],
    returns: [
      filing([11, 12], "Marta Quill", "6 May 2026", "31 May 2026", "Nothing to declare"),
      filing([14, 15, 16], "Owen Pryce", "2 April 2026", "30 April 2026", "shares in Harwick plc"),
    ],
    holdings: [interest([14, 16], "Owen Pryce", "shares in Harwick plc", "12 March 2026")],
    changes: [change([21], "Dev Anand", "vacated", "10 February 2026")],
  },
  statuses: {
    "Marta Quill": "satisfied",
    "Owen Pryce": "contradicted",
    "Sana Iqbal": "missing",
    "Dev Anand": "not_required",
  },
});

export const meeting = (): Reading => ({
  text: fixture("meeting"),
  facts: {
    register: [about([1], "engagement", "ENG-8841-RS"), about([2], "as_at", "30 June 2026")],
    people: [
      member([9], "Helen Voss", "engagement lead", "1 December 2025"),
      member([10], "Ravi Menon", "senior manager", "2 June 2025"),
      member([11], "Lucy Tran", "specialist advisor"),
      member([12], "Gareth Bowen", "quality reviewer", "1 September 2025"),
    ],
    returns: [
      filing([15], "Helen Voss", "20 May 2026", "31 May 2026", "no interests to report"),
      filing([16], "Ravi Menon", "12 May 2026", "30 June 2026", "a mortgage with Northgate Bank"),
    ],
    holdings: [interest([16, 17], "Ravi Menon", "the mortgage with Northgate Bank")],
    changes: [change([11], "Lucy Tran", "joined_mid_cycle", "15 June 2026")],
  },
  statuses: {
    "Helen Voss": "satisfied",
    "Ravi Menon": "satisfied",
    "Lucy Tran": "not_required",
    "Gareth Bowen": "missing",
  },
});

export const table = (): Reading => ({
  text: fixture("table"),
  facts: {
    register: [about([2], "engagement", "BC-2026-114"), about([2], "as_at", "30/06/2026")],
    people: [
      member([6], "Okafor, Ada", "Engagement Lead", "03/11/2025"),
      member([7], "Berg, Nils", "Quality Reviewer", "20/10/2025"),
      member([8], "Shah, Mina", "Senior Manager", "01/04/2025"),
      member([9], "Doyle, Finn", "Specialist Advisor", "01/04/2025"),
      member([10], "May, Theo", "Senior Manager", "01/06/2025"),
    ],
    returns: [
      filing([6], "Okafor, Ada", "06/05/2026", "31/05/2026", "None"),
      filing([7], "Berg, Nils", "02/04/2026", "30/04/2026", "Harwick plc shares"),
      filing([10], "May, Theo", "14/05/2026", "14/05/2026", "ISA", "rental flat"),
    ],
    holdings: [interest([7], "Berg, Nils", "Harwick plc shares", "12/03/2026")],
    changes: [change([9], "Doyle, Finn", "vacated", "10/02/2026")],
  },
  statuses: {
    "Okafor, Ada": "satisfied",
    "Berg, Nils": "contradicted",
    "Shah, Mina": "missing",
    "Doyle, Finn": "not_required",
    "May, Theo": "stale",
  },
});

export const list = (): Reading => ({
  text: fixture("list"),
  facts: {
    register: [
      about([1], "engagement", "ENG-3307-PB"),
      about([1], "as_at", "30 June 2026"),
      about([1], "rulebook", "IAR-1"),
    ],
    people: [
      member([3, 4], "Dr. Amara Nwosu", "Engagement Lead", "3 Nov 2025"),
      member([9, 10], "J. P. Keller", "Quality Reviewer", "20 Oct 2025"),
      member([16, 17], "Will Hart", "Senior Manager", "1 Apr 2025"),
      member([20, 21], "Zoë O'Neill", "Senior Manager", "2 Jun 2025"),
    ],
    returns: [
      filing([3, 5, 6, 7], "Dr. Amara Nwosu", "6 May 2026", "31 May 2026", "no interests to report"),
      filing([9, 11, 12, 13], "J. P. Keller", "2 Apr 2026", "30 Apr 2026", "shares in Harwick plc"),
    ],
    holdings: [interest([9, 14], "J. P. Keller", "Shares in Harwick plc", "12 Mar 2026")],
    changes: [change([20, 22], "Zoë O'Neill", "waived", "1 Mar 2026", "30 Sep 2026")],
  },
  statuses: {
    "Dr. Amara Nwosu": "satisfied",
    "J. P. Keller": "contradicted",
    "Will Hart": "missing",
    "Zoë O'Neill": "not_required",
  },
});

export const letter = (): Reading => ({
  text: fixture("letter"),
  facts: {
    register: [about([3], "engagement", "ENG-6120-TA"), about([3], "as_at", "30 June 2026")],
    people: [
      member([5], "Clara Fenn", "engagement lead", "3 November 2025"),
      member([7], "Ivo Marsh", "senior managers", "2 June 2025"),
      member([7], "Tess Lowe", "senior managers", "2 June 2025"),
      member([10], "Hugo Reyes", "quality reviewer", "20 October 2025"),
    ],
    returns: [
      filing([5, 6], "Clara Fenn", "6 May 2026", "31 May 2026", "no interests to report"),
      filing([7, 8, 9], "Ivo Marsh", "11 May 2026", "31 May 2026", "a loan from his brother-in-law"),
    ],
    holdings: [],
    changes: [change([7, 9, 10], "Tess Lowe", "extended", "28 May 2026", "31 July 2026")],
  },
  statuses: {
    "Clara Fenn": "satisfied",
    "Ivo Marsh": "stale",
    "Tess Lowe": "not_yet_due",
    "Hugo Reyes": "missing",
  },
});
