import type { DateOrder } from "@attest/register";
import type { PresetName } from "@attest/rulebook/authoring";
import { byId, element, fill } from "../dom.js";
import { OTHER_PRESETS, presetFile, SAMPLES } from "../samples.js";
import type { CheckRequest } from "../worker/check.js";
import { chosenAsAt, watchAsAt } from "./as-at.js";

const OWN_RULEBOOK = "own";

const samplePicker = byId<HTMLSelectElement>("sample");
const rulebookPicker = byId<HTMLSelectElement>("preset");
const dateOrderPicker = byId<HTMLSelectElement>("date-order");
const ownRulebookOption = element("option", { value: OWN_RULEBOOK });

let ownRegisters: File[] = [];
let ownRulebook: File | undefined;
/** The rulebook that the user chose, to go back to when a sample has brought its own. */
let rulebookChoice = "";
let layout: File | undefined;
let onChange: () => void;

function chosenSample() {
  return SAMPLES.find(({ title }) => title === samplePicker.value);
}

function chosenRulebook(): File | undefined {
  const { value } = rulebookPicker;
  if (value === OWN_RULEBOOK) return ownRulebook;
  return value ? presetFile(value as PresetName) : undefined;
}

export function chosen(): CheckRequest {
  return {
    registers: chosenSample()?.registers ?? ownRegisters,
    rulebook: chosenRulebook(),
    layout,
    asAt: chosenAsAt(),
    dateOrder: (dateOrderPicker.value || undefined) as DateOrder | undefined,
  };
}

/** A file of the same name is taken to be a corrected copy. A sample makes way, and takes its rulebook with it. */
function addRegisters(files: File[]): void {
  const names = new Set(files.map(({ name }) => name));
  ownRegisters = [...ownRegisters.filter(({ name }) => !names.has(name)), ...files];
  rulebookPicker.value = rulebookChoice;
  samplePicker.value = "";
  changed();
}

function onFiles(id: string, take: (files: File[]) => void): void {
  const input = byId<HTMLInputElement>(id);
  input.onchange = () => {
    if (input.files?.length) take([...input.files]);
    // Or choosing the same file again, once it is corrected, would do nothing.
    input.value = "";
  };
}

function onDrop(take: (files: File[]) => void): void {
  const { classList } = document.body;
  addEventListener("dragover", (event) => {
    event.preventDefault();
    classList.add("dragging");
  });
  addEventListener("dragleave", () => classList.remove("dragging"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    classList.remove("dragging");
    if (event.dataTransfer?.files.length) take([...event.dataTransfer.files]);
  });
}

function removable({ name }: File, picker: string, remove: () => void): HTMLElement {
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
    listed.map((file) => removable(file, "register-files", () => removeRegister(file))),
  );
  fill(byId("chosen-layout"), layout && removable(layout, "layout-file", () => takeLayout([])));
  onChange();
}

function removeRegister(file: File): void {
  ownRegisters = ownRegisters.filter((other) => other !== file);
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
  onFiles("register-files", addRegisters);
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
