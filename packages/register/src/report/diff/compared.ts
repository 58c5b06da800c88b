// The part of a report that is compared. Codes are any text, since a report may be from a later release, and
// what an earlier release did not write is optional.
import type { IsoDate, Status } from "@attest/rulebook";
import type { ReadWith } from "../../check/outcome.js";

export interface ComparedMatter {
  code: string;
  endsOn: IsoDate | null;
  about: string | null;
  closedBy: { on: IsoDate; by: string; note?: string | undefined } | null;
}

export interface ComparedPerson {
  ref: string;
  name?: string | null | undefined;
  role?: string | null | undefined;
  status: Status;
  reason: string;
  dueOn: IsoDate | null;
  graceEndsOn: IsoDate | null;
  cycles: { status: Status }[];
  findings: { code: string; review: boolean }[];
  matters?: ComparedMatter[] | undefined;
  explanation: string;
}

export interface ComparedRegister {
  source: string;
  sha256: string;
  engagementRef: string;
  asAt: IsoDate;
  rulebook: { id: string; sha256: string; illustrative: boolean };
  readWith?: Record<keyof ReadWith, string | null> | undefined;
  extraction?: { model: string; source: string } | undefined;
  diagnostics: { severity: string }[];
  people: ComparedPerson[];
}

export interface ComparedFailure {
  source: string;
  engagementRef?: string | null | undefined;
}

export interface ComparedReport {
  registers: ComparedRegister[];
  failures: ComparedFailure[];
  passedOver?: string[] | undefined;
}
