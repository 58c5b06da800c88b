import type { IsoDate, Status } from "@attest/rulebook";

/** Where somebody stood in one report. A difference in anything but the `explanation` is a change. */
export interface Standing {
  /** Their status. */
  status: Status;
  /** The code of the rule that decided, which is one row of a gate. */
  reason: string;
  /** The due date. */
  dueOn: IsoDate | null;
  /** The last day of grace. */
  graceEndsOn: IsoDate | null;
  /** How many of their returns are missing. */
  returnsMissing: number;
  /** The codes of their findings that need the owner's review. */
  reviewFindings: string[];
  /** How many of their matters are open. Absent if they were not decided, or the report does not list matters. */
  openMatters?: number;
  /** Why they have their status. */
  explanation: string;
}

/** A matter that was closed between two reports. */
export interface ClosedMatter {
  /** The kind of matter. */
  code: string;
  /** The end of the cycle that it concerns, if it concerns one. */
  endsOn: IsoDate | null;
  /** The item, question or restricted entity that it concerns, if any. */
  about: string | null;
  /** The day it was closed. */
  on: IsoDate;
  /** Who closed it. */
  by: string;
  /** Why, if they said. */
  note: string | null;
}

/** One person, in two reports. */
export interface PersonChange {
  /** Who it is. */
  ref: string;
  /** What the register calls them, if it says. */
  name?: string | null;
  /** The engagement. */
  engagementRef: string;
  /** The rulebook, in the later of the reports that has them. */
  rulebookId?: string;
  /** The file, in the later of the reports that has them. */
  source: string;
  /** Where they stood, or `null` if the older report does not have them. */
  before: Standing | null;
  /** Where they stand, or `null` if the newer report does not have them. */
  after: Standing | null;
  /** Present when `after` is `null`: they are off the roster, or their register was not checked or not given. */
  goneBecause?: "off_roster" | "register_failed" | "register_absent";
  /**
   * Present if they came off the worklist only because they left, changed role, went on leave or were marked as a
   * joiner. That resolves nothing.
   */
  excusedBecause?: "left" | "changed_role" | "waived" | "joiner";
  /** The matters that have been closed since the older report. Present if there are any. */
  closed?: ClosedMatter[];
  /** The matters that need a decision, in the later of the reports that has them. Present if there are any. */
  open?: Pick<ClosedMatter, "code" | "endsOn" | "about">[];
}

/** Two different rulebooks, one from each report. */
export interface RulebookChange {
  /** The one in the older report. */
  before: { id: string; sha256: string };
  /** The one in the newer report. */
  after: { id: string; sha256: string };
}

/** What differs between two reports. Nobody is in more than one list. */
export interface ReportDiff {
  /** The version of this format. */
  formatVersion: 1;
  /** Those who are on the worklist in the newer report, and were not in the older. */
  new: PersonChange[];
  /** Those who differ in another way, such as by becoming `not_determinable`, and newcomers who need review. */
  changed: PersonChange[];
  /**
   * Those with nothing left to chase, review or close, who either came off the worklist or had a matter closed. Coming off
   * it only by leaving, changing role or going on leave does not count.
   */
  resolved: PersonChange[];
  /** Those whom only the older report has. Nothing is known of them now, so they are not resolved. */
  gone: PersonChange[];
  /** How many people are only in the newer report, and need neither chasing nor review. */
  added: number;
  /** How many people stand as they did. */
  unchanged: number;
  /** Each change of rulebook, once. */
  rulebookChanges: RulebookChange[];
  /** What either report did not check, what the newer could not read in full, and how their days and settings differ. */
  warnings: string[];
  /** The notices of both reports: of illustrative rulebooks, and of what a model read. */
  notices: string[];
}
