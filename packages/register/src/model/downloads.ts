import type { IsoDate } from "@attest/rulebook";

/** Somebody whom a download lists. */
export interface ListedPerson {
  /** Their reference in the source that lists them. */
  ref: string;
  /** What reports call them, if that source says. */
  name: string | null;
  /** The engagement that they are listed on, or `null` on the firm's own roster. */
  engagement: string | null;
  /** The role that they are listed with. */
  role: string | null;
}

/** Somebody whose role differs between two downloads. `role` is the later one. */
export interface RoleChange extends ListedPerson {
  /** The role that they had before. */
  earlierRole: string;
  /** The day of the last download that gives the earlier role. */
  lastSeenOn: IsoDate;
  /** The day of the first download that gives the later one. */
  firstSeenOn: IsoDate;
}

/** What a check read of a firm's dated downloads, and what it took from the earlier ones. */
export interface Downloads {
  /** Each download, oldest first, with the files of it that a source read. */
  read: { day: IsoDate; files: { name: string; sha256: string }[] }[];
  /** The optional sources that the latest download lacks, each with the download that it was taken from. */
  older: { source: string; day: IsoDate; daysOld: number }[];
  /** Those whom the latest download lists, and the one before did not. */
  appeared: ListedPerson[];
  /** Those whom the latest download no longer lists, or is the first to give a leaving date. */
  went: ListedPerson[];
  /** Those whose role differs between the last two downloads. */
  changedRole: RoleChange[];
  /** Every earlier role that only the downloads show. Any of them may be a title that was merely corrected. */
  inferredRoles: RoleChange[];
}
