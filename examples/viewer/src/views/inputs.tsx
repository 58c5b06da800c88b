// Everything by which the user says what to check: the first screen, and the column beside the results.
import type { TemplateFormat } from "@attest/register/files";
import { IAR1 } from "@attest/rulebook";
import { PRESET_NAMES } from "@attest/rulebook/authoring";
import { counted, groupBy } from "@attest/rulebook/internal";
import { useRef, useState } from "preact/hooks";
import { engine } from "../engine.js";
import { listFiles, listFolder } from "../folders.js";
import { SAMPLES } from "../samples.js";
import {
  asAt,
  chosenPreset,
  dateOrder,
  dueWithin,
  encoding,
  overview,
  ownRulebooks,
  rulebooks,
  today,
} from "../state/check.js";
import {
  addFiles,
  download,
  files,
  filesOf,
  isUnsaved,
  nameInList,
  removeFiles,
  replaced,
  sample,
  showSample,
} from "../state/files.js";
import { editColumns, editRulebook } from "../state/screen.js";
import type { Held, Kind } from "../worker/intake.js";
import { DATE_ORDERS } from "./columns/export.js";
import { Button, DateInput, Dialog, Field, Hint, type Parent, Select } from "./parts.js";
import { presetTitle, RulebookWords } from "./rulebook/words.js";

const TEMPLATES: [TemplateFormat, string, string][] = [
  ["xlsx", "Excel", "register.xlsx"],
  ["csv", "CSV", "register.csv"],
  ["text", "Text", "register.txt"],
];

const KIND_LABELS: Partial<Record<Kind, string>> = {
  rulebook: "Rulebook",
  layout: "Layout",
  restricted: "Restricted list",
  resolutions: "Closed matters",
};

