// What is said of a whole file, or of the whole firm, and not of one column.
import { type DateOrder, fitsSource, type Layout } from "@attest/register";
import { withoutGuesses } from "../../firm/arrivals.js";
import { withLayout } from "../../firm/firm.js";
import { setLayout, setting } from "../../state/firm.js";
import { Field, Select, TextInput, Tick } from "../controls.js";
import { Card } from "../parts.js";
import type { SourceProps } from "./column.js";
import { withFixed } from "./edits.js";

const DATE_ORDERS: [DateOrder, string][] = [
  ["dmy", "5 January (day first)"],
  ["mdy", "May 1 (month first)"],
];

const ENCODINGS = [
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

export const TIME_ZONES = ["UTC", ...Intl.supportedValuesOf("timeZone")].map(
  (zone) => [zone, zone.replaceAll("_", " ")] as const,
);

interface SettingProps<Value> {
  label: string;
  hint?: string;
  /** What it means to leave it unset. */
  otherwise: string;
  choices: readonly (readonly [Value, string])[];
  value: Value | undefined;
  onChange: (value: Value | undefined) => void;
}

/** A value that was written by hand is offered too, though it is not among the choices. */
function Setting<Value extends string>({
  label,
  hint,
  otherwise,
  choices,
  value,
  onChange,
}: SettingProps<Value>) {
  const own = value && !choices.some(([each]) => each === value) ? [[value, value] as const] : [];
  return (
    <Field label={label} hint={hint}>
      <Select<Value | "">
        value={value ?? ""}
        choices={[["", otherwise], ...choices, ...own]}
        onChange={(to) => onChange(to || undefined)}
      />
    </Field>
  );
}

/** Headers read differently in other characters, so what was only guessed from them is guessed again. */
function setEncoding(encoding: string | undefined): void {
  setting("the characters", (firm) =>
    withLayout(withoutGuesses(firm), (layout) => ({ ...layout, encoding })),
  );
}

export function Reading({ layout }: { layout: Layout }) {
  return (
    <>
      <Setting
        label="Read 05/01/2026 as"
        hint={layout.sources && "A file's own choice, on its card, comes first."}
        otherwise="Each file's other dates show"
        choices={DATE_ORDERS}
        value={layout.dateOrder}
        onChange={(dateOrder) => setLayout("the order of dates", (was) => ({ ...was, dateOrder }))}
      />
      <Setting
        label="Characters"
        hint="Change this if names come out garbled."
        otherwise="Unicode or Western"
        choices={ENCODINGS}
        value={layout.encoding}
        onChange={setEncoding}
      />
    </>
  );
}

export function FirmSettings({ layout }: { layout: Layout }) {
  return (
    <Card title="Your firm">
      <div class="fields">
        <Field label="Firm's name" hint="Reports give it as the name of the register.">
          <TextInput
            value={layout.engagement ?? ""}
            onChange={(to) =>
              setLayout("the firm's name", (was) => ({ ...was, engagement: to.trim() || undefined }))
            }
          />
        </Field>
        <Setting
          label="Time zone"
          hint="It settles the day of a form that was signed near midnight."
          otherwise="None: as times are written"
          choices={TIME_ZONES}
          value={layout.timeZone}
          onChange={(timeZone) => setLayout("the time zone", (was) => ({ ...was, timeZone }))}
        />
        <Reading layout={layout} />
      </div>
    </Card>
  );
}

export function FileSettings({ file, source, change }: SourceProps & { file: string }) {
  const set = (what: string, to: Partial<typeof source>) => change(what, (was) => ({ ...was, ...to }));
  const hasReturns = Boolean(source.columns.filed ?? source.periods);
  const cellsIn = (text: string) =>
    text
      .split(";")
      .map((cell) => cell.trim())
      .filter(Boolean);
  return (
    <details>
      <summary>Its dates, its name, and later downloads</summary>
      <div class="more stack">
        <div class="fields">
          <Setting
            label="Read its 05/01/2026 as"
            otherwise="As for the whole firm"
            choices={DATE_ORDERS}
            value={source.dateOrder}
            onChange={(dateOrder) => set("the order of dates", { dateOrder })}
          />
          <Setting
            label="Its times are in"
            otherwise="The firm's own time"
            choices={TIME_ZONES}
            value={source.stampedIn}
            onChange={(stampedIn) => set("the zone of the times", { stampedIn })}
          />
          {source.encoding && (
            <Setting
              label="Its characters"
              otherwise="As for the whole firm"
              choices={ENCODINGS}
              value={source.encoding}
              onChange={(encoding) => set("the characters", { encoding })}
            />
          )}
          <Field label="Cells that mean nothing" hint="Such as: Outstanding; Not yet">
            <TextInput
              value={source.blank?.join("; ") ?? ""}
              onChange={(to) => set("the cells that mean nothing", { blank: cellsIn(to) })}
            />
          </Field>
          <Field label="Next week's file is called" hint="* stands for any text, such as a date.">
            <TextInput
              value={source.file}
              refuse={(to) => !fitsSource(file, { file: to }) && "This does not fit today's file."}
              onChange={(to) => set("the file's name", { file: to })}
            />
          </Field>
          {hasReturns && (
            <Setting
              label="A return that a later download lacks"
              otherwise="Ask me when it happens"
              choices={[
                ["true", "Still counts: the form is reset"],
                ["false", "Was withdrawn"],
              ]}
              value={source.several?.toString()}
              onChange={(to) =>
                set("what becomes of earlier returns", { several: to ? to === "true" : undefined })
              }
            />
          )}
          {hasReturns && !source.columns.kind && (
            <Field label="Kind of return" hint="Only if your rulebooks are for different kinds.">
              <TextInput
                value={source.fixed?.kind ?? ""}
                onChange={(kind) =>
                  change("the kind of return", (was) => withFixed(was, "kind", kind.trim()))
                }
              />
            </Field>
          )}
        </div>
        <div>
          <Tick
            value={source.optional === true}
            onChange={(isSo) => set("whether it may be absent", { optional: isSo || undefined })}
          >
            Some weeks there is no such file. The last one is then used.
          </Tick>
          {source.columns.role && (
            <Tick
              value={source.absent === "left"}
              onChange={(isSo) => set("what an absence means", { absent: isSo ? "left" : undefined })}
            >
              Whoever a later download no longer lists has left
            </Tick>
          )}
          {!hasReturns && (
            <Tick
              value={source.several === true}
              onChange={(isSo) => set("whether there are several", { several: isSo || undefined })}
            >
              A download may have several such files, and all of them count
            </Tick>
          )}
        </div>
      </div>
    </details>
  );
}
