import type { Statement } from "../model/statement.js";

/** Far more errors than a register shows. */
const MAX_FAULTS = 20_000;

/** The statements of one register. A file may have millions of bad lines, so the later ones keep only their effects. */
export class StatementLog {
  readonly statements: Statement[] = [];
  /** How many errors were counted and not kept. */
  omitted = 0;
  private faults = 0;

  push(statement: Statement): void {
    if (statement.type === "unread" && statement.fault) this.faults += 1;
    if (statement.type !== "unread" || !statement.fault || this.faults <= MAX_FAULTS) {
      this.statements.push(statement);
      return;
    }
    this.omitted += 1;
    const { origin, refs, fields, detail } = statement;
    if (refs.length === 0) return;
    // A copy of a list has no spare room, which would be most of what is kept.
    this.statements.push({
      type: "unread",
      origin,
      fault: null,
      refs: refs.slice(),
      fields: fields.slice(),
      detail,
    });
  }
}
