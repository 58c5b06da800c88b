import { type DateParts, inWords, titleCase } from "../vocabulary.js";

/** The characters that generated text uses from the range where Windows-1252 differs from Latin-1. */
const WINDOWS_1252: Record<string, number> = { "’": 0x92, "•": 0x95, "–": 0x96, "—": 0x97 };

function windows1252(text: string): Uint8Array {
  return Uint8Array.from(text, (character) => WINDOWS_1252[character] ?? character.charCodeAt(0));
}

function utf16(text: string, isLittleEndian: boolean): Uint8Array {
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let at = 0; at < text.length; at += 1) view.setUint16(at * 2, text.charCodeAt(at), isLittleEndian);
  return new Uint8Array(view.buffer);
}

export const ENCODINGS = {
  "UTF-8": (text: string) => new TextEncoder().encode(text),
  "UTF-8 with a byte-order mark": (text: string) => new TextEncoder().encode(`\uFEFF${text}`),
  "UTF-16LE": (text: string) => utf16(`\uFEFF${text}`, true),
  "UTF-16BE": (text: string) => utf16(`\uFEFF${text}`, false),
  "UTF-16LE with no byte-order mark": (text: string) => utf16(text, true),
  "Windows-1252": windows1252,
};

type Rewrite = (text: string) => string;
type Spell = (date: DateParts) => string;

const asItIs: Rewrite = (text) => text;
const upper: Rewrite = (text) => text.toUpperCase();
const lower: Rewrite = (text) => text.toLowerCase();
const fullWidth: Rewrite = (text) =>
  text.replace(/[A-Za-z0-9]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0));

/** 5 January 2026, in the forms that can be read only one way. */
const PLAIN_DATES = {
  "2026-01-05": ({ yyyy, mm, dd }) => `${yyyy}-${mm}-${dd}`,
  "2026-1-5": ({ yyyy, m, d }) => `${yyyy}-${m}-${d}`,
  "2026/01/05": ({ yyyy, mm, dd }) => `${yyyy}/${mm}/${dd}`,
  "20260105": ({ yyyy, mm, dd }) => `${yyyy}${mm}${dd}`,
  "5 Jan 2026": ({ yyyy, mon, d }) => `${d} ${mon} ${yyyy}`,
  "5th January 2026": ({ yyyy, month, nth }) => `${nth} ${month} ${yyyy}`,
  "05-Jan-2026": ({ yyyy, mon, dd }) => `${dd}-${mon}-${yyyy}`,
  "05-Jan-26": ({ yy, mon, dd }) => `${dd}-${mon}-${yy}`,
  "January 5, 2026": ({ yyyy, month, d }) => `${month} ${d}, ${yyyy}`,
} satisfies Record<string, Spell>;

/** The same day, in the forms that need an order. */
export const ORDERED_DATES = {
  dmy: {
    "05/01/2026": ({ yyyy, mm, dd }) => `${dd}/${mm}/${yyyy}`,
    "05.01.2026": ({ yyyy, mm, dd }) => `${dd}.${mm}.${yyyy}`,
    "05/01/26": ({ yy, mm, dd }) => `${dd}/${mm}/${yy}`,
  },
  mdy: {
    "01/05/2026": ({ yyyy, mm, dd }) => `${mm}/${dd}/${yyyy}`,
    "01.05.2026": ({ yyyy, mm, dd }) => `${mm}.${dd}.${yyyy}`,
    "01/05/26": ({ yy, mm, dd }) => `${mm}/${dd}/${yy}`,
  },
} satisfies Record<string, Record<string, Spell>>;

/** Each respect in which saved registers differ, and the forms that it takes, by name. */
export const FORMS = {
  encoding: ENCODINGS,
  lineEnds: { LF: "\n", CRLF: "\r\n", CR: "\r" },
  finalNewline: { yes: true, no: false },
  accents: {
    composed: { onRoster: "NFC", elsewhere: "NFC" },
    decomposed: { onRoster: "NFD", elsewhere: "NFD" },
    both: { onRoster: "NFC", elsewhere: "NFD" },
  },

  headingCase: { title: asItIs, upper, lower },
  headingOrder: { usual: false, shuffled: true },
  headingAnd: { and: "And", "&": "&" },
  headingEnd: { bare: "", colon: ":" },
  headingMark: {
    "-": (heading) => `${heading}\n${"-".repeat(heading.length)}`,
    "=": (heading) => `${heading}\n${"=".repeat(heading.length)}`,
    "three long": (heading) => `${heading}\n---`,
    "trailing space": (heading) => `${heading} \n${"=".repeat(60)}  `,
    "trailing tabs": (heading) => `${heading}\t\t\n${"-".repeat(heading.length)}\t\t`,
    "##": (heading) => `## ${heading}`,
    none: asItIs,
  } satisfies Record<string, Rewrite>,
  title: { none: [], above: ["Independence register (working copy)", ""] },

  gap: {
    spaces: "   ",
    tab: "\t",
    "single space": " ",
    "no-break space": "\u00A0",
    "no-break spaces": "\u00A0\u00A0",
  },
  indent: { none: "", spaces: "    ", tab: "\t" },
  bullet: { none: "", "-": "- ", "*": "* ", "•": "• " },
  blankLines: { no: false, yes: true },
  dash: { "--": "--", en: "–", em: "—" },
  letters: { "as typed": asItIs, upper, lower, "full-width": fullWidth },
  wrapping: { no: false, yes: true },
  unknowns: { "said so": true, "left out": false },

  role: {
    senior_manager: asItIs,
    "Senior Manager": (role) => titleCase(inWords(role)),
    "senior-manager": (role) => role.replaceAll("_", "-"),
  } satisfies Record<string, Rewrite>,
  date: { ...PLAIN_DATES, ...ORDERED_DATES.dmy, ...ORDERED_DATES.mdy },
  time: { none: "", "09:30": " 09:30", "11:45 PM": " 11:45 PM", "with a zone": "T23:30:00-05:00" },
};
