import { firstPlace, type Origin } from "../../../model/place.js";
import type { HoldingStatement } from "../../../model/statement.js";
import { type FactContext, invalidDate, type Misread, runTogether, unreadable } from "../context.js";
import { DASH, DATE_START, hasLetterOrDigit, ON, STATE, singleSpaced, splitAt } from "../phrases.js";
import type { Grammar } from "./facts.js";

// REFERENCE   RELATIONSHIP -- [acquired DATE,] current… | disposed DATE

const FORM = 'Write "REFERENCE   WHAT IS HELD -- current" or "REFERENCE   WHAT IS HELD -- disposed DATE".';
/** A whole state, where only words should be. A "current account" is something that is held. */
const EARLIER_STATE = new RegExp(
  String.raw`${DASH}\s*(?:current(?!\s+account)|(?:disposed|acquired)${ON}(?:${DATE_START}|${DASH}))`,
  "i",
);
const STATES = new RegExp(STATE, "gi");
/** A dash that is not the one of "disposed -- not recorded", which is reported as a date. */
const REMARK = /(?:--|\s[–—―]\s)(?!\s*not\s+(?:stated|recorded))/i;
const ACQUIRED = /^acquired(?::|\s+on\b|\b)/i;
const AFTER_ACQUIRED = /[,;]\s*(?=current|disposed)/i;
const DISPOSED = /^disposed(?::|\s+on\b|\b)/i;
const CURRENT = /^current/i;
const HIDDEN_DISPOSAL = new RegExp(`disposed${ON}${DATE_START}`, "i");

function withState(
  holding: HoldingStatement,
  state: string,
  { dates }: FactContext,
): HoldingStatement | Misread {
  if (CURRENT.test(state)) {
    const fix = "A holding cannot be both current and disposed of. Keep the state that is true.";
    return /disposed/i.test(state) && HIDDEN_DISPOSAL.test(state) ? unreadable(fix, state) : holding;
  }
  const [, disposed] = splitAt(state, DISPOSED);
  if (disposed === null) return unreadable(`This holding is neither current nor disposed of. ${FORM}`, state);
  const disposedOn = dates.read(disposed, firstPlace(holding.origin));
  return disposedOn ? { ...holding, disposedOn } : invalidDate(disposed, dates);
}

function withAcquisition(
  holding: HoldingStatement,
  text: string,
  context: FactContext,
): HoldingStatement | Misread {
  const [acquired, state] = splitAt(text, AFTER_ACQUIRED);
  const stated = withState(holding, state ?? "", context);
  if (stated.type === "misread") return stated;
  const acquiredOn = context.dates.read(acquired, firstPlace(holding.origin));
  return acquiredOn ? { ...stated, acquiredOn } : invalidDate(acquired, context.dates, text);
}

/** What is held, and what follows the last dash that opens a state. */
function splitState(text: string): [held: string, state: string] | null {
  let last = null;
  for (let match = STATES.exec(text); match; match = STATES.exec(text)) last = match;
  return last && [text.slice(0, last.index).trim(), text.slice(last.index + last[0].length)];
}

function read(text: string, ref: string, origin: Origin, context: FactContext): HoldingStatement | Misread {
  const parts = splitState(text);
  if (!parts) return unreadable(`This holding has no state. ${FORM}`, text);
  const [held, state] = parts;
  if (STATE.test(held) && EARLIER_STATE.test(held)) return runTogether(held, text);
  if (REMARK.test(state)) return unreadable(`A holding's state must follow its last "--". ${FORM}`, state);
  if (!hasLetterOrDigit(held)) return unreadable(`This line does not say what is held. ${FORM}`, text);

  const holding: HoldingStatement = {
    type: "holding",
    ref,
    origin,
    relationship: singleSpaced(held),
    disposedOn: null,
  };
  const [, acquisition] = splitAt(state, ACQUIRED);
  return acquisition === null
    ? withState(holding, state, context)
    : withAcquisition(holding, acquisition, context);
}

export const HOLDINGS: Grammar = { field: "holdings", form: FORM, opening: null, read };
