/**
 * Reads and checks a register file of any format, from its bytes.
 *
 * @remarks
 * Start at {@link checkFile}. This entry runs in a browser, and loads the spreadsheet and JSON readers only
 * when a file needs them.
 *
 * @packageDocumentation
 */

export type { CheckedRegister, NotChecked, Outcome } from "./outcome.js";
