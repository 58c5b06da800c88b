import type { Usage } from "../calls/usage.js";
import type { DueDateGrade, FieldsGrade, OwnerReviewGrade, StatusGrade } from "./graders.js";
import type { ProfileName } from "./profiles.js";

/** One answer that is not the label's. */
export interface Mistake {
  /** The label's `register_id`. */
  register: string;
  /** Who it is about, or `null` if it is about the register. */
  person: string | null;
  /** The label's key, such as `status`. It is `person_ref` for somebody who was dropped or invented. */
  field: string;
  /** What the label says. */
  labelled: string | null;
  /** What the profile said. */
  answered: string | null;
}

/** Why some registers were not read. */
export interface ReadingFailure {
  /** The diagnostic's code. */
  code: string;
  /** How many registers it happened to. */
  registers: number;
  /** What was said of the first. */
  message: string;
}

/** One row of the table. */
export interface ProfileScore extends StatusGrade, DueDateGrade, OwnerReviewGrade, FieldsGrade {
  /** The profile. */
  name: ProfileName;
  /** For `model-decides`, the answers that differ from `decide()` on the model's own facts. Otherwise `null`. */
  disagreements: number | null;
  /** What its calls used, or `null` if it made none. */
  usage: Usage | null;
  /** What they cost, or `null` if that was not measured. */
  cost: number | null;
  /** Why registers were not read. */
  failures: ReadingFailure[];
  /** The first 100 mistakes in the registers that were read. */
  mistakes: Mistake[];
}

/** A column in which one row does worse than another. */
export interface Regression {
  /** The key of the figure, such as `missedBreaches`. */
  column: string;
  /** The profile that did better: the row above or, between two runs, the same profile. */
  from: ProfileName;
  /** The profile that did worse. */
  to: ProfileName;
  /** The better figure, with its denominator. */
  before: string;
  /** The worse one. */
  after: string;
}

/** What an evaluation found, bound to all that went into it: `attest-extract eval --format json`. */
export interface Scorecard {
  /** The version of this format. */
  formatVersion: 1;
  /** The release that made it. */
  toolVersion: string;
  /** Hashes of the labelled files, the labels, the rulebook and, where they were used, a model's instructions and the restricted entities. */
  sha256: { corpus: string; labels: string; rulebook: string; prompt: string | null; restricted?: string };
  /** The name of the model, if one was used. */
  model: string | null;
  /** What must be said wherever the figures are shown. */
  notices: string[];
  /** The keys of the figures in which every profile does the same. */
  flat: string[];
  /** Where a row does worse than the row above. */
  regressions: Regression[];
  /** A row for each profile, in the order `box-tick`, `parser`, `model`, `model-decides`. */
  profiles: ProfileScore[];
}
