// The whole firm in, and the whole firm out. The page itself keeps nothing.
import type { IsoDate } from "@attest/rulebook";
import { batch, computed, effect, signal } from "@preact/signals";
import { engine } from "../engine.js";
import { isFirm, received } from "../firm/arrivals.js";
import {
  baseName,
  downloadOf,
  type Firm,
  type Held,
  inUse,
  isLeftOut,
  NO_FIRM,
  sourcesOf,
} from "../firm/firm.js";
import { writeInPlace } from "../firm/home.js";
import type { Lot } from "../firm/listing.js";
import { edit, firm, news } from "./firm.js";
import { editColumns, showResults } from "./screen.js";

/** Goes up whenever other records come in, so that a view can start afresh. */
export const arrivals = signal(0);
/** How many lots of files are still being opened. */
export const opening = signal(0);
/** What has been typed into forms and not yet recorded, by the form. It outlasts the panel that it was typed in. */
export const typed = signal<Record<string, Record<string, string> | undefined>>({});
/** The files that the user has a copy of. */
const saved = signal<readonly Held[]>([]);

export function isTyped(cells: Record<string, string> | undefined): boolean {
  return Boolean(cells?.note || cells?.concern);
}

function isAmong(files: readonly Held[], { path, blob }: Held): boolean {
  return files.some((file) => file.path === path && file.blob === blob);
}

export const isUnsaved = computed(() => firm.value.files.some((file) => !isAmong(saved.value, file)));

export function today(): IsoDate {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** What became of the files, where that is not just what was asked for. */
function accountOf(before: Firm, after: Firm, lots: readonly Lot<Held>[]): string {
  const given = [...before.files, ...lots.flatMap(({ files }) => files)];
  const placed = after.files.filter((file) => !isAmong(given, file));
  const days = [...new Set(placed.flatMap((file) => downloadOf(file) ?? []))].sort();
  const copies = placed.filter(isLeftOut).map(({ path }) => baseName(path));
  const empty = lots.filter(({ name, files }) => name && files.every(({ kind }) => kind === "other"));
  return [
    ...empty.map(({ name }) => `${name} holds no text, CSV, Excel or JSON file.`),
    lots.some(isFirm) &&
      before.files.length > 0 &&
      !before.sample &&
      "Undo brings back what was open before.",
    days.length > 0 && `Taken as downloaded on ${days.join(" and ")}. Under Files you can give another day.`,
    copies.length > 0 && `There were two copies of ${copies.join(", ")}, so one is left out.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function receive(lots: readonly Lot<Held>[], isSample: boolean): void {
  const before = firm.value;
  const after = received(isSample ? NO_FIRM : before, lots, today());
  const given = lots.flatMap(({ files }) => files);
  const text = accountOf(before, after, lots);
  batch(() => {
    edit(isSample ? "opening the sample" : "adding the files", () =>
      isSample ? { ...after, sample: after.files } : after,
    );
    saved.value = [...saved.value, ...(isSample ? firm.value.files : given)];
    news.value = text ? { tone: "info", text } : null;
    if (given.some(({ kind }) => kind === "records")) arrivals.value += 1;
    if (lots.some(isFirm) || inUse(after, "records").length === 0) showResults();
    else if (!before.sample && sourcesOf(after).length < sourcesOf(before).length) editColumns();
  });
}

export async function addFiles(listing: Lot[] | Promise<Lot[]>, isSample = false): Promise<void> {
  const open = ({ handle, ...lot }: Lot) =>
    engine.open(lot).then(
      (opened) => ({ ...opened, handle }),
      ({ message }: Error) => {
        throw new Error(`${lot.name} could not be opened: ${message}. Unzip it, and choose the folder.`);
      },
    );
  opening.value += 1;
  try {
    receive(await Promise.all((await listing).map(open)), isSample);
  } catch (error) {
    news.value = { tone: "error", text: (error as Error).message };
  } finally {
    opening.value -= 1;
  }
}

export function closeAll(): void {
  const text = isUnsaved.value && "Your changes were not saved. Undo brings them back.";
  edit("closing the files", () => NO_FIRM);
  if (text) news.value = { tone: "error", text };
}

export function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The browser gives no sign of when it has finished with it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** In place if it can be. Whatever stops that, the work is not lost, because it is then given as a zip. */
export async function save(): Promise<void> {
  const { name, files, home } = firm.value;
  const obstacle = home && (await writeInPlace(home, files).catch(({ message }: Error) => message));
  if (home && !obstacle) {
    news.value = { tone: "info", text: `Saved in the folder ${name}.` };
  } else {
    const zip = `${name || "firm"}.zip`;
    download(zip, await engine.zipped(files.filter(({ problem }) => !problem)));
    const text = `Everything is in ${zip}, among your downloads. Open that next time.`;
    news.value = obstacle ? { tone: "error", text: `${obstacle} ${text}` } : { tone: "info", text };
  }
  saved.value = files;
}

effect(() => {
  if (!isUnsaved.value && !Object.values(typed.value).some(isTyped)) return undefined;
  const warn = (event: Event) => event.preventDefault();
  addEventListener("beforeunload", warn);
  return () => removeEventListener("beforeunload", warn);
});
