import type { Failure, Register } from "../model/register.js";
import type { Assessment } from "./assess.js";

/**
 * A register that was checked, with what ties the answers to their inputs.
 *
 * @public
 */
export interface CheckedRegister extends Assessment {
  /** What was read. `decisions[i]` is about `register.attesters[i]`. */
  register: Register;
  /** The SHA-256 of the file's bytes, in hexadecimal. */
  sha256: string;
  /** The SHA-256 of the rulebook, as JSON with its keys sorted and no white space. */
  rulebookSha256: string;
}

/**
 * A file or register that was not checked.
 *
 * @public
 */
export interface NotChecked extends Failure {
  /** It was not checked. */
  ok: false;
  /** The SHA-256 of the file's bytes, or `null` if they could not be read. */
  sha256: string | null;
}

/**
 * What came of checking one register. Every report is made from a sequence of these.
 *
 * @public
 */
export type Outcome = CheckedRegister | NotChecked;
