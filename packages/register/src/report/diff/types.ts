import type { IsoDate, Status } from "@attest/rulebook";

/**
 * Where somebody stood in one report. A difference in anything but the `explanation` is a change.
 *
 * @public
 */
export interface Standing {
  /** Their status. */
  status: Status;
  /** The row that decided. */
  reason: string;
  /** The due date. */
  dueOn: IsoDate | null;
  /** The last day of grace. */
  graceEndsOn: IsoDate | null;
  /** How many of their returns are missing. */
  returnsMissing: number;
  /** The codes of their findings that need the owner's review. */
  reviewFindings: string[];
  /** Why they have their status. */
  explanation: string;
}

/**
 * One person, in two reports.
 *
 * @public
 */
export interface PersonChange {
  /** Who it is. */
  ref: string;
  /** The engagement. */
  engagementRef: string;
  /** The file, in the later of the reports that has them. */
  source: string;
  /** Where they stood, or `null` if the older report does not have them. */
  before: Standing | null;
  /** Where they stand, or `null` if the newer report does not have them. */
  after: Standing | null;
  /** Present when `after` is `null`: they are off the roster, or their register was not checked or not given. */
  goneBecause?: "off_roster" | "register_failed" | "register_absent";
}

/**
 * Two different rulebooks, one from each report.
 *
 * @public
 */
export interface RulebookChange {
  /** The one in the older report. */
  before: { id: string; sha256: string };
  /** The one in the newer report. */
  after: { id: string; sha256: string };
}

/**
 * What differs between two reports. Nobody is in more than one list.
 *
 * @public
 */
export interface ReportDiff {
  /** The version of this format. */
  formatVersion: 1;
  /** Those who are on the worklist, and were not. */
  new: PersonChange[];
  /** Those who differ in another way, such as by becoming `not_determinable`, and newcomers who need review. */
  changed: PersonChange[];
  /** Those who were on the worklist, and are now `satisfied`, `not_required` or `not_yet_due` with nothing to review. */
  resolved: PersonChange[];
  /** Those whom only the older report has. Nothing is known of them now, so they are not resolved. */
  gone: PersonChange[];
  /** How many people only the newer report has, of whom nothing is needed. */
  added: number;
  /** How many people stand as they did. */
  unchanged: number;
  /** Each change of rulebook, once. */
  rulebookChanges: RulebookChange[];
  /** What either report did not check, what the newer could not read in full, and whether it is the earlier. */
  warnings: string[];
  /** The notices of both reports: of illustrative rulebooks, and of what a model read. */
  notices: string[];
}
