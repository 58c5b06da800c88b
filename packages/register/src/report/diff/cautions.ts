// What a reader must know before they trust a diff.
import { illustrativeNotice } from "@attest/rulebook";
import type { ReadWith } from "../../check/outcome.js";
import { modelNotice, passedOverNotice } from "../cautions.js";
import type { ComparedRegister, ComparedReport } from "../report.schema.js";
import { nameOf, SETTING_NAMES } from "../wording.js";
import { hasSeveralRulebooks } from "./pair-registers.js";
import type { ReportDiff, RulebookChange } from "./types.js";

/** The older register of each newer one. */
type Pairs = ReadonlyMap<ComparedRegister, ComparedRegister>;

function rulebooksOf({ registers }: ComparedReport): ComparedRegister["rulebook"][] {
  return [...new Map(registers.map(({ rulebook }) => [rulebook.sha256, rulebook])).values()];
}

/** Where no register is in both reports, it is the reports' own rulebooks that are compared. */
function rulebookChanges(older: ComparedReport, newer: ComparedReport, pairs: Pairs): RulebookChange[] {
  const compared =
    pairs.size > 0 || hasSeveralRulebooks(older) || hasSeveralRulebooks(newer)
      ? [...pairs].map(([after, before]) => ({ before: before.rulebook, after: after.rulebook }))
      : rulebooksOf(older).flatMap((before) => rulebooksOf(newer).map((after) => ({ before, after })));
  const changes = new Map<string, RulebookChange>();
  for (const { before, after } of compared) {
    if (before.sha256 === after.sha256) continue;
    changes.set(before.sha256 + after.sha256, {
      before: { id: before.id, sha256: before.sha256 },
      after: { id: after.id, sha256: after.sha256 },
    });
  }
  return [...changes.values()];
}

/** With the reports the wrong way round, all who have fallen overdue would seem to be resolved. */
function orderWarnings(pairs: Pairs): string[] {
  return [...pairs]
    .filter(([newer, older]) => newer.asAt < older.asAt)
    .map(
      ([newer, older]) =>
        `The newer report is as at ${newer.asAt}, and the older as at ${older.asAt}. They may be the wrong way round.`,
    );
}

/** The same bytes give other answers under other settings. A report that does not give its own is not compared. */
function settingWarnings(pairs: Pairs): string[] {
  return [...pairs].flatMap(([{ readWith: after }, { readWith: before }]) =>
    (Object.keys(SETTING_NAMES) as (keyof ReadWith)[]).flatMap((key) => {
      if (!before || !after || before[key] === after[key]) return [];
      const [then, now] = [before[key], after[key]].map(
        (value) => (key.endsWith("Sha256") ? value?.slice(0, 8) : value) ?? "none given",
      );
      return `The reports differ in their ${SETTING_NAMES[key].toLowerCase()}: ${then} then, and ${now} now. A change may come from that, and not from the facts.`;
    }),
  );
}

function warningsOfNewer({ registers, failures, passedOver }: ComparedReport): string[] {
  const leftOut = passedOverNotice({ passedOver });
  const withErrors = registers.filter(({ diagnostics }) =>
    diagnostics.some(({ severity }) => severity === "error"),
  );
  return [
    ...failures.map((failure) => `The newer report could not check ${nameOf(failure)}.`),
    ...withErrors.map(
      (register) => `In the newer report, ${nameOf(register)} has errors that its owner must review.`,
    ),
    ...(leftOut ? [`In the newer report: ${leftOut}`] : []),
  ];
}

/** Somebody on a register that has since been mended is listed as new, however long they have been overdue. */
function warningsOfOlder(older: ComparedReport, newer: ComparedReport): string[] {
  const stillFailing = new Set(newer.failures.map(nameOf));
  return older.failures
    .map(nameOf)
    .filter((name) => !stillFailing.has(name))
    .map((name) => `The older report could not check ${name}, so it has nobody from there to compare.`);
}

/** A diff shows statuses from both reports, so it carries the notices of both. */
function noticesOf(registers: readonly ComparedRegister[]): string[] {
  const notices = registers.flatMap((register) => [
    illustrativeNotice(register.rulebook),
    modelNotice(register),
  ]);
  return [...new Set(notices)].filter((notice) => notice !== null);
}

export function cautionsOf(
  older: ComparedReport,
  newer: ComparedReport,
  pairs: Pairs,
): Pick<ReportDiff, "rulebookChanges" | "warnings" | "notices"> {
  const ofNewer = new Set(noticesOf(newer.registers));
  const ofOlder = noticesOf(older.registers).filter((notice) => !ofNewer.has(notice));
  const warnings = [
    orderWarnings(pairs),
    settingWarnings(pairs),
    warningsOfNewer(newer),
    warningsOfOlder(older, newer),
  ];
  return {
    rulebookChanges: rulebookChanges(older, newer, pairs),
    warnings: [...new Set(warnings.flat())],
    notices: [...ofNewer, ...ofOlder.map((notice) => `In the older report: ${notice}`)],
  };
}
