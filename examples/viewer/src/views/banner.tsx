// The verdict, with everything that a reader must know before they trust it, and the reports.
import type { DateOrder, DiagnosticCode } from "@attest/register";
import type { RefusedSettings } from "@attest/register/files";
import type { RulebookData } from "@attest/rulebook";
import { counted } from "@attest/rulebook/internal";
import { useState } from "preact/hooks";
import { engine } from "../engine.js";
import { inUse, layoutOf, sourcesOf } from "../firm/firm.js";
import { asAt, isBusy } from "../state/check.js";
import { download, today } from "../state/files.js";
import { firm, setLayout } from "../state/firm.js";
import { editColumns, editRulebook } from "../state/screen.js";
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

/** The diagnostics that another control answers, or that no choice of columns can. */
const NOT_OF_COLUMNS: readonly DiagnosticCode[] = ["unknown_role", "no_as_at", "filed_after_as_at"];

export function Refusals({ refusals }: { refusals: readonly RefusedSettings[] }) {
  return refusals.map(({ file, what, problems }) =>
    what === "layout" && layoutOf(firm.value)?.sources ? (
      <Notice tone="error" action={<Button onClick={editColumns}>Finish it</Button>}>
        You have not finished saying what the columns are.
      </Notice>
    ) : (
      <Notice tone="error">
        <b>
          The {what} {file} cannot be used.
        </b>{" "}
        Add a sound copy, or leave it out{what === "restricted list" ? "." : " and make another here."}
        <ul>
          {problems.map(({ path, message }) => (
            <li>{path ? `${path}: ${message}` : message.replace(/^is /, "It is ")}</li>
          ))}
        </ul>
      </Notice>
    ),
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
function Remedies({ overview: { codes } }: { overview: Overview }) {
  const has = (code: DiagnosticCode) => codes.includes(code);
  const isJoined = sourcesOf(firm.value).length > 0;
  const isOfColumns = codes.some((code) =>
    isJoined ? !NOT_OF_COLUMNS.includes(code) : code.endsWith("_column"),
  );
  const readDates = (dateOrder: DateOrder) =>
    setLayout("the order of dates", (was) => ({ ...was, dateOrder }));
  return (
    <div class="row">
      {isOfColumns && <Button onClick={editColumns}>Look at the columns</Button>}
      {has("no_as_at") && <Button onClick={() => (asAt.value = today())}>Check as at today</Button>}
      {has("ambiguous_date") && (
        <>
          <Button onClick={() => readDates("dmy")}>Read dates day first</Button>
          <Button onClick={() => readDates("mdy")}>Read dates month first</Button>
        </>
      )}
    </div>
  );
}

/** What the records have, and no rulebook speaks of. */
function RulebookGaps({ overview: { codes, unexplained } }: { overview: Overview }) {
  const questions = sourcesOf(firm.value).flatMap(({ answers = {} }) => Object.values(answers));
  const unasked = questions.find((header) => unexplained.includes(header));
  const gap = codes.includes("unknown_role")
    ? "Some of your job titles are not in the rulebook, so their people cannot be decided."
    : unasked && `No rulebook says which answers to "${unasked}" are in order.`;
  if (!gap) return null;
  const own = inUse(firm.value, "rulebook");
  const sort = own.map(({ path, data }) => (
    <Button key={path} look="primary" onClick={() => editRulebook(path)}>
      Settle it in {(data as RulebookData | undefined)?.id}
    </Button>
  ));
  const make = (
    <Button look="primary" onClick={() => editRulebook()}>
      Make your rulebook
    </Button>
  );
  return (
    <Notice tone="info" action={own.length > 0 ? sort : make}>
      {gap}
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
        <span class="hint" aria-hidden="true">
          Download
        </span>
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

export function Banner({ overview }: { overview: Overview | undefined }) {
  const hasAnswer = overview && overview.registers + overview.failures + overview.refusals.length > 0;
  return (
    <section class="card stack banner">
      <div role="status">
        <h2 id="headline">{hasAnswer ? overview.headline : "Checking…"}</h2>
        {hasAnswer && (
          <p id="subhead" class="hint">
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
            <RulebookGaps overview={overview} />
            <Cautions tone="error" cautions={overview.faults} />
            <Cautions tone="warning" cautions={overview.warnings} />
            {[...overview.passedOver, ...overview.notices].map((notice) => (
              <Notice tone="warning">{notice}</Notice>
            ))}
            {firm.value.sample && <Notice tone="info">This is a sample, and its people are invented.</Notice>}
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
