// A rulebook without JSON: a preset, the firm's job titles, its dates and its name.
import { defineRulebook, parseRulebook, type Rulebook, type RulebookData } from "@attest/rulebook";
import { PRESET_NAMES, type PresetName, preset } from "@attest/rulebook/authoring";
import { useState } from "preact/hooks";
import { engine } from "../../engine.js";
import { chosenPreset, jsonBlob, ownRulebooks, request, useAnswer } from "../../state/check.js";
import { keep, save } from "../../state/files.js";
import type { Held } from "../../worker/intake.js";
import { Editor } from "../editor.js";
import { Card, Field, Notice, TextInput, Tick, Wide } from "../parts.js";
import { asks, withStanding } from "./edits.js";
import { Dates, JobTitles, Kinds, Questions } from "./terms.js";
import { presetTitle, RulebookWords } from "./words.js";

function Presets({ chosen, onChoose }: { chosen: PresetName; onChoose: (name: PresetName) => void }) {
  const names = PRESET_NAMES.toSorted((a, b) => Number(a === "iar-1") - Number(b === "iar-1"));
  return (
    <Card title="Start from the policy nearest to yours" lead="Each is an illustration, and is not advice.">
      <fieldset class="options" aria-label="Preset">
        {names.map((name) => (
          <label key={name}>
            <input
              type="radio"
              name="preset"
              autocomplete="off"
              checked={name === chosen}
              onChange={() => onChoose(name)}
            />
            <span>
              <b>{presetTitle(name)}</b>
              <span class="hint">{preset(name).rulebook.name}</span>
            </span>
          </label>
        ))}
      </fieldset>
    </Card>
  );
}

function fileNameFor(id: string): string {
  return `${
    id
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "policy"
  }.rulebook.json`;
}

/** A preset's title speaks of the preset, so a firm's rulebook does not take it over. */
function startingFrom(name: PresetName): Rulebook {
  const { name: _, ...data } = preset(name).rulebook;
  return defineRulebook(data);
}

export function RulebookEditor({ file, saved }: { file?: Held; saved?: RulebookData }) {
  const [start, setStart] = useState<PresetName>(chosenPreset.value || "annual-confirmation");
  const [rulebook, setRulebook] = useState(() => (saved ? defineRulebook(saved) : startingFrom(start)));
  const [id, setId] = useState(saved?.id ?? "");
  const [isChanged, setChanged] = useState(false);
  const [refusal, setRefusal] = useState("");
  const [passedOver, setPassedOver] = useState<readonly string[]>([]);
  const found = useAnswer(() => engine.vocabulary(request.peek()));

  // A change that would spoil the rulebook is not made, so what is shown can always be used.
  const change = (data: RulebookData) => {
    const result = parseRulebook(data);
    setRefusal(result.ok ? "" : result.problems.map(({ message }) => message).join("; "));
    if (result.ok) setRulebook(result.rulebook);
    setChanged(true);
  };
  const choose = (name: PresetName) => {
    setStart(name);
    setRulebook(startingFrom(name));
  };
  const named = parseRulebook({ ...rulebook, id: id.trim() });
  const fileName = file?.name ?? fileNameFor(id);
  // A question that no rulebook lists would let a "No" go by unseen, so leaving one out has to be said.
  const unsettled = found?.questions.find(
    ({ question }) => !asks(rulebook, question) && !passedOver.includes(question),
  );
  const obstacles: [unknown, string][] = [
    [!found, "Reading the files…"],
    [!saved && unsettled, `Say which answers to "${unsettled?.question}" are in order.`],
    [!named.ok, "Give the rulebook a name."],
    [
      !file && ownRulebooks.value.some(({ name }) => name === fileName),
      "Another of your rulebooks has that name.",
    ],
  ];
  const use = (andSave: boolean) => {
    if (!named.ok) return;
    const kept = keep({ name: fileName, kind: "rulebook", blob: jsonBlob(named.rulebook) }, file);
    if (andSave) save(kept);
  };
  return (
    <Editor
      title={saved ? "Change your rulebook" : "Make your rulebook"}
      lead="A rulebook is your firm's policy: who owes a return, and by when. Save it once, and drop it in with your files each week."
      what="rulebook"
      isChanged={isChanged}
      obstacle={obstacles.find(([holds]) => holds)?.[1]}
      onUse={use}
    >
      {!saved && <Presets chosen={start} onChoose={choose} />}
      {found && (
        <>
          <JobTitles titles={found.titles} rulebook={rulebook} change={change} />
          <Kinds kinds={found.kinds} rulebook={rulebook} change={change} />
          <Questions
            questions={found.questions}
            passedOver={passedOver}
            onPassOver={setPassedOver}
            rulebook={rulebook}
            change={change}
          />
        </>
      )}
      <Dates rulebook={rulebook} change={change} />
      <div role="alert">{refusal && <Notice tone="error">That change was not made: {refusal}.</Notice>}</div>
      <Card title="Name it, and read it back" lead="Read it beside your written policy.">
        <div class="fields">
          <Field label="Name" hint="Every report gives this name.">
            <TextInput value={id} onChange={setId} />
          </Field>
        </div>
        <Wide label="The rulebook in words">
          <RulebookWords rulebook={named.ok ? named.rulebook : rulebook} />
        </Wide>
        <Tick
          value={!rulebook.illustrative}
          onChange={(isPolicy) => change(withStanding(rulebook, isPolicy))}
        >
          This is our firm's policy. Until this is ticked, every report says that the rulebook is only an
          illustration.
        </Tick>
      </Card>
    </Editor>
  );
}
