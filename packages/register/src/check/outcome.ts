import type { Restricted } from "@attest/rulebook";
import type { DateOrder } from "../model/options.js";
import type { Failure, Register } from "../model/register.js";
import type { Assessment } from "./assess.js";

/** The settings that a register was read and checked with. Each is `null` if it was not given. */
export interface ReadWith {
  /** The order of day and month that was given for the whole run. */
  dateOrder: DateOrder | null;
  /** The time zone that was given, or else the layout's. */
  timeZone: string | null;
  /** The encoding that was given for the whole run. */
  encoding: string | null;
  /** The SHA-256 of the layout, as JSON with its keys sorted, no white space and no `$schema`. */
  layoutSha256: string | null;
  /** The SHA-256 of the list of restricted entities, in the same form. */
  restrictedSha256: string | null;
}

/** A register that was checked, with what ties the answers to their inputs. */
export interface CheckedRegister extends Assessment {
  /** What was read. `decisions[i]` is about `register.attesters[i]`. */
  register: Register;
  /**
   * The SHA-256 of the file's bytes, in hexadecimal. For a register that was joined from several files, it is
   * the SHA-256 of their hashes, sorted and each followed by a line feed.
   */
  sha256: string;
  /** The SHA-256 of the rulebook, as JSON with its keys sorted, no white space and no `$schema`. */
  rulebookSha256: string;
  /** The restricted entities that it was checked against, if any were given. */
  restricted?: Restricted;
  /** The settings that it was read and checked with. */
  readWith?: ReadWith;
}

/** A file or register that was not checked. */
export interface NotChecked extends Failure {
  /** It was not checked. */
  ok: false;
  /** The SHA-256 of the file's bytes, or `null` if they could not be read. */
  sha256: string | null;
}

/** What came of checking one register. Every report is made from a sequence of these. */
export type Outcome = CheckedRegister | NotChecked;
