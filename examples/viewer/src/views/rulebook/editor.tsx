// A rulebook, asked for in a manager's words.
import type { Source } from "@attest/register";
import { defineRulebook, findRole, parseRulebook, type RulebookData } from "@attest/rulebook";
import { PRESET_NAMES, preset } from "@attest/rulebook/authoring";
import { useMemo, useState } from "preact/hooks";
import { engine } from "../../engine.js";
import { type Firm, inUse, sourcesOf, withJson, withLayout } from "../../firm/firm.js";
import { overview, request, useAsking } from "../../state/check.js";
import { edit, firm, setting } from "../../state/firm.js";
import { editRulebook } from "../../state/screen.js";
import type { Word } from "../../worker/vocabulary.js";
import { withFixed } from "../columns/edits.js";
import { Entry, Field, Select, TextInput, Tick } from "../controls.js";
import { Editor } from "../editor.js";
import { Button, Card, Hint } from "../parts.js";
import type { Editing } from "./controls.js";
import * as edits from "./edits.js";
import { Answers, Deadlines, JobTitles, Returns } from "./people.js";
import { FirstDeadline, HowOften, Occasions } from "./schedule.js";
import { RulebookWords, wordingOf } from "./words.js";

function Presets({ onChoose }: { onChoose: (rulebook: RulebookData) => void }) {
  const recurring = PRESET_NAMES.filter((name) => preset(name).rulebook.recurring);
  return (
    <div class="fields tiles">
      {recurring.map((name) => (
        <Button key={name} onClick={() => onChoose(preset(name).rulebook)}>
          <b>{preset(name).title}</b>
          <span class="hint">{preset(name).rulebook.name}</span>
        </Button>
      ))}
    </div>
  );
}

function isTaken(id: string, path: string): boolean {
  return inUse(firm.value, "rulebook").some(
    (file) => file.path !== path && (file.data as RulebookData)?.id === id,
  );
}

/** A firm that has one export of returns, and no rulebook yet, has only the kind that its first is about. */
function withKindStated(was: Firm, [source, another]: Source[], { kinds: [kind] = [] }: RulebookData): Firm {
  if (!kind || !source || another || source.columns.kind || inUse(was, "rulebook").length > 0) return was;
  const sources = sourcesOf(was).map((each) => (each === source ? withFixed(each, "kind", kind) : each));
  return withLayout(was, (layout) => ({ ...layout, sources }));
}

/** A preset's title speaks of the preset, so a firm's rulebook does not take it over. */
function begin({ name: _, ...start }: RulebookData): void {
  const pathOf = (number: number) => `policy${number > 1 ? `-${number}` : ""}.rulebook.json`;
  const idOf = (number: number) => `Our policy${number > 1 ? ` ${number}` : ""}`;
  let number = 1;
  while (inUse(firm.value).some(({ path }) => path === pathOf(number)) || isTaken(idOf(number), ""))
    number += 1;
  // Records that give only the day of signing would otherwise leave everybody who signed undecided.
  const returns = sourcesOf(firm.value).filter(({ columns, periods }) => columns.filed ?? periods);
  const isUndated =
    returns.length > 0 && returns.every(({ columns, periods }) => !columns["covers to"] && !periods);
  const data = { ...start, id: idOf(number), ...(isUndated && { periodFromFilingDay: true }) };
  edit("making the rulebook", (was) =>
    withJson(withKindStated(was, returns, start), pathOf(number), "rulebook", data),
  );
  editRulebook(pathOf(number));
}

function Editions({ rulebook, from, change, onShow }: Editing & { onShow: (from: edits.From) => void }) {
  const days = edits.amendmentsOf(rulebook).map((amendment) => amendment.from);
  const next = days.find((day) => day > from);
  const add = (day: string) => {
    change(`the change of policy from ${day}`, (data) => edits.withAmendment(data, day, true));
    onShow(day);
  };
  const remove = () =>
    change("removing the change of policy", (data) => edits.withAmendment(data, from, false));
  const when = [from && `on or after ${from}`, next && `before ${next}`].filter(Boolean).join(", and ");
  return (
    <Card
      title="Has your policy changed?"
      lead="A change from a date leaves earlier deadlines, and their closings, as they were."
    >
      {days.length > 0 && (
        <div class="row">
          <Select
            label="The terms to show"
            value={from}
            choices={["", ...days].map((day) => [
              day,
              day ? `The terms from ${day}` : "The terms as they began",
            ])}
            onChange={onShow}
          />
          {from && (
            <Button look="link" onClick={remove}>
              Remove this change
            </Button>
          )}
        </div>
      )}
      {when && <b>The dates and answers below are for periods that end, and events that happen, {when}.</b>}
      <Entry
        label="It changes from"
        action="Add"
        attributes={{ type: "date" }}
        refuse={(day) => days.includes(day) && `There is already a change from ${day}.`}
        onEnter={add}
      />
    </Card>
  );
}

