// A folder is read as the command reads one, so that the two give the same report.
import type { Input } from "./worker/check.js";

/** A file or folder that the user gave. A folder takes time to list, and the check waits for it. */
export interface Choice {
  /** A folder's ends in a slash. */
  name: string;
  inputs: Promise<Input[]>;
}

const REGISTER = /\.(txt|md|csv|tsv|xlsx|json)$/i;
/** Hidden files, and those that Office keeps beside an open document. */
const LEFT_OUT = /^(\.|~\$)/;

const NO_REGISTER =
  "The folder holds no register. Put in it files that end in .txt, .md, .csv, .tsv, .xlsx or .json.";
const CANNOT_LIST = "The folder could not be read. Choose it again, or choose the files in it.";

export function choiceOfFile(file: File): Choice {
  return { name: file.name, inputs: Promise.resolve([{ name: file.name, file }]) };
}

/** A folder's files stay together, which they would not if a slash sorted among the other characters. */
function byPath(a: Input, b: Input): number {
  return a.name.replaceAll("/", "\0") < b.name.replaceAll("/", "\0") ? -1 : 1;
}

function choiceOfFolder(name: string, found: Promise<Input[]>): Choice {
  const inputs = found.then((all) => (all.length > 0 ? all.sort(byPath) : [{ name, problem: NO_REGISTER }]));
  return { name: `${name}/`, inputs };
}

/** The browser gives a folder's entries a batch at a time. */
async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return entries;
    entries.push(...batch);
  }
}

/** What cannot be opened is still an input, so that it is reported as not checked. */
async function inputsIn(entry: FileSystemEntry, name: string): Promise<Input[]> {
  if (!entry.isDirectory) {
    if (!REGISTER.test(name)) return [];
    const file = await new Promise<File | undefined>((resolve) =>
      (entry as FileSystemFileEntry).file(resolve, () => resolve(undefined)),
    );
    return [{ name, file }];
  }
  const entries = await entriesOf(entry as FileSystemDirectoryEntry).catch(() => undefined);
  if (!entries) return [{ name, problem: CANNOT_LIST }];
  const wanted = entries.filter((child) => !LEFT_OUT.test(child.name));
  return (await Promise.all(wanted.map((child) => inputsIn(child, `${name}/${child.name}`)))).flat();
}

/** Call it while the drop is being handled: afterwards the browser empties the list. */
export function choicesOfDrop(items: DataTransferItemList): Choice[] {
  return [...items].flatMap((item) => {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) return choiceOfFolder(entry.name, inputsIn(entry, entry.name));
    const file = item.getAsFile();
    return file ? choiceOfFile(file) : [];
  });
}

/** From all the files under one folder, as a folder picker gives them. */
export function choiceOfListing(files: readonly File[]): Choice {
  const all = files.map((file) => ({ name: file.webkitRelativePath, file }));
  const isWanted = ({ name }: Input) => {
    const [, ...within] = name.split("/");
    return REGISTER.test(name) && !within.some((part) => LEFT_OUT.test(part));
  };
  return choiceOfFolder(all[0]?.name.split("/")[0] ?? "", Promise.resolve(all.filter(isWanted)));
}
