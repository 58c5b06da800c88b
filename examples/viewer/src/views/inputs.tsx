// The column beside the results, in which the user says what to check.
import { IAR1, type RulebookData } from "@attest/rulebook";
import { counted } from "@attest/rulebook/internal";
import { useState } from "preact/hooks";
import { type Held, inUse, layoutOf, sourcesOf } from "../firm/firm.js";
import { asAt, dueWithin, overview } from "../state/check.js";
import { today } from "../state/files.js";
import { firm } from "../state/firm.js";
import { editRulebook } from "../state/screen.js";
import { Reading } from "./columns/settings.js";
import { DateInput, Field, Select } from "./controls.js";
import { FileList, Files } from "./files.js";
import { Button, Dialog, Hint } from "./parts.js";
import { RulebookWords } from "./rulebook/words.js";

const DAYS_AHEAD = [7, 14, 30, 60, 90].map((days) => [String(days), counted(days, "day")] as const);

function Rulebooks() {
  const [isReading, setReading] = useState(false);
  const files = inUse(firm.value, "rulebook");
  const inWords = files.length > 0 ? files.flatMap(({ data }) => (data as RulebookData) ?? []) : [IAR1];
  const change = ({ path, data }: Held) =>
    data ? (
      <Button look="link" onClick={() => editRulebook(path)}>
        Change {(data as RulebookData).id}
      </Button>
    ) : undefined;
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
      <Hint>{files.length === 0 && "Until you make yours, IAR-1 applies. It is only an illustration."}</Hint>
      <FileList files={files} action={change} />
      <Button onClick={() => editRulebook()}>{files.length > 0 ? "Make another" : "Make your own"}</Button>
      {isReading && (
        <Dialog title="The rulebook in words" onClose={() => setReading(false)}>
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
      <Hint>{!asAt.value && "This is the day of the latest download, or a register's own date."}</Hint>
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
  const layout = layoutOf(firm.value);
  return (
    <aside id="inputs" class="fields inputs" aria-label="What to check" tabIndex={-1}>
      <Files />
      <Rulebooks />
      <Dates />
      {/* Once each file has a card of its own, these are set there, and nothing here can contradict it. */}
      {layout && sourcesOf(firm.value).length === 0 && (
        <details>
          <summary>Dates and characters</summary>
          <Reading layout={layout} />
        </details>
      )}
    </aside>
  );
}
