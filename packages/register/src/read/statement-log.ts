import type { Fault, Statement, UnreadStatement } from "../model/statement.js";

/** Far more errors than a register shows. */
const MAX_FAULTS = 20_000;

function isSameList(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((each, at) => each === b[at]);
}

/**
 * The statements of one register. A file may have millions of bad lines, so the later ones keep only their effects,
 * and one that has just the effect of the one before is only counted.
 */
export class StatementLog {
  readonly statements: Statement[] = [];
  /** How many errors were counted and not kept. */
  omitted = 0;
  private faults = 0;
  private lastEffect: UnreadStatement | undefined;

  /** Works out a fault if it would be kept, and otherwise counts it. */
  faultIfKept(fault: () => Fault): Fault | null {
    if (this.faults < MAX_FAULTS) return fault();
    this.omitted += 1;
    return null;
  }

  push(statement: Statement): void {
    if (statement.type === "unread" && this.faults >= MAX_FAULTS) this.pushEffect(statement);
    else {
      if (statement.type === "unread" && statement.fault) this.faults += 1;
      this.statements.push(statement);
    }
  }

  private pushEffect({ origin, fault, refs, fields, detail }: UnreadStatement): void {
    if (fault) this.omitted += 1;
    const last = this.lastEffect;
    if (refs.length === 0 || (last && isSameList(last.refs, refs) && isSameList(last.fields, fields))) return;
    // A copy of a list has no spare room, which would be most of what is kept.
    this.lastEffect = {
      type: "unread",
      origin,
      fault: null,
      refs: refs.slice(),
      fields: fields.slice(),
      detail,
    };
    this.statements.push(this.lastEffect);
  }
}
