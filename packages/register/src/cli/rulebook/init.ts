import { dirname } from "node:path";
import { illustrativeNotice, type RecurringRule, type Rulebook } from "@attest/rulebook";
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

/** A day that is a little too late passes over a whole round, so each way of owing says how to choose it. */
function trackingAdvice({ periodsEnd, renewal, events = {} }: RecurringRule): string {
  if (periodsEnd) {
    return `Set "trackedFrom" to the last day of the first period to check, or before it. A period that ended earlier is not checked, even if it fell due later: starting on 2026-01-01 passes over the period to 2025-${periodsEnd.at(-1)}.`;
  }
  if (renewal) {
    return 'Set "trackedFrom" to the first day to check. Keep each person\'s last return from before it in the register, or they owe a new one at once.';
  }
  return Object.values(events).some(({ on }) => on)
    ? 'Set both "trackedFrom" and the first day of "on" to the day your present code was issued, and add each later one to "on". A day before "trackedFrom" asks for nothing.'
    : 'Set "trackedFrom" to the day of the first event to check, or before it.';
}

function nextSteps(rulebook: Rulebook): string[] {
  const { recurring, kinds } = rulebook;
  return [
    illustrativeNotice(rulebook) as string,
    'Set your own "id" and "roles", then remove "illustrative".',
    recurring ? trackingAdvice(recurring) : "For returns that recur, see --help.",
    ...(kinds ? [`Each return must say that its kind is "${kinds[0]}", or another of the "kinds".`] : []),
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
