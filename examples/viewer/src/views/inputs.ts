import type { DateOrder } from "@attest/register";
import type { PresetName } from "@attest/rulebook/authoring";
import { byId, element, fill } from "../dom.js";
import { type Choice, choiceOfFile, choiceOfListing, choicesOfDrop } from "../folders.js";
import { OTHER_PRESETS, presetFile, SAMPLES } from "../samples.js";
import type { CheckRequest } from "../worker/check.js";
import { chosenAsAt, watchAsAt } from "./as-at.js";

const OWN_RULEBOOK = "own";

const samplePicker = byId<HTMLSelectElement>("sample");
const rulebookPicker = byId<HTMLSelectElement>("preset");
const dateOrderPicker = byId<HTMLSelectElement>("date-order");
const ownRulebookOption = element("option", { value: OWN_RULEBOOK });

let ownRegisters: Choice[] = [];
let ownRulebook: File | undefined;
/** The rulebook that the user chose, to go back to when a sample has brought its own. */
let rulebookChoice = "";
let layout: File | undefined;
let onChange: () => void;

function chosenSample() {
  return SAMPLES.find(({ title }) => title === samplePicker.value);
}

export function chosenRulebook(): File | undefined {
  const { value } = rulebookPicker;
  if (value === OWN_RULEBOOK) return ownRulebook;
  return value ? presetFile(value as PresetName) : undefined;
}

export async function chosen(): Promise<CheckRequest> {
  const choices = chosenSample()?.registers.map(choiceOfFile) ?? ownRegisters;
  return {
    registers: (await Promise.all(choices.map(({ inputs }) => inputs))).flat(),
    rulebook: chosenRulebook(),
    layout,
    asAt: chosenAsAt(),
    dateOrder: (dateOrderPicker.value || undefined) as DateOrder | undefined,
  };
}

/** One of the same name is taken to be a corrected copy. A sample makes way, and takes its rulebook with it. */
function addRegisters(choices: Choice[]): void {
  const names = new Set(choices.map(({ name }) => name));
  const replaced = ownRegisters.map(({ name }) => name).filter((name) => names.has(name));
  ownRegisters = [...ownRegisters.filter(({ name }) => !names.has(name)), ...choices];
  rulebookPicker.value = rulebookChoice;
  samplePicker.value = "";
  changed();
  // It may have been another engagement's, which would otherwise drop out of the check unseen.
  fill(byId("replaced"), replaced.length > 0 && `Replaced the earlier ${replaced.join(", ")}.`);
}

function onFiles(id: string, take: (files: File[]) => void): void {
  const input = byId<HTMLInputElement>(id);
  input.onchange = () => {
    if (input.files?.length) take([...input.files]);
    // Or choosing the same file again, once it is corrected, would do nothing.
    input.value = "";
  };
}

function onDrop(take: (choices: Choice[]) => void): void {
  const { classList } = document.body;
  addEventListener("dragover", (event) => {
    event.preventDefault();
    classList.add("dragging");
  });
  addEventListener("dragleave", () => classList.remove("dragging"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    classList.remove("dragging");
    const choices = event.dataTransfer ? choicesOfDrop(event.dataTransfer.items) : [];
    if (choices.length > 0) take(choices);
  });
}

function removable({ name }: File | Choice, picker: string, remove: () => void): HTMLElement {
  const onclick = () => {
    remove();
    byId(picker).focus();
  };
  return element(
    "li",
    {},
    name,
    element("button", { type: "button", ariaLabel: `Remove ${name}`, onclick }, "×"),
  );
}

function changed(): void {
  const listed = chosenSample() ? [] : ownRegisters;
  fill(
    byId("chosen-registers"),
    listed.map((choice) => removable(choice, "register-files", () => removeRegister(choice))),
  );
  fill(byId("chosen-layout"), layout && removable(layout, "layout-file", () => takeLayout([])));
  fill(byId("replaced"));
  onChange();
}

function removeRegister(choice: Choice): void {
  ownRegisters = ownRegisters.filter((other) => other !== choice);
  changed();
}

function takeRulebook(): void {
  rulebookChoice = rulebookPicker.value;
  changed();
}

function takeLayout([file]: File[]): void {
  layout = file;
  changed();
}

export function watchInputs(listener: () => void): void {
  onChange = listener;
  samplePicker.append(...SAMPLES.map(({ title }) => element("option", {}, title)));
  samplePicker.onchange = () => {
    const sample = chosenSample();
    rulebookPicker.value = sample ? (sample.preset ?? "") : rulebookChoice;
    changed();
  };
  rulebookPicker.append(
    ...OTHER_PRESETS.map((value) => element("option", { value }, `${value} (illustrative)`)),
  );
  rulebookPicker.onchange = takeRulebook;
  dateOrderPicker.onchange = changed;
  onDrop(addRegisters);
  onFiles("register-files", (files) => addRegisters(files.map(choiceOfFile)));
  onFiles("register-folder", (files) => addRegisters([choiceOfListing(files)]));
  onFiles("layout-file", takeLayout);
  onFiles("rulebook-file", ([file]) => {
    ownRulebook = file;
    fill(ownRulebookOption, file?.name);
    rulebookPicker.append(ownRulebookOption);
    rulebookPicker.value = OWN_RULEBOOK;
    takeRulebook();
  });
  watchAsAt(changed);
}
