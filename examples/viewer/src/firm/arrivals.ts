// Where each file that the user gives belongs in the firm's folder.
import { fitsSource, type Layout, type Source } from "@attest/register";
import { addPeriod, type IsoDate, isIsoDate } from "@attest/rulebook";
import {
  baseName,
  downloadOf,
  type Firm,
  type Held,
  inUse,
  isLeftOut,
  LAYOUT,
  LEFT_OUT,
  leaveOut,
  moved,
  NO_FIRM,
  sourcesOf,
  withFile,
  withLayout,
  without,
} from "./firm.js";
import type { Lot } from "./listing.js";
import { withResolutionsFrom } from "./resolutions.js";

/** Less the number that a browser gives a second copy. */
export function firstName(path: string): string {
  return baseName(path).replace(/ ?\(\d+\)(?=\.|$)/, "");
}

/** The name under which the command looks for a layout, a rulebook or a restricted list. */
function settingPath({ path, kind }: Held): string | undefined {
  if (kind === "layout") return LAYOUT;
  if (kind === "restricted") return /\.xlsx$/i.test(path) ? "restricted.xlsx" : "restricted.csv";
  if (kind !== "rulebook") return undefined;
  return `${firstName(path).replace(/([-_. ]?rulebook)?\.\w+$/i, "") || "policy"}.rulebook.json`;
}

function isRead(firm: Firm, { path }: Held): boolean {
  return sourcesOf(firm).some((source) => fitsSource(path, source));
}

/** A firm that has no downloads yet begins them with the exports that it has. */
function withFirstDownload(firm: Firm, day: IsoDate): Firm {
  if (inUse(firm).some(downloadOf)) return firm;
  const exports = inUse(firm, "records").filter((file) => isRead(firm, file));
  // Two exports of one name are in two folders, and would otherwise displace each other.
  const isAlone = ({ path }: Held) =>
    exports.filter((other) => baseName(other.path) === baseName(path)).length < 2;
  return moved(firm, exports, (file) => `${day}/${isAlone(file) ? baseName(file.path) : file.path}`);
}

/** The files that are older copies of one. */
function copiesOf(firm: Firm, file: Held): Held[] {
  const sources = sourcesOf(firm).filter((source) => !source.several && fitsSource(file.path, source));
  return inUse(firm).filter((old) => {
    if (old.path === file.path || (old.kind === "restricted" && file.kind === "restricted")) return true;
    return downloadOf(old) === downloadOf(file) && sources.some((source) => fitsSource(old.path, source));
  });
}

export function putBack(firm: Firm, file: Held): Firm {
  const path = file.path.slice(LEFT_OUT.length);
  if (file.kind === "resolutions") return withResolutionsFrom(without(firm, file), { ...file, path });
  return moved(firm, [file], () => settingPath(file) ?? path);
}

/** A layout's word on a file, or its place in a download, outranks a guess from its headers. */
function asLayoutSays(firm: Firm, file: Held): Held {
  const isExport =
    file.kind === "restricted" ? isRead(firm, file) : file.kind === "resolutions" && downloadOf(file);
  return isExport ? { ...file, kind: "records" } : file;
}

/** Each file stays where it is, but for a setting that the command would not find, or a second copy of one. */
function opened({ name, files, handle }: Lot<Held>): Firm {
  const home = handle && { handle, onDisk: new Map(files.map(({ path, blob }) => [path, blob])) };
  let firm: Firm = { name, files, home };
  const inner = inUse(firm).find(({ path }) => path.endsWith(`/${LAYOUT}`));
  if (inner)
    throw new Error(`${name} has a firm's folder inside it, with ${inner.path}. Choose that folder.`);
  for (const file of inUse(firm, "layout", "rulebook", "restricted", "resolutions")) {
    const taken = asLayoutSays(firm, file);
    const path = settingPath(taken) ?? file.path;
    const rest = without(firm, file);
    if (taken.kind === "resolutions") firm = withResolutionsFrom(firm, file);
    else if (path === file.path) firm = withFile(rest, taken);
    else if (copiesOf(rest, { ...file, path }).length > 0) firm = leaveOut(firm, file);
    else firm = withFile(rest, { ...file, path });
  }
  return firm;
}

function withSetting(firm: Firm, file: Held): Firm {
  if (file.kind === "resolutions") return withResolutionsFrom(firm, { ...file, path: firstName(file.path) });
  const placed = { ...file, path: settingPath(file) ?? file.path };
  return withFile(leaveOut(firm, ...copiesOf(firm, placed)), placed);
}

