// Who must sign and by when, and what a return must say.
import { type Due, findRole, type RoleRule } from "@attest/rulebook";
import { comparable, counted, inFigures } from "@attest/rulebook/internal";
import { Entry, Select, Tick } from "../controls.js";
import { Badge, Card, Hint, inWords } from "../parts.js";
import { Clause, DayOfYear, dayInWords, type Editing, Length } from "./controls.js";
import * as edits from "./edits.js";
import { wordingOf } from "./words.js";

export function JobTitles({ found: { titles }, rulebook, terms, change }: Editing) {
  const roles = Object.entries(terms.roles).map(
    ([name, { exempt }]) => [name, `${inWords(name)} (${exempt ? "need not sign" : "must sign"})`] as const,
  );
  const isRole = (title: string) => roles.some(([name]) => edits.isSameName(name, title));
  const left = titles.filter(({ text }) => !findRole(text, rulebook)).length;
  const progress = (
    <Badge tone={left > 0 ? "warning" : "satisfied"}>
      {left > 0 ? `${inFigures(left)} to sort` : "All sorted"}
    </Badge>
  );
  return (
    <Card
      title="Who must sign?"
      lead="Put each job title in a group. Nobody is decided, or excused, until theirs is sorted."
      aside={titles.length > 0 && progress}
    >
      {titles.length === 0 && (
        <p>No job title has been read yet. Add your staff list, and they will appear here.</p>
      )}
      <ul class="rows pairs">
        {titles.map(({ text, people }) => (
          <li key={text}>
            <span>
              {text} <span class="hint">{counted(people, "person", "people")}</span>
            </span>
            <Select
              label={`${text} counts as`}
              value={findRole(text, rulebook)?.name ?? ""}
              choices={[["", "Not sorted"], ...roles]}
              isDisabled={isRole(text)}
              onChange={(role) => change(`the group of ${text}`, (data) => edits.withTitle(data, text, role))}
            />
          </li>
        ))}
      </ul>
      <Entry
        label="Another group"
        action="Add"
        refuse={(name) => isRole(name) && `There is already a group called ${name}.`}
        onEnter={(name) => change(`adding the group ${name}`, (data) => edits.withRole(data, name))}
      />
    </Card>
  );
}

function Deadline({ name, rule, rulebook, from, change }: Editing & { name: string; rule: RoleRule }) {
  const { due, periodsEnd } = rule;
  const label = `${inWords(name)} deadline`;
  const usual = edits.periodsEndOf(rulebook, from);
  const setWith = (what: string, to: (was: Due | undefined) => Due | undefined) =>
    change(`${what} of ${inWords(name)}`, (data) => {
      const next = to(edits.termsFrom(data, from).roles[name]?.due);
      return edits.withTerms(data, from, {
        roles: { [name]: next ? { due: next, periodsEnd } : { exempt: true } },
      });
    });
  const set = (to: Due) => setWith("the deadline", () => to);
  const wayOf = (each: Due | undefined) => (each ? (each.on ? "on" : "within") : "never");
  const ways = { never: undefined, within: { days: 30 }, on: { on: ["01-31"] } };
  const choices: [keyof typeof ways, string][] = [
    ["never", "Need not sign"],
    ["within", "Must sign within"],
  ];
  if (due?.on || usual.length === 1) choices.push(["on", "Must sign by"]);
  const own = periodsEnd ?? rulebook.recurring?.periodsEnd ?? [];
  return (
    <li>
      <span>
        {inWords(name)}
        <Hint>
          {due &&
            own.toSorted().join() !== usual.join() &&
            `Its periods end on ${own.map(dayInWords).join(", ")}.`}
        </Hint>
      </span>
      <div class="row">
        <Select
          label={inWords(name)}
          value={wayOf(due)}
          choices={choices}
          onChange={(way) => setWith("the duty", (was) => (wayOf(was) === way ? was : ways[way]))}
        />
        {due && !due.on && <Length label={label} value={due} onChange={set} />}
        {due?.on?.map((day, at, all) => (
          <DayOfYear key={at} label={label} value={day} onChange={(to) => set({ on: all.with(at, to) })} />
        ))}
      </div>
    </li>
  );
}

