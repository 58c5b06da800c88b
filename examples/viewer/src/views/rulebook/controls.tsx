// What the parts of the rulebook's editor share.
import type { Period, Rulebook, RulebookData, YearlyDay } from "@attest/rulebook";
import type { Vocabulary } from "../../worker/vocabulary.js";
import { Select, TextInput, Tick } from "../controls.js";
import type { Parent } from "../parts.js";
import type { From, Terms } from "./edits.js";

export interface Editing {
  rulebook: Rulebook;
  found: Vocabulary;
  /** The change of policy that is on show, and the terms from then. */
  from: From;
  terms: Terms;
  change: (what: string, to: (data: RulebookData) => RulebookData) => void;
  changeTerms: (what: string, to: Partial<Terms>) => void;
}

interface Control<Value> {
  label: string;
  value: Value;
  onChange: (to: Value) => void;
}

const MOST = { days: 3653, months: 120 };
const UNITS = [
  ["days", "days"],
  ["months", "months"],
] as const;

/** A length that is written in both months and days has a box for each. */
export function Length({ label, value, onChange }: Control<Period>) {
  const used = (["months", "days"] as const).filter((unit) => value[unit] !== undefined);
  const units = used.length > 0 ? used : (["days"] as const);
  return units.map((unit) => (
    <span key={units.length > 1 ? unit : ""} class="length">
      <TextInput
        label={label}
        attributes={{ type: "number", min: 0, max: MOST[unit] }}
        value={String(value[unit] ?? 0)}
        refuse={(text) =>
          !(/^\d+$/.test(text) && Number(text) <= MOST[unit]) && `Give a whole number up to ${MOST[unit]}.`
        }
        onChange={(text) => onChange({ ...value, [unit]: Number(text) })}
      />
      <Select
        label={`${label}: unit`}
        value={unit}
        choices={UNITS}
        isDisabled={units.length > 1}
        onChange={(to) => onChange({ [to]: value[unit] ?? 0 })}
      />
    </span>
  ));
}

interface ClauseProps extends Control<Period | undefined>, Parent {
  /** The length that ticking it begins with. */
  usual: Period;
  isDisabled?: boolean;
}

/** A sentence of the policy that is ticked if it holds, and ends in a length of time. */
export function Clause({ label, value, usual, onChange, isDisabled, children }: ClauseProps) {
  return (
    <div class="row clause">
      <Tick
        value={Boolean(value)}
        isDisabled={isDisabled}
        onChange={(holds) => onChange(holds ? usual : undefined)}
      >
        {value ? label : `${label} …`}
      </Tick>
      {value && <Length label={label} value={value} onChange={onChange} />}
      {value && children}
    </div>
  );
}

const twoDigits = (number: number) => String(number).padStart(2, "0");
const MONTHS = Array.from({ length: 12 }, (_, month) => {
  const name = new Date(2000, month).toLocaleString("en", { month: "long" });
  return [twoDigits(month + 1), name] as const;
});

export function dayInWords(day: YearlyDay): string {
  const month = MONTHS[Number(day.slice(0, 2)) - 1]?.[1];
  return day === "02-29" ? "the end of February" : `${Number(day.slice(3))} ${month}`;
}

export function DayOfYear({ label, value, onChange }: Control<YearlyDay>) {
  const [month = "", day = ""] = value.split("-");
  const daysIn = (each: string) => new Date(2000, Number(each), 0).getDate();
  const days = Array.from({ length: daysIn(month) }, (_, at) => [twoDigits(at + 1), String(at + 1)] as const);
  // The 31st is still the month's last day after a shorter month has been passed on the way.
  const dayIn = (to: string) =>
    Number(day) === daysIn(month) ? daysIn(to) : Math.min(Number(day), daysIn(to));
  return (
    <span class="length">
      <Select
        label={`${label}: day`}
        value={day}
        choices={days}
        onChange={(to) => onChange(`${month}-${to}`)}
      />
      <Select
        label={`${label}: month`}
        value={month}
        choices={MONTHS}
        onChange={(to) => onChange(`${to}-${twoDigits(dayIn(to))}`)}
      />
    </span>
  );
}