function withRecords(was: Firm, folder: string, files: readonly Held[], today: IsoDate): Firm {
  const day = isIsoDate(folder) ? folder : sourcesOf(was).length > 0 && today;
  const isNext = day && files.some((file) => isRead(was, file)) && inUse(was, "records").length > 0;
  const firm = isNext ? withFirstDownload(was, addPeriod(day, { days: -1 })) : was;
  const placed = files.map((file) => {
    if (downloadOf(file)) return file;
    // An export that the firm keeps outside its downloads stays there.
    const isKeptOutside = copiesOf(firm, file).length > 0 && isRead(firm, file);
    const into = isKeptOutside ? "" : day || folder;
    return into ? { ...file, path: `${into}/${file.path}` } : file;
  });
  return placed.reduce(withFile, leaveOut(firm, ...new Set(placed.flatMap((file) => copiesOf(firm, file)))));
}

/** Takes out the sources that hold no choice of the user's, or only those of one file, to be drafted again. */
export function withoutGuesses(firm: Firm, of?: Held): Firm {
  const isGuess = (source: Source) =>
    firm.guesses?.includes(JSON.stringify(source)) && (!of || fitsSource(of.path, source));
  const sources = sourcesOf(firm).filter((source) => !isGuess(source));
  if (sources.length === sourcesOf(firm).length) return firm;
  return withLayout(firm, (layout) => ({ ...layout, sources: sources.length > 0 ? sources : undefined }));
}

/** Takes a layout that has more sources than the firm's. With the first of them, its downloads begin. */
export function withDrafted(was: Firm, layout: Layout, today: IsoDate): Firm {
  const known = sourcesOf(was).length;
  const drafted = (layout.sources ?? []).slice(known).map((source) => JSON.stringify(source));
  const firm = { ...withLayout(was, () => layout), guesses: [...(was.guesses ?? []), ...drafted] };
  return known === 0 ? withFirstDownload(firm, today) : firm;
}

function isRecords({ kind }: Held): boolean {
  return kind === "records" || kind === "other";
}

function added(was: Firm, { name, files }: Lot<Held>, today: IsoDate): Firm {
  const given = files.filter((file) => !isLeftOut(file)).map((file) => asLayoutSays(was, file));
  const settled = given.filter((file) => !isRecords(file)).reduce(withSetting, was);
  // "staff (3).csv" is the export that the layout knows as "staff.csv", unless another copy came with it.
  const records = given.filter(isRecords).map((file) => {
    const first = { ...file, path: file.path.replace(/[^/]+$/, firstName) };
    const isAlone = given.every((other) => other === file || firstName(other.path) !== firstName(file.path));
    return isAlone && !isRead(settled, file) && isRead(settled, first) ? first : file;
  });
  const firm = withRecords(settled, name, records, today);
  // A guess was made without the new file, which may be the real roster.
  const isUnforeseen = (file: Held) => file.kind === "records" && !isRead(firm, file);
  return records.some(isUnforeseen) ? withoutGuesses(firm) : firm;
}

/** Whether a folder is a whole firm, which takes the place of the one that is open. */
export function isFirm({ name, files }: Lot<Held>): boolean {
  return name !== "" && files.some((file) => file.kind === "layout" && !isLeftOut(file));
}

/** A rulebook that the user has made or tried on a sample outlasts it. */
function ownRulebooks(firm: Firm): Held[] {
  return inUse(firm, "rulebook").filter((file) => !firm.sample?.includes(file));
}

/** The firm after the user has given some folders and loose files at once. */
export function received(was: Firm, lots: readonly Lot<Held>[], today: IsoDate): Firm {
  const hasRecords = lots.some(({ files }) => files.some(({ kind }) => kind === "records"));
  const kept = was.sample && hasRecords ? { ...NO_FIRM, files: ownRulebooks(was) } : was;
  const folders = lots.filter(({ name }) => name && !isIsoDate(name));
  const whole =
    lots.find(isFirm) ?? (kept.files.length === 0 && folders.length === 1 ? folders[0] : undefined);
  // Loose files come first, since a layout among them says where the rest belong.
  const rest = lots.filter((lot) => lot !== whole).sort((a, b) => a.name.localeCompare(b.name));
  return rest.reduce((firm, lot) => added(firm, lot, today), whole ? opened(whole) : kept);
}