export function Deadlines(props: Editing) {
  const { rulebook, from, terms, changeTerms } = props;
  const start =
    edits.periodsEndOf(rulebook, from).length > 0 ? "the period ends" : "the return is called for";
  return (
    <Card title="By when?" lead={`The time to sign runs from the day that ${start}.`}>
      <ul class="rows pairs">
        {Object.entries(terms.roles).map(([name, rule]) => (
          <Deadline key={name} name={name} rule={rule} {...props} />
        ))}
        <li>
          Grace after any deadline
          <div class="row">
            <Length
              label="Grace"
              value={terms.grace}
              onChange={(grace) => changeTerms("the grace", { grace })}
            />
          </div>
        </li>
      </ul>
    </Card>
  );
}

export function Answers({ found, terms, changeTerms }: Editing) {
  // One that the form no longer has would send everybody for review, and must be within reach.
  const unseen = Object.keys(terms.questions ?? {})
    .filter((name) => !found.questions.some(({ question }) => comparable(question) === comparable(name)))
    .map((question) => ({ question, answers: [] }));
  const questions = [...found.questions, ...unseen];
  if (questions.length === 0) return null;
  return (
    <Card title="Which answers are in order?" lead="Any other answer sends the person for review.">
      {questions.map(({ question, answers }) => {
        const accepted = edits.acceptedFor(terms, question);
        const isAmong = (texts: readonly string[], text: string) =>
          texts.some((each) => comparable(each) === comparable(text));
        const given = answers.map(({ text }) => text);
        const others = accepted.filter((text) => !isAmong(given, text)).map((text) => ({ text, people: 0 }));
        return (
          <fieldset key={question} class="field">
            <legend>
              <b>{wordingOf(question)}</b> {accepted.length === 0 && <Badge tone="warning">To settle</Badge>}
            </legend>
            <div class="row">
              {[...answers, ...others].map(({ text, people }) => (
                <Tick
                  key={text}
                  value={isAmong(accepted, text)}
                  onChange={(to) =>
                    changeTerms(
                      `"${text}" to ${wordingOf(question)}`,
                      edits.withAnswer(terms, question, text, to),
                    )
                  }
                >
                  {`${text || "No answer"} (${counted(people, "person", "people")})`}
                </Tick>
              ))}
            </div>
          </fieldset>
        );
      })}
    </Card>
  );
}

export function Returns({ found, rulebook, change }: Editing) {
  const { kinds = [], recurring, treat, periodFromFilingDay, disposeWithin } = rulebook;
  const seen = found.kinds.map(({ text }) => text);
  // A preset may list kinds that no return here has, and would then count none of them.
  const all = [...seen, ...kinds.filter((kind) => !seen.some((text) => edits.isSameName(kind, text)))];
  return (
    <Card title="What counts as a return?" lead="This holds for every period, past and to come.">
      {all.length > 0 && (
        <fieldset class="field">
          <legend>
            The kinds of return that this rulebook is about. With none ticked, every kind counts.
          </legend>
          <div class="row">
            {all.map((text) => (
              <Tick
                key={text}
                value={kinds.some((kind) => edits.isSameName(kind, text))}
                onChange={(to) => change(`the kind ${text}`, (data) => edits.withKind(data, text, to))}
              >
                {text}
              </Tick>
            ))}
          </div>
        </fieldset>
      )}
      <div>
        <Tick
          value={periodFromFilingDay === true}
          onChange={(isSo) =>
            change("what a return covers", (data) => ({ ...data, periodFromFilingDay: isSo }))
          }
        >
          A return that names no period speaks of the day on which it was signed
        </Tick>
        <Tick
          value={(treat?.declares_interest ?? "note") !== "note"}
          onChange={(isSo) =>
            change("the review of interests", (data) => ({
              ...data,
              treat: { ...treat, declares_interest: isSo ? "review" : "note" },
            }))
          }
        >
          Any interest that somebody declares goes for review
        </Tick>
        {recurring && (
          <Clause
            label="What a return reports may be no older than"
            value={recurring.maxAge}
            usual={{ days: 45 }}
            onChange={(maxAge) =>
              change("the age of a return", (data) => edits.withRecurring(data, { maxAge }))
            }
          />
        )}
        <Clause
          label="A restricted holding must be sold within"
          value={disposeWithin}
          usual={{ days: 30 }}
          onChange={(to) => change("the time to sell", (data) => ({ ...data, disposeWithin: to }))}
        />
      </div>
    </Card>
  );
}
