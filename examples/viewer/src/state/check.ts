// The settings, and the check that follows from them and the files.
import type { DateOrder } from "@attest/register";
import type { IsoDate } from "@attest/rulebook";
import { type PresetName, preset } from "@attest/rulebook/authoring";
import {
  type AsyncComputedFn,
  type AsyncComputedSignal,
  asyncComputed,
  computed,
  effect,
  signal,
  useAsyncComputed,
  useSignalEffect,
} from "@preact/signals";
import { crash, engine } from "../engine.js";
import type { CheckRequest } from "../worker/check.js";
import type { Held } from "../worker/intake.js";
import { files, filesOf, opening, sample } from "./files.js";

/** `null` while each register's own date is used. */
export const asAt = signal<IsoDate | null>(null);
export const chosenPreset = signal<PresetName | "">("");
export const dateOrder = signal<DateOrder | "">("");
export const encoding = signal("");
/** How many days ahead somebody counts as coming due. */
export const dueWithin = signal(14);

export function today(): IsoDate {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function jsonBlob(value: unknown): Blob {
  return new Blob([`${JSON.stringify(value, null, 2)}\n`], { type: "application/json" });
}

export const ownRulebooks = computed(() => filesOf("rulebook").filter(({ isSample }) => !isSample));

const presetFile = computed((): Held | null => {
  const name = chosenPreset.value;
  return name ? { name, kind: "rulebook", blob: jsonBlob(preset(name).rulebook) } : null;
});

/** What the user chose comes before what a sample brought. With none, IAR-1 applies. */
export const rulebooks = computed((): Held[] => {
  if (ownRulebooks.value.length > 0) return ownRulebooks.value;
  return presetFile.value ? [presetFile.value] : filesOf("rulebook");
});

export const request = computed(
  (): CheckRequest => ({
    files: [...files.value.filter(({ kind }) => kind !== "rulebook"), ...rulebooks.value],
    asAt: asAt.value ?? sample.value?.asAt,
    today: today(),
    dateOrder: dateOrder.value || undefined,
    encoding: encoding.value || undefined,
    dueWithin: dueWithin.value,
  }),
);

/** The latest check. While another runs, it is still the one before. */
export const overview = asyncComputed(() => engine.check(request.value));

export const isBusy = computed(() => opening.value > 0 || overview.pending.value);

function crashOnFailure({ failed, error }: AsyncComputedSignal<unknown>): void {
  if (failed.value) crash.value = String(error.value);
}

effect(() => crashOnFailure(overview));

/** Asks the worker, and asks again when a signal that was read on the way changes. */
export function useAsking<Answer>(ask: AsyncComputedFn<Answer>): AsyncComputedSignal<Answer> {
  const answer = useAsyncComputed(ask, { throwOnError: false });
  useSignalEffect(() => crashOnFailure(answer));
  return answer;
}

/** What the worker says of the latest check. */
export function useAnswer<Answer>(ask: () => Promise<Answer>): Answer | undefined {
  return useAsking(() => overview.value && ask()).value;
}
