// Lists what the user chose or dropped.
import { folderEntry } from "@attest/register/files";
import { LEFT_OUT } from "./firm.js";
import type { Folder } from "./home.js";

export interface Listed {
  path: string;
  /** Absent if it could not be opened. */
  file?: Blob;
}

/** A folder or a zip, with each file under its path inside. Loose files are a lot with no name. */
export interface Lot<File = Listed> {
  name: string;
  files: File[];
  handle?: Folder;
}

/** What is hidden from the command is hidden from the page, but for the files that the page itself left out. */
export function isWanted(path: string): boolean {
  const inside = `${path}/`.startsWith(LEFT_OUT) ? path.slice(LEFT_OUT.length) : path;
  return !inside.split("/").some((name) => folderEntry(name) === "hidden");
}

export function listFiles(files: readonly File[]): Lot[] {
  const listed = files.map((file) => ({ path: file.name, file }));
  const zips = listed.filter(({ path }) => /\.zip$/i.test(path));
  const loose = listed.filter((each) => !zips.includes(each));
  return [{ name: "", files: loose }, ...zips.map((zip) => ({ name: zip.path, files: [zip] }))];
}

/** A file or folder within one that was dropped. Browsers have two ways to give one. */
type Dropped = { name: string } & (
  | { isFolder: true; list(): Promise<Dropped[]> }
  | { isFolder: false; open(): Promise<File> }
);

/** Chromium's way, and its only one on a page that was opened from a file. */
function fromHandle(handle: FileSystemDirectoryHandle | FileSystemFileHandle): Dropped {
  const { name } = handle;
  if (handle.kind === "file") return { name, isFolder: false, open: () => handle.getFile() };
  const list = async () => {
    const children: Dropped[] = [];
    for await (const child of handle.values()) children.push(fromHandle(child));
    return children;
  };
  return { name, isFolder: true, list };
}

/** Other browsers' way, which gives a folder's entries a batch at a time. */
function fromEntry(entry: FileSystemEntry): Dropped {
  const { name } = entry;
  const open = () =>
    new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
  if (!entry.isDirectory) return { name, isFolder: false, open };
  const list = async () => {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const children: Dropped[] = [];
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
        reader.readEntries(resolve, reject),
      );
      if (batch.length === 0) return children;
      children.push(...batch.map(fromEntry));
    }
  };
  return { name, isFolder: true, list };
}

/** What cannot be opened is still listed, so that it is reported as not checked. */
async function listDropped(dropped: Dropped, path: string): Promise<Listed[]> {
  if (!isWanted(path)) return [];
  if (!dropped.isFolder) return [{ path, file: await dropped.open().catch(() => undefined) }];
  const children = await dropped.list().catch(() => undefined);
  if (!children) return [{ path: path || dropped.name }];
  const lists = children.map((child) => listDropped(child, path ? `${path}/${child.name}` : child.name));
  return (await Promise.all(lists)).flat();
}

export async function listHandle(handle: Folder): Promise<Lot[]> {
  return [{ name: handle.name, handle, files: await listDropped(fromHandle(handle), "") }];
}

type DroppedItem = DataTransferItem & { getAsFileSystemHandle?(): Promise<Folder | null> };

/** Call it while the drop is being handled: afterwards the browser empties the list. */
export async function listDrop(items: DataTransferItemList): Promise<Lot[]> {
  const loose: File[] = [];
  const folders = [...items].map(async (item: DroppedItem): Promise<Lot[]> => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (file && !entry?.isDirectory) loose.push(file);
    if (!entry?.isDirectory) return [];
    const handle = await item.getAsFileSystemHandle?.().catch(() => null);
    return handle
      ? listHandle(handle)
      : [{ name: entry.name, files: await listDropped(fromEntry(entry), "") }];
  });
  return [...listFiles(loose), ...(await Promise.all(folders)).flat()];
}

/** From all the files under one folder, as an input gives them. */
export function listFolder(files: readonly File[]): Lot[] {
  const name = files[0]?.webkitRelativePath.split("/")[0] ?? "";
  const all = files.map((file) => ({ path: file.webkitRelativePath.slice(name.length + 1), file }));
  return [{ name, files: all.filter(({ path }) => isWanted(path)) }];
}
