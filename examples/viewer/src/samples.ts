// The repository's examples. They are part of the page's script, so picking one asks nothing of the network.
import type { IsoDate } from "@attest/rulebook";
import { baseName, type Listed } from "./folders.js";

export interface Sample {
  title: string;
  about: string;
  /** The day to check it on, if its files have no date of their own. */
  asAt?: IsoDate;
  files(): Listed[];
}

const dataUrls = import.meta.glob<string>(
  ["../../{audit-firm,adviser}/**/*.{csv,xlsx,json}", "../../registers/*.{txt,csv}"],
  { query: "?url&inline", import: "default", eager: true },
);

function filesIn(folder: string): () => Listed[] {
  return () =>
    Object.entries(dataUrls)
      .filter(([path]) => path.includes(`/${folder}/`))
      .map(([path, url]) => {
        const bytes = Uint8Array.from(atob(url.slice(url.indexOf(",") + 1)), (byte) => byte.charCodeAt(0));
        return { name: baseName(path), file: new Blob([bytes]) };
      });
}

export const SAMPLES: Sample[] = [
  {
    title: "An audit firm",
    about: "An HR export and a form's responses, for an annual confirmation.",
    asAt: "2026-02-16",
    files: filesIn("audit-firm"),
  },
  {
    title: "An investment adviser",
    about: "An e-signature report and a workbook, under two rulebooks.",
    asAt: "2026-02-16",
    files: filesIn("adviser"),
  },
  {
    title: "Six engagements",
    about: "A register for each, kept as text or as a spreadsheet.",
    files: filesIn("registers"),
  },
];