function Changing({ path, data }: { path: string; data: RulebookData }) {
  const rulebook = useMemo(() => defineRulebook(data), [data]);
  const all = useAsking(() => engine.vocabulary(request.peek())).value;
  // Another kind of return has a form of its own, whose questions are for another rulebook.
  const isOurs = ({ text }: Word) => rulebook.kinds?.some((kind) => edits.isSameName(kind, text)) ?? true;
  const found = all && {
    ...all,
    questions: all.questions.filter(({ kinds }) => kinds.length === 0 || kinds.some(isOurs)),
  };
  const [chosen, setChosen] = useState<edits.From>();
  const [refusal, setRefusal] = useState("");
  // At first, it shows the terms that are in force.
  const day = chosen ?? overview.value?.days[0] ?? request.value.today;
  const from = edits.amendmentsOf(rulebook).findLast((amendment) => amendment.from <= day)?.from ?? "";
  const terms = edits.termsFrom(rulebook, from);

  // A change that would spoil the rulebook is not made, so what is shown can always be used.
  const change: Editing["change"] = (what, to) =>
    setting(from ? `${what}, from ${from}` : what, (was) => {
      const next = to(was.files.find((file) => file.path === path)?.data as RulebookData);
      const { ok } = parseRulebook(next);
      setRefusal(ok ? "" : `The change of ${what} was not made: the rulebook could not be applied with it.`);
      return ok ? withJson(was, path, "rulebook", next) : firm.value;
    });
  const changeTerms: Editing["changeTerms"] = (what, to) =>
    change(what, (was) => edits.withTerms(was, from, to));
  const editing = found && { rulebook, found, from, terms, change, changeTerms };
  const unsorted = found?.titles.find(({ text }) => !findRole(text, rulebook));
  const unsettled = found?.questions.find(({ question }) => edits.acceptedFor(terms, question).length === 0);
  const obstacle =
    refusal ||
    (rulebook.kinds &&
      found?.firstFiledOn &&
      found.kinds.length === 0 &&
      "Your returns do not say their kind. Give it on each file's card, or untick the kinds below.") ||
    (unsorted && `Put ${unsorted.text} in a group.`) ||
    (unsettled && `Say which answers to "${wordingOf(unsettled.question)}" are in order.`);
  const titles = found?.titles.map(({ text }) => text) ?? [];
  return (
    <Editor
      title="Your rulebook"
      lead="It says who must sign, how often or after what, and by when."
      obstacle={obstacle}
    >
      {editing && (
        <>
          <JobTitles {...editing} />
          <Editions {...editing} onShow={setChosen} />
          <HowOften {...editing} />
          <Deadlines {...editing} />
          <Occasions {...editing} />
          <Answers {...editing} />
          <FirstDeadline {...editing} />
          <Returns {...editing} />
          <Card title="Name it, and read it back" lead="Read it beside your written policy.">
            <div class="fields">
              <Field label="Name" hint="Every report gives this name.">
                <TextInput
                  value={rulebook.id}
                  refuse={(id) =>
                    id.trim()
                      ? isTaken(id.trim(), path) && "Another rulebook has that name."
                      : "It needs a name."
                  }
                  onChange={(id) => change("the rulebook's name", (was) => ({ ...was, id: id.trim() }))}
                />
              </Field>
            </div>
            <RulebookWords rulebook={rulebook} />
            <Tick
              value={!rulebook.illustrative}
              onChange={(isSo) =>
                change("whose policy it is", (was) => ({ ...was, illustrative: isSo ? undefined : true }))
              }
            >
              This is our firm's policy. Until this is ticked, every report calls it an illustration.
            </Tick>
            <details>
              <summary>Try the dates of another kind of policy</summary>
              <Hint>Your job titles, answers and name stay, and Undo brings back your dates.</Hint>
              <Presets
                onChoose={(other) =>
                  change("trying another policy", (was) => edits.withPreset(was, other, titles))
                }
              />
            </details>
          </Card>
        </>
      )}
    </Editor>
  );
}

export function RulebookEditor({ path }: { path?: string }) {
  const data = inUse(firm.value, "rulebook").find((file) => file.path === path)?.data;
  if (path && data) return <Changing path={path} data={data as RulebookData} />;
  return (
    <Editor
      title="Make your rulebook"
      lead="Start from the policy that is nearest to yours, and then change it. Each is an illustration, and is not advice."
    >
      <Presets onChoose={begin} />
    </Editor>
  );
}
