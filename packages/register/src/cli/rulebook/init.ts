import { dirname } from "node:path";
import { illustrativeNotice, type Rulebook } from "@attest/rulebook";
import { PRESET_NAMES, type Preset, preset } from "@attest/rulebook/authoring";
import type { Io } from "../../node/command.js";
import { CommandError } from "../../node/command.js";
import { writeOutput } from "../../node/output.js";
import { printable } from "../../report/safe-text.js";
import { createFile, editableJson, schemaLink } from "../starter-file.js";

interface InitFlags {
  cases?: boolean;
  output?: string;
}

function presetNamed(typed: string): Preset {
  const name = PRESET_NAMES.find((known) => known === typed.toLowerCase());
  if (name) return preset(name);
  const hint = typed.endsWith(".json") ? [`To write a file, use --output ${typed}.`] : [];
  throw new CommandError(`There is no preset "${typed}". Choose from ${PRESET_NAMES.join(", ")}.`, hint);
}

function nextSteps(rulebook: Rulebook): string[] {
  return [
    illustrativeNotice(rulebook) as string,
    rulebook.recurring
      ? 'Set your own "id", "roles" and "trackedFrom", then remove "illustrative".'
      : 'Set your own "id" and "roles", then remove "illustrative". For returns that recur, see --help.',
  ];
}

export async function init(name: string, { cases = false, output = "-" }: InitFlags, io: Io): Promise<void> {
  const chosen = presetNamed(name);
  const format = cases ? "cases" : "rulebook";
  const text = `${editableJson({ $schema: schemaLink(format, dirname(output)), ...chosen[format] })}\n`;

  if (output === "-") {
    await writeOutput(text, {}, io);
  } else {
    await createFile(output, text);
    io.stderr.write(`Wrote ${printable(output)}.\n`);
  }
  if (!cases) io.stderr.write(`${nextSteps(chosen.rulebook).join("\n")}\n`);
}
