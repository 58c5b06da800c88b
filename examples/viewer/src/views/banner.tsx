// The verdict, with everything that a reader must know before they trust it, and the reports.
import type { DiagnosticCode } from "@attest/register";
import { counted } from "@attest/rulebook/internal";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { engine } from "../engine.js";
import { asAt, chosenPreset, dateOrder, isBusy, ownRulebooks, today } from "../state/check.js";
import { download, filesOf, sample } from "../state/files.js";
import { editColumns, editRulebook } from "../state/screen.js";
import type { Refusal } from "../worker/check.js";
import type { Overview } from "../worker/overview.js";
import type { ReportFormat } from "../worker/reports.js";
import { Button, Notice, Prose, type Tone } from "./parts.js";

const CAUTIONS_SHOWN = 3;

const REPORTS: [ReportFormat, string][] = [
  ["reminders", "Reminders"],
  ["xlsx", "Workbook"],
  ["html", "Report to print"],
  ["history", "History"],
  ["csv", "CSV"],
  ["json", "JSON"],
];

/** The diagnostics that a layout may answer. */
const ABOUT_COLUMNS: readonly DiagnosticCode[] = [
  "missing_column",
  "missing_source",
  "ambiguous_source",
  "unused_column",
  "unused_sheet",
];
/** And those that it may answer where it has sources. */
const ABOUT_ROWS: readonly DiagnosticCode[] = [
  "unknown_person",
  "ambiguous_person",
  "unreadable_line",
  "invalid_date",
];

export function Refusals({ refusals }: { refusals: readonly Refusal[] }) {
  return (
    <>
      {refusals.map(({ what, problems }) => (
        <Notice tone="error">
          <b>{what} cannot be used.</b>
          <ul>
            {problems.map(({ path, message }) => (
              <li>
                {path && <code>{path}</code>}
                {path ? `: ${message}` : message.replace(/^is /, "It is ")}
              </li>
            ))}
          </ul>
        </Notice>
      ))}
    </>
  );
}

function Cautions({ tone, cautions }: { tone: Tone; cautions: readonly string[] }) {
  if (cautions.length === 0) return null;
  const more = cautions.length - CAUTIONS_SHOWN;
  return (
    <Notice
      tone={tone}
      action={<a href="#registers">{more > 0 ? `See ${counted(more, "more", "more")}` : "See where"}</a>}
    >
      {cautions.slice(0, CAUTIONS_SHOWN).map((caution) => (
        <p>
          <Prose text={caution} />
        </p>
      ))}
    </Notice>
  );
}

/** The packages' messages name no control, so the page adds the ones that would answer them. */
function Remedies({ overview: { codes, sources } }: { overview: Overview }) {
  const has = (...wanted: DiagnosticCode[]) => wanted.some((code) => codes.includes(code));
  const isAboutRows = sources.length > 0 && has(...ABOUT_ROWS);
  return (
    <div class="row">
      {(has(...ABOUT_COLUMNS) || isAboutRows) && (
        <Button onClick={editColumns}>Say what the columns are</Button>
      )}
      {has("no_as_at") && <Button onClick={() => (asAt.value = today())}>Check as at today</Button>}
      {has("ambiguous_date") && (
        <>
          <Button onClick={() => (dateOrder.value = "dmy")}>Read dates day first</Button>
          <Button onClick={() => (dateOrder.value = "mdy")}>Read dates month first</Button>
        </>
      )}
    </div>
  );
}

function UnknownRoles({ overview: { codes, rulebooks } }: { overview: Overview }) {
  if (!codes.includes("unknown_role")) return null;
  const own = ownRulebooks.value;
  const sort = own.map((file) => (
    <Button key={file.name} look="primary" onClick={() => editRulebook(file, rulebooks.get(file.name))}>
      Sort the job titles{own.length > 1 && ` in ${file.name}`}
    </Button>
  ));
  const make = (
    <Button look="primary" onClick={() => editRulebook()}>
      Make your rulebook
    </Button>
  );
  return (
    <Notice tone="info" action={own.length > 0 ? sort : make}>
      Some of your job titles are not in the rulebook, so their people cannot be decided.
    </Notice>
  );
}

function Downloads() {
  const [writing, setWriting] = useState<ReportFormat>();
  const [remark, setRemark] = useState("");
  const write = async (format: ReportFormat) => {
    setWriting(format);
    const report = await engine.report(format).finally(() => setWriting(undefined));
    download(report.name, report.blob);
    setRemark(
      report.remark && `${report.name}: ${report.remark} attest sends nothing: use the file in a mail merge.`,
    );
  };
  return (
    <div class="downloads">
      <fieldset class="row" aria-label="Download">
        <span aria-hidden="true">Download</span>
        {REPORTS.map(([format, title]) => (
          <Button
            key={format}
            label={`Download ${title}`}
            isDisabled={writing === format}
            onClick={() => write(format)}
          >
            {writing === format ? "Writing…" : title}
          </Button>
        ))}
      </fieldset>
      <p class="hint" aria-live="polite">
        {remark}
      </p>
    </div>
  );
}

function subheadOf({ engagements, days, rulebookIds, restricted }: Overview): string {
  const what = engagements.length === 1 ? engagements[0] : counted(engagements.length, "engagement");
  const when = days.length > 1 ? `${days[0]} to ${days.at(-1)}` : days[0];
  const under = `${rulebookIds.length > 1 ? "rulebooks" : "rulebook"} ${rulebookIds.join(" and ")}`;
  const list =
    restricted === undefined
      ? ""
      : `, with ${counted(restricted, "restricted entity", "restricted entities")}`;
  return `${what}, as at ${when}, under ${under}${list}.`;
}

function sampleNotice(): VNode | null {
  if (!sample.value) return null;
  const isOwn = ownRulebooks.value.length > 0 || chosenPreset.value;
  const hasOwn = filesOf("rulebook").some(({ isSample }) => isSample);
  return (
    <Notice tone="info">
      This is a sample, and its people are invented.
      {isOwn &&
        ` It is checked under the rulebook that you chose, and not under ${hasOwn ? "its own" : "IAR-1"}.`}
    </Notice>
  );
}

export function Banner({ overview }: { overview: Overview | undefined }) {
  const hasAnswer = overview && overview.registers + overview.failures + overview.refusals.length > 0;
  return (
    <section class="card stack banner">
      <div role="status">
        <h2 id="headline">{hasAnswer ? overview.headline : "Checking…"}</h2>
        {hasAnswer && (
          <p id="subhead">
            {overview.registers > 0 ? (
              <Prose text={subheadOf(overview)} />
            ) : (
              "Nobody can be taken as clear until this is put right."
            )}
            {isBusy.value && <span class="checking"> Checking again…</span>}
          </p>
        )}
      </div>
      {hasAnswer && (
        <>
          <div id="notices" class="stack">
            <Refusals refusals={overview.refusals} />
            <UnknownRoles overview={overview} />
            <Cautions tone="error" cautions={overview.faults} />
            <Cautions tone="warning" cautions={overview.warnings} />
            {[...overview.passedOver, ...overview.notices].map((notice) => (
              <Notice tone="warning">{notice}</Notice>
            ))}
            {sampleNotice()}
          </div>
          <Remedies overview={overview} />
          <a class="to-inputs" href="#inputs">
            Files, rulebook and date
          </a>
          {overview.registers > 0 && <Downloads />}
        </>
      )}
    </section>
  );
}
