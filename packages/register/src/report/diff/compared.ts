// The part of a report that is compared. Codes are any text, since a report may be from a later release.
import type { IsoDate, Status } from "@attest/rulebook";

export interface ComparedPerson {
  ref: string;
  status: Status;
  reason: string;
  dueOn: IsoDate | null;
  graceEndsOn: IsoDate | null;
  cycles: { status: Status }[];
  findings: { code: string; review: boolean }[];
  explanation: string;
}

export interface ComparedRegister {
  source: string;
  sha256: string;
  engagementRef: string;
  asAt: IsoDate;
  rulebook: { id: string; sha256: string; illustrative: boolean };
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
}
