// A firm's folder as one file.
import { unzipSync, zipSync } from "fflate";
import { firstName } from "../firm/arrivals.js";
import type { Held } from "../firm/firm.js";
import { isWanted, type Lot } from "../firm/listing.js";

const LARGEST = 2 ** 30;

export async function bytesOf(blob: Blob): Promise<Uint8Array> {
  return new Uint8Array(await blob.arrayBuffer());
}

export async function zipped(files: readonly Held[]): Promise<Blob> {
  const entries = files.map(async ({ path, blob }) => [path, await bytesOf(blob)]);
  return new Blob([zipSync(Object.fromEntries(await Promise.all(entries)))]);
}

/** A zip may hold the folder, or only what is in it. */
export async function unzipped(zipName: string, zip: Blob): Promise<Lot> {
  let size = 0;
  const entries = unzipSync(await bytesOf(zip), {
    filter({ name, originalSize }) {
      size += originalSize;
      if (size > LARGEST) throw new Error("it holds more than a gigabyte");
      return !/^__MACOSX|[/\\]$/.test(name);
    },
  });
  // Windows PowerShell writes its paths with backslashes.
  const all = Object.entries(entries).map(([path, bytes]) => ({ names: path.split(/[/\\]/), bytes }));
  const top = all[0]?.names[0] ?? "";
  const isWrapped = all.every(({ names }) => names.length > 1 && names[0] === top);
  const files = all.map(({ names, bytes }) => ({
    path: names.slice(Number(isWrapped)).join("/"),
    file: new Blob([bytes]),
  }));
  const name = firstName(zipName).replace(/\.zip$/i, "");
  return {
    name: isWrapped ? top : name,
    files: files.filter(({ path }) => isWanted(path)),
  };
}
