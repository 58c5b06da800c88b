// How often people sign, after what, and from when that is checked.
import { addPeriod, dueDates, type EventRule, type IsoDate, type RulebookData } from "@attest/rulebook";
import { comparableRole, counted } from "@attest/rulebook/internal";
import { useState } from "preact/hooks";
import { closingsOfPeriods } from "../../firm/resolutions.js";
import { today } from "../../state/files.js";
import { firm } from "../../state/firm.js";
import { DateInput, Entry, Field, Select, Tick } from "../controls.js";
import { Button, Card, Hint, inWords, Notice } from "../parts.js";
import { Clause, DayOfYear, dayInWords, type Editing, Length } from "./controls.js";
import * as edits from "./edits.js";

const BY_THE_CALENDAR: [string, string][] = [
  ["1", "Every year"],
  ["2", "Every half-year"],
  ["4", "Every quarter"],
  ["12", "Every month"],
];
const OTHERWISE: [string, string][] = [
  ["renewal", "When their last return runs out"],
  ["events", "Only on joining, or after an event"],
];

function oftenOf(data: RulebookData, from: edits.From): string {
  return String(edits.periodsEndOf(data, from).length || (data.recurring?.renewal ? "renewal" : "events"));
}

function withOften(data: RulebookData, from: edits.From, often: string): RulebookData {
  if (often === oftenOf(data, from)) return data;
  const last = edits.periodsEndOf(data, from).at(-1) ?? "12-31";
  const ends = Number(often) ? edits.spacedFrom(last, Number(often)) : undefined;
  const changed = edits.withPeriodsEnd(data, from, ends);
  if (from) return changed;
  const { renewal = { months: 12 }, events } = data.recurring ?? {};
  // With no event at all, nobody in post would ever owe a return.
  const isBare = often === "events" && Object.keys(events ?? {}).length === 0;
  return edits.withRecurring(changed, {
    renewal: often === "renewal" ? renewal : undefined,
    events: isBare ? { "role changed": {} } : events,
  });
}

export function HowOften({ rulebook, from, change }: Editing) {
  const [isMeant, setMeant] = useState(false);
  const { recurring } = rulebook;
  if (!recurring || (from && !recurring.periodsEnd)) return null;
  const ends = edits.periodsEndOf(rulebook, from);
  const often = oftenOf(rulebook, from);
  const choices = from ? BY_THE_CALENDAR : [...BY_THE_CALENDAR, ...OTHERWISE];
  const odd = choices.some(([each]) => each === often) ? [] : [[often, `${often} times a year`] as const];
  const closings = closingsOfPeriods(firm.value, rulebook, from);
  const setEnd = (day: string) =>
    change("the end of a period", (data) =>
      edits.withPeriodsEnd(data, from, edits.spacedFrom(day, ends.length)),
    );
  const last = 12 % ends.length === 0 && ends.at(-1);
  return (
    <Card
      title="How often?"
      lead="One return is owed for each period. A return counts for the last period that ended before it was signed."
    >
      {closings > 0 && (
        <Notice tone="warning">
          <p>
            {counted(closings, "closing names its", "closings name their")} period by its last day. To keep{" "}
            {closings > 1 ? "them" : "it"}, change the policy from a later date, above.
          </p>
          <Tick value={isMeant} onChange={setMeant}>
            Change the past periods too, and open those matters again
          </Tick>
        </Notice>
      )}
      <fieldset class="stack" disabled={closings > 0 && !isMeant} aria-label="Periods">
        <div class="row">
          <Select
            label="How often"
            value={often}
            choices={[...choices, ...odd]}
            onChange={(to) => change("how often", (data) => withOften(data, from, to))}
          />
          {last && (ends.length > 1 ? "and one period ends on" : "for the year that ends on")}
          {last && <DayOfYear label="End of the period" value={last} onChange={setEnd} />}
        </div>
        <Hint>{ends.length > 1 && `The periods end on ${ends.map(dayInWords).join(", ")}.`}</Hint>
      </fieldset>
      {!from && recurring.renewal && (
        <div class="row">
          A return is good for
          <Length
            label="A return is good for"
            value={recurring.renewal}
            onChange={(renewal) =>
              change("how long a return is good for", (data) => edits.withRecurring(data, { renewal }))
            }
          />
        </div>
      )}
      {!from && ends.length > 0 && (
        <Clause
          label="People may sign before the period ends, by up to"
          value={recurring.signEarly}
          usual={{ days: 14 }}
          onChange={(signEarly) =>
            change("signing early", (data) => edits.withRecurring(data, { signEarly }))
          }
        />
      )}
    </Card>
  );
}