const ENCODINGS = [
  ["", "Unicode or Western"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
  ["windows-1253", "Greek"],
  ["windows-1254", "Turkish"],
  ["windows-1255", "Hebrew"],
  ["windows-1256", "Arabic"],
  ["shift_jis", "Japanese"],
  ["gb18030", "Simplified Chinese"],
  ["big5", "Traditional Chinese"],
  ["euc-kr", "Korean"],
] as const;

const DAYS_AHEAD = [7, 14, 30, 60, 90].map((days) => [String(days), counted(days, "day")] as const);

function FilePicker({ isFolder, look = "", children }: Parent & { isFolder?: boolean; look?: string }) {
  const take = (input: HTMLInputElement) => {
    const chosen = [...(input.files ?? [])];
    if (chosen.length > 0) addFiles(isFolder ? listFolder(chosen) : listFiles(chosen));
    // Or choosing the same file again, once it is corrected, would do nothing.
    input.value = "";
  };
  return (
    <label class={`button ${look}`}>
      {children}
      <input
        type="file"
        class="unseen"
        multiple
        {...{ webkitdirectory: isFolder }}
        onChange={({ currentTarget }) => take(currentTarget)}
      />
    </label>
  );
}

export function Welcome({ children }: Parent) {
  return (
    <section class="card stack welcome">
      <div>
        <h2 id="headline">See who needs chasing, and why</h2>
        <p>Nothing has been checked yet. Start with the files that you already have.</p>
      </div>
      {children}
      <div class="drop">
        <b>Drop your files or a folder here</b>
        <Hint>
          An HR export, a form's responses, a tracker or a register, as Excel, CSV or text. If you have saved
          a layout, a rulebook or resolutions, drop them in too.
        </Hint>
        <div class="row">
          <FilePicker look="primary">Choose files</FilePicker>
          <FilePicker isFolder>Choose a folder</FilePicker>
        </div>
      </div>
      <h3>Or try a sample</h3>
      <div class="samples">
        {SAMPLES.map((each) => (
          <Button key={each.title} onClick={() => showSample(each)}>
            <b>{each.title}</b>
            <span class="hint">{each.about}</span>
          </Button>
        ))}
      </div>
      <h3>Or start from a blank register</h3>
      <div class="row">
        {TEMPLATES.map(([format, title, name]) => (
          <Button key={format} onClick={async () => download(name, await engine.template(format))}>
            {title} template
          </Button>
        ))}
      </div>
    </section>
  );
}

/** A folder is one line, however many files it has. */
function FileList({ held }: { held: readonly Held[] }) {
  const list = useRef<HTMLUListElement>(null);
  const remove = (lost: readonly Held[]) => {
    list.current?.closest("aside")?.focus({ preventScroll: true });
    return removeFiles(lost);
  };
  return (
    <ul ref={list} class="chosen">
      {[...groupBy(held, nameInList)].map(([name, group]) => {
        const [{ kind, folder }] = group;
        const label = KIND_LABELS[kind] ?? (folder && counted(group.length, "file"));
        return (
          <li key={name}>
            <div>
              {name}
              <Hint>{[label, group.some(isUnsaved) && "not saved"].filter(Boolean).join(", ")}</Hint>
            </div>
            <Button look="quiet" label={`Remove ${name}`} onClick={() => remove(group)}>
              ×
            </Button>
          </li>
        );
      })}
    </ul>
  );
}

function Files() {
  const held = files.value.filter(({ kind }) => kind !== "rulebook");
  if (held.length === 0) return null;
  const hasRecords = filesOf("records").length > 0;
  const lost = sample.value ? files.value.filter(({ isSample }) => isSample) : files.value;
  return (
    <section class="stack">
      <header>
        <h2>Files</h2>
        <Button look="link" onClick={() => removeFiles(lost)}>
          {sample.value ? "Close the sample" : "Remove all"}
        </Button>
      </header>
      <FileList held={held} />
      {hasRecords && (
        <div class="row">
          <FilePicker>Add files</FilePicker>
          <FilePicker isFolder>Add a folder</FilePicker>
          <Button onClick={editColumns}>Columns and layout</Button>
        </div>
      )}
    </section>
  );
}

function Rulebooks() {
  const [isReading, setReading] = useState(false);
  const usable = overview.value?.rulebooks;
  const own = ownRulebooks.value;
  const inWords =
    rulebooks.value.length > 0 ? rulebooks.value.flatMap(({ name }) => usable?.get(name) ?? []) : [IAR1];
  const presets = PRESET_NAMES.map((name) => [name, `${presetTitle(name)} (illustrative)`] as const);
  const otherwise = filesOf("rulebook").length > 0 ? "The sample's own" : "None chosen: IAR-1 applies";
  return (
    <section class="stack">
      <header>
        <h2>Rulebook</h2>
        {inWords.length > 0 && (
          <Button look="link" onClick={() => setReading(true)}>
            Read in words
          </Button>
        )}
      </header>
      {own.length > 0 ? (
        <FileList held={own} />
      ) : (
        <Select
          label="Preset"
          value={chosenPreset.value}
          choices={[["", otherwise], ...presets]}
          onChange={(to) => (chosenPreset.value = to)}
        />
      )}
      <div class="row">
        {own
          .filter(({ name }) => usable?.has(name))
          .map((file) => (
            <Button key={file.name} onClick={() => editRulebook(file, usable?.get(file.name))}>
              Change {own.length > 1 ? file.name : "it"}
            </Button>
          ))}
        <Button onClick={() => editRulebook()}>{own.length > 0 ? "Make another" : "Make your own"}</Button>
        <FilePicker>{own.length > 0 ? "Load another" : "Load one"}</FilePicker>
      </div>
      {isReading && (
        <Dialog look="panel" title="The rulebook in words" onClose={() => setReading(false)}>
          {inWords.map((rulebook) => (
            <RulebookWords rulebook={rulebook} />
          ))}
        </Dialog>
      )}
    </section>
  );
}

function Dates() {
  const [day = "", another] = overview.value?.days ?? [];
  return (
    <section class="stack">
      <header>
        <h2>As at</h2>
        {asAt.value && (
          <Button look="link" onClick={() => (asAt.value = null)}>
            Reset the date
          </Button>
        )}
      </header>
      <div class="row">
        <DateInput
          label="As at"
          value={asAt.value ?? (another ? "" : day)}
          onChange={(to) => (asAt.value = to)}
        />
        <Button onClick={() => (asAt.value = today())}>Today</Button>
      </div>
      <Hint>
        {!asAt.value &&
          !sample.value?.asAt &&
          "A register is checked on its own date, and exports as at today."}
      </Hint>
      <Field label="Coming due means within">
        <Select
          value={String(dueWithin.value)}
          choices={DAYS_AHEAD}
          onChange={(to) => (dueWithin.value = Number(to))}
        />
      </Field>
    </section>
  );
}

export function Inputs() {
  return (
    <aside id="inputs" class="inputs" aria-label="What to check" tabIndex={-1}>
      <p id="replaced" class="hint" aria-live="polite">
        {replaced.value.length > 0 && `Replaced the earlier ${replaced.value.join(", ")}.`}
      </p>
      <Files />
      <Rulebooks />
      <Dates />
      <details>
        <summary>Dates and characters</summary>
        <Field label="Read 05/01/2026 as">
          <Select value={dateOrder.value} choices={DATE_ORDERS} onChange={(to) => (dateOrder.value = to)} />
        </Field>
        <Field label="Characters in CSV and text files" hint="Change this if names come out garbled.">
          <Select value={encoding.value} choices={ENCODINGS} onChange={(to) => (encoding.value = to)} />
        </Field>
      </details>
    </aside>
  );
}
