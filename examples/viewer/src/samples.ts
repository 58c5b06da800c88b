// The repository's examples. They are part of the page's script, so picking one asks nothing of the network.
import { PRESET_NAMES, type PresetName, preset } from "@attest/rulebook/authoring";

export interface Sample {
  title: string;
  registers: File[];
  preset?: PresetName;
}

const texts = import.meta.glob<string>(
  ["../../registers/*.{txt,csv}", "../../rulebooks/*/register.{txt,csv}"],
  {
    query: "?raw",
    import: "default",
    eager: true,
  },
);

function registersIn(folder: string): File[] {
  return Object.entries(texts)
    .filter(([path]) => path.includes(`/${folder}/`))
    .map(([path, text]) => new File([text], path.slice(path.lastIndexOf("/") + 1)));
}

/** IAR-1 is left out, because it is what applies when no rulebook is chosen. */
export const OTHER_PRESETS = PRESET_NAMES.filter((name) => name !== "iar-1");

export function presetFile(name: PresetName): File {
  return new File([JSON.stringify(preset(name).rulebook)], name);
}

export const SAMPLES: Sample[] = [
  { title: "A firm's registers", registers: registersIn("registers") },
  ...OTHER_PRESETS.map((name) => ({ title: `Under ${name}`, registers: registersIn(name), preset: name })),
];