/** Asks for a deadline and not for a day, since a day between a period's end and its deadline excuses that period. */
export function FirstDeadline({ rulebook, found, change }: Editing) {
  if (!rulebook.recurring) return null;
  const { trackedFrom } = rulebook.recurring;
  const track = (what: string, day: IsoDate) => change(what, (data) => edits.withFirstDay(data, day));
  const ends = edits.periodsAround(rulebook, [trackedFrom, today(), found.firstFiledOn ?? trackedFrom]);
  const role = Object.keys(rulebook.roles).findLast((name) => !rulebook.roles[name]?.exempt) ?? null;
  const inWords = (end: IsoDate) => {
    const { dueOn } = dueDates({ role, from: end, rulebook }) ?? {};
    return dueOn ? `Due ${dueOn}, for the period to ${end}` : `For the period to ${end}`;
  };
  const startOf = (end: IsoDate) => addPeriod(ends[ends.indexOf(end) - 1] ?? end, { days: 1 });
  const first = ends.find((end) => end >= trackedFrom);
  const earliest = found.firstFiledOn
    ? ` The earliest return in your files was signed on ${found.firstFiledOn}.`
    : "";
  return (
    <Card title="Where do your records begin?" lead={`Nothing earlier is asked for.${earliest}`}>
      <div class="fields">
        {first && (
          <Field label="The first return to check">
            <Select
              value={first}
              choices={ends.slice(1).map((end) => [end, inWords(end)])}
              onChange={(end) => track("the first return to check", startOf(end))}
            />
          </Field>
        )}
        <Field label={first ? "Check joiners, leavers and events from" : "Check from"}>
          <DateInput
            value={trackedFrom}
            refuse={(day) =>
              first !== undefined &&
              (day > first || day < startOf(first)) &&
              `Give a day from ${startOf(first)} to ${first}, or first choose another return to begin with. A later day would excuse everybody who missed this one.`
            }
            onChange={(day) => track("the first day", day)}
          />
        </Field>
      </div>
    </Card>
  );
}

const USUAL_EVENTS: Record<string, string> = {
  "role changed": "A change of role",
  "back from leave": "Coming back from leave",
  "holding acquired": "A new holding",
};

type SetEvent = (what: string, to?: EventRule) => void;

function Event({ name, rule, set }: { name: string; rule?: EventRule; set: SetEvent }) {
  const title = USUAL_EVENTS[name] ?? inWords(name);
  const { due, lookBack, on = [] } = rule ?? {};
  const setDay = (day: IsoDate, isWanted: boolean) => {
    const days = [...on.filter((each) => each !== day), ...(isWanted ? [day] : [])].sort();
    set(`${isWanted ? "adding" : "removing"} ${day} of ${title}`, {
      ...rule,
      on: days.length > 0 ? days : undefined,
    });
  };
  return (
    <fieldset aria-label={title}>
      <Tick value={Boolean(rule)} onChange={(isSo) => set(title, isSo ? { due: { days: 30 } } : undefined)}>
        {title}
      </Tick>
      {rule && (
        <div class="more">
          <Clause
            label="It has its own deadline, of"
            value={due}
            usual={{ days: 30 }}
            onChange={(to) => set(`the deadline of ${title}`, { ...rule, due: to })}
          />
          <Clause
            label="A return counts if it was signed beforehand, by up to"
            value={lookBack}
            usual={{ days: 30 }}
            onChange={(to) => set(`signing before ${title}`, { ...rule, lookBack: to })}
          />
          {on.map((day) => (
            <Button key={day} label={`Remove ${day}`} onClick={() => setDay(day, false)}>
              {day} ×
            </Button>
          ))}
          {!USUAL_EVENTS[name] && (
            <Entry
              label="A day on which it happens to everybody"
              action="Add"
              attributes={{ type: "date" }}
              onEnter={(day) => setDay(day, true)}
            />
          )}
        </div>
      )}
    </fieldset>
  );
}

export function Occasions({ rulebook, found, from, terms, changeTerms }: Editing) {
  const { joiners = {}, leavers, events = {} } = terms;
  if (!rulebook.recurring) return null;
  // Each once, as the rulebook writes it if it has it.
  const written = [
    ...Object.keys(USUAL_EVENTS),
    ...found.events.map(({ text }) => text),
    ...Object.keys(events),
  ];
  const names = new Map(written.map((name) => [comparableRole(name), name]));
  const setEvent = (name: string) => (what: string, rule?: EventRule) => {
    const { [name]: _, ...others } = events;
    changeTerms(what, { events: rule ? { ...events, [name]: rule } : others });
  };
  const ofJoiners = (key: keyof typeof joiners, label: string, days: number) => (
    <Clause
      label={label}
      value={joiners[key]}
      usual={{ days }}
      onChange={(to) => changeTerms(`"${label}"`, { joiners: { ...joiners, [key]: to } })}
    />
  );
  // An amendment can change what leavers owe, and cannot end it.
  const isInherited =
    from !== "" && Boolean(edits.termsFrom(rulebook, addPeriod(from, { days: -1 })).leavers);
  return (
    <Card title="When else must they sign?">
      <div>
        {ofJoiners("due", "Joiners must sign within", 30)}
        {joiners.due &&
          ofJoiners("lookBack", "A joiner's return may speak of a day before they start, by up to", 14)}
        {ofJoiners("skipWithin", "A joiner owes nothing for a period that ends within", 60)}
        <Clause
          label="Leavers must sign within"
          value={leavers?.due}
          usual={{ days: 30 }}
          isDisabled={isInherited}
          onChange={(due) => changeTerms("what leavers owe", { leavers: due && { due } })}
        />
      </div>
      <div>
        <h4>After an event</h4>
        <Hint>
          One of your own, such as the signing of a report, comes from a column of your files or falls on the
          days that you give.
        </Hint>
        {[...names.values()].map((name) => (
          <Event key={name} name={name} rule={events[name]} set={setEvent(name)} />
        ))}
      </div>
      <Entry
        label="Another event"
        action="Add"
        refuse={(name) => names.has(comparableRole(name)) && `${name} is in the list already.`}
        onEnter={(name) => setEvent(name)(`adding ${name}`, { due: { days: 30 } })}
      />
    </Card>
  );
}
