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
let layout: File | undefined;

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
  if (rulebookPicker.value === chosenSample()?.preset) rulebookPicker.value = "";
  samplePicker.value = "";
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

export function watchInputs(onChange: () => void): void {
  const changed = () => {
    const listed = chosenSample() ? [] : ownRegisters;
    fill(
      byId("chosen-registers"),
      listed.map((file) => removable(file, "register-files", () => removeRegister(file))),
    );
    fill(byId("chosen-layout"), layout && removable(layout, "layout-file", () => takeLayout([])));
    onChange();
  };
  const takeRegisters = (files: File[]) => {
    addRegisters(files);
    changed();
  };
  const removeRegister = (file: File) => {
    ownRegisters = ownRegisters.filter((other) => other !== file);
    changed();
  };
  const takeLayout = ([file]: File[]) => {
    layout = file;
    changed();
  };

  samplePicker.append(...SAMPLES.map(({ title }) => element("option", {}, title)));
  samplePicker.onchange = () => {
    rulebookPicker.value = chosenSample()?.preset ?? "";
    changed();
  };
  rulebookPicker.append(
    ...OTHER_PRESETS.map((value) => element("option", { value }, `${value} (illustrative)`)),
  );
  rulebookPicker.onchange = changed;
  dateOrderPicker.onchange = changed;
  onDrop(takeRegisters);
  onFiles("register-files", takeRegisters);
  onFiles("layout-file", takeLayout);
  onFiles("rulebook-file", ([file]) => {
    ownRulebook = file;
    fill(ownRulebookOption, file?.name);
    rulebookPicker.append(ownRulebookOption);
    rulebookPicker.value = OWN_RULEBOOK;
    changed();
  });
  watchAsAt(changed);
}
