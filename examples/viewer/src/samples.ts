// The repository's examples. They are part of the page's script, so picking one asks nothing of the network.
import type { Lot } from "./firm/listing.js";

export const SAMPLES = [
  {
    folder: "audit-firm",
    title: "An audit firm",
    about: "An HR export and a form's responses, downloaded over two years.",
  },
  {
    folder: "adviser",
    title: "An investment adviser",
    about: "An e-signature report and a workbook, under three rulebooks.",
  },
  {
    folder: "registers",
    title: "Six engagements",
    about: "A register for each, kept as text or as a spreadsheet.",
  },
];

const dataUrls = import.meta.glob<string>(
  ["../../{audit-firm,adviser}/**/*.{csv,xlsx,json}", "../../registers/*.{txt,csv}"],
  { query: "?url&inline", import: "default", eager: true },
);

export function sampleLot(folder: string): Lot {
  const files = Object.entries(dataUrls).flatMap(([location, url]) => {
    const [, path] = location.split(`/${folder}/`);
    if (!path) return [];
    const bytes = Uint8Array.from(atob(url.slice(url.indexOf(",") + 1)), (byte) => byte.charCodeAt(0));
    return { path, file: new Blob([bytes]) };
  });
  return { name: folder, files };
}
