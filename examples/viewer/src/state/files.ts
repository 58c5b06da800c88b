// The files that the page holds. What the user makes here is one more of them, so the page checks the very bytes
// that they will save.
import { batch, computed, effect, signal } from "@preact/signals";
import { engine } from "../engine.js";
import { baseName, type Listed } from "../folders.js";
import type { Sample } from "../samples.js";
import type { Held, Kind } from "../worker/intake.js";

export const files = signal<readonly Held[]>([]);
/** The sample that is on show. Its files are among `files`. */
export const sample = signal<Sample | null>(null);
/** What the last files that were added took the place of. */
export const replaced = signal<readonly string[]>([]);
/** Goes up whenever other records come in, so that a view can start afresh. */
export const arrivals = signal(0);
/** How many lots of files are still being opened. */
export const opening = signal(0);
/** Unsaved files that are about to be lost, until the user says whether that is meant. */
export const atRisk = signal<{ names: string[]; answer: (isMeant: boolean) => void } | null>(null);

/** What has been made here and not saved. It is apart from `files`, so that saving starts no check. */
const unsavedBlobs = signal<readonly Blob[]>([]);

export const unsaved = computed(() => files.value.filter(isUnsaved));

export function isUnsaved({ blob }: Held): boolean {
  return unsavedBlobs.value.includes(blob);
}

export function filesOf(...kinds: Kind[]): Held[] {
  return files.value.filter(({ kind }) => kinds.includes(kind));
}

/** Whether it is all right to lose these, which the user is asked if there are any. */
export async function mayLose(names: string[]): Promise<boolean> {
  if (names.length === 0) return true;
  const isMeant = await new Promise<boolean>((answer) => {
    atRisk.value = { names, answer };
  });
  atRisk.value = null;
  return isMeant;
}

/** Swaps some files for others, and makes the changes that go with that, unless the user would keep them. */
async function swap(lost: readonly Held[], added: readonly Held[], alongside: () => void): Promise<void> {
  if (!(await mayLose(lost.filter(isUnsaved).map(({ name }) => name)))) return;
  const gone = new Set(lost.map(({ blob }) => blob));
  batch(() => {
    files.value = [...files.value.filter(({ blob }) => !gone.has(blob)), ...added];
    // One may have been another engagement's, which would otherwise drop out of the check unseen.
    const displaced = added.length > 0 ? lost.filter(({ isSample }) => !isSample) : [];
    replaced.value = [...new Set(displaced.map(nameInList))];
    alongside();
  });
}

async function open(listing: Listed[] | Promise<Listed[]>, take: (opened: Held[]) => Promise<void>) {
  opening.value += 1;
  try {
    await take(await engine.open(await listing));
  } finally {
    opening.value -= 1;
  }
}

/** One of the same name is taken to be a corrected copy, and a check has one layout and one restricted list. */
function givesWay(old: Held, added: Held): boolean {
  if (old.name === added.name || (old.folder && old.folder === added.folder)) return true;
  return old.kind === added.kind && (old.kind === "layout" || old.kind === "restricted");
}

export function addFiles(listing: Listed[] | Promise<Listed[]>): Promise<void> {
  return open(listing, (added) => {
    const hasRecords = added.some(({ kind }) => kind === "records");
    const isLost = (old: Held) => (old.isSample && hasRecords) || added.some((each) => givesWay(old, each));
    return swap(files.value.filter(isLost), added, () => {
      if (!hasRecords) return;
      sample.value = null;
      arrivals.value += 1;
    });
  });
}

export function removeFiles(lost: readonly Held[]): Promise<void> {
  return swap(lost, [], () => {
    if (!files.value.some(({ isSample }) => isSample)) sample.value = null;
  });
}

/** The user's own rulebooks stay, so that they can try them on it. */
export function showSample(chosen: Sample): Promise<void> {
  return open(chosen.files(), (opened) => {
    const lost = files.value.filter(({ kind, isSample }) => isSample || kind !== "rulebook");
    const added = opened.map((file) => ({ ...file, isSample: true }));
    return swap(lost, added, () => {
      sample.value = chosen;
      arrivals.value += 1;
    });
  });
}

/** Holds what the user made, in place of the file that it was made from. A rulebook outlasts a sample. */
export function keep(made: Pick<Held, "name" | "kind" | "blob">, from?: Held): Held {
  const kept = { ...made, isSample: made.kind !== "rulebook" && sample.value !== null };
  unsavedBlobs.value = [...unsaved.value.map(({ blob }) => blob), kept.blob];
  files.value = [...files.value.filter(({ blob }) => blob !== from?.blob), kept];
  return kept;
}

/** A folder's records are listed together, under its name. */
export function nameInList({ name, folder, kind }: Held): string {
  return folder && (kind === "records" || kind === "passedOver") ? `${folder}/` : name;
}

export function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The browser gives no sign of when it has finished with it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function save(file: Held): void {
  download(baseName(file.name), file.blob);
  unsavedBlobs.value = unsavedBlobs.value.filter((blob) => blob !== file.blob);
}

/** Has the browser ask before the page is left, until the function that it returns is called. */
export function warnOnLeaving(): () => void {
  const warn = (event: Event) => event.preventDefault();
  addEventListener("beforeunload", warn);
  return () => removeEventListener("beforeunload", warn);
}

effect(() => (unsaved.value.length > 0 ? warnOnLeaving() : undefined));
