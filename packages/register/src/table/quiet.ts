// Which columns beside a return need no explaining. These lists only make attest quieter: a column that they lack
// is held back, and never passed.
import { daysOf, hasTimeOfDay, isEmail, looksLikeDate } from "./cell-kinds.js";
import { isVoidState, takesBack } from "./states.js";
import { anywhere, type HeaderMeaning, means, WORDS, whole, wordsOf } from "./vocabulary.js";

/**
 * Why a column says nothing about whether a return counts. One that is `filled` numbers or times the rows too, but
 * a blank in it might mean that a return was never signed.
 */
export type QuietKind = "numbers" | "times" | "filled" | "own person" | "harmless";

/** A column that nothing reads, on the rows that give returns. */
export interface BesideReturns {
  header: string;
  cells: readonly string[];
  /** Whether a cell names the person of the row at that place. */
  isOwn(cell: string, at: number): boolean;
  /** The filing date of the row at that place, as it is written. */
  filedAt(at: number): string;
}

/** Matches any of these phrases, whether or not its words are run together, as those of `IPAddress` are. */
function oneOf(list: string, before = "", after = ""): RegExp {
  return new RegExp(whole(`${before}(?:${list})${after}`).source.replace(/ \??/g, " ?"));
}

const WHOSE = "(?:(?:your|home|work|primary|current|employee|staff|sub|office) )?";
const OF_A_THING =
  "(?: s)?(?: (?:name|naam|id|no|number|code|ref|reference|email|email address|address|level \\d))?";
const WHEN = "(?: (?:on|at|date|time|date time))?";
const UNIT = "(?:s|secs?|mins?|seconds|minutes|hours|sekunden|minuten|secondes|segundos|minutos)";

const HARMLESS = [
  // Where somebody works, and for whom.
  oneOf(
    `office, department, dept, division, team, desk, branch, site, location, city, town, country, region, unit, section,
    practice(?: area| group)?, (?:business|org|organi[sz]ational) (?:unit|area|group), (?:service|business) line,
    line of (?:service|business), cost cent(?:re|er), function, employer, legal entity, floor, building, time ?zone,
    (?:line |people |reporting |direct |performance )?manager, supervisor, reports? to, reporting to, assigned to, coach,
    mentor, counsell?or, reviewer, approver, checker, sender, owner, partner in charge,
    (?:engagement|responsible|hr|hr business) partner, büro, standort, niederlassung, abteilung, kostenstelle,
    vorgesetzter?, führungskraft, bureau, agence, service, département, responsable(?: hiérarchique)?, oficina, sede,
    departamento, jefe, ufficio, reparto, kantoor, locatie, vestiging, afdeling, leidinggevende, 部署, 部門, 所属, 拠点, 上司`,
    WHOSE,
    OF_A_THING,
  ),
  // What HR knows of them.
  oneOf(
    `(?:job |business )?title, grade, (?:job|career) (?:grade|level|family), position, rank,
    (?:employee|employment|worker) type, fte, (?:mobile )?(?:phone|telephone|mobile)(?: no| number)?, extension number,
    date of birth, birth ?date, dob, gender, pronouns, geburtsdatum, date de naissance, fecha de nacimiento, geboortedatum`,
    WHOSE,
  ),
  // What the keeper of the records did.
  oneOf(
    "reviewed, checked, approved, assigned, chased, reminded, sent, entered, logged, received, modified, updated",
    "(?:last )?",
    ` by${OF_A_THING}`,
  ),
  oneOf(
    `chased, reminded, reminder(?: \\d| sent)?, invit(?:ed?|ation)(?: sent)?, email sent, assigned, enroll?ed, enroll?ment,
    followed up, modified, updated, due, exported, downloaded, last (?:login|access(?:ed)?|activity)`,
    "(?:date )?(?:last |first )?",
    WHEN,
  ),
  oneOf(`(?:date )?(?:reviewed|review|checked|sent) (?:on|date), date (?:reviewed|checked|sent), deadline,
    (?:(?:number|no) of )?reminders(?: sent)?, reminder count, times chased, days (?:late|overdue|outstanding|taken)`),
  // What a system records of a response.
  oneOf(`(?:(?:signer|recipient|user|respondent|client|source|adresse|dirección) )?ip(?: addr(?:ess|esse)?| adresse?)?,
    browser(?: name)?, user agent, device(?: type)?, operating system, os, platform, referr?er, (?:user )?language, locale,
    (?:distribution )?channel, (?:submitted|received) via, submission method, (?:location )?(?:latitude|longitude),
    (?:response|respondent|submission|envelope|collector|entry|record|session|network|agreement) (?:id|number|no),
    (?:response|submission|edit|pdf) (?:link|url), sprache, langue, idioma, taal`),
  oneOf(
    `(?:completion |total )?duration, (?:time|days|${UNIT}) (?:taken|spent|to complete),
    (?:elapsed|total|response|interview) time, dauer, durée, duración, duur, 所要時間`,
    "",
    `(?: in)?(?: ${UNIT})?`,
  ),
];

/** Whoever or whatever these are about, each row has its own. */
const OF_THE_ROW =
  /^id |(?:^| )(?:id|uid|guid|uuid|n|no|nr|num|number|ref|reference|row|line|item|seq|serial|index|response|ticket|token|key)$/;
const OF_A_VERSION = anywhere("version, revision, edition, policy, score, points, marks?, attempt");
/** What a system stamps on every response, finished or not. */
const OF_A_START = anywhere("start(?:ed)?, end(?:ed)?, time ?stamp, created, opened, viewed, sent, recorded");
const OF_A_FINISH = anywhere("submitted, sign\\w*, complet\\w+, received, receipt, approv\\w+, certificate");
/** What systems write where they have no date. */
const NO_DATE = /\b(?:0000|0001|1899|1900|1970-01-01|1980-01-01)\b(?<!\+0000)/;
const TOKEN = /^(?=\S*\d)(?=\S*\p{L})[\p{L}\d_{}-]{5,}$/u;
/** A policy has fewer editions than this, and people fill in a form on more days. */
const MANY_DAYS = 6;
/** A date that is further than this from its return may be the day that it lapses, or that of last year's. */
const NEAR_MS = 180 * 86_400_000;

export function isHarmless(header: string): boolean {
  const words = wordsOf(header);
  return HARMLESS.some((pattern) => pattern.test(words));
}

const OWN_ADDRESS = /^(?:(?!by |via )\S+ ){0,2}(?:email|mail|upn)(?: address| id)?$/;
const ABROAD = oneOf(
  "(?:vor|nach)name, (?:pré)?nom, nombre, nome, naam, personalnummer, matricule, 氏名, 名前",
);
const OF_THE_PERSON: readonly HeaderMeaning[] = ["id", "name", "firstName", "lastName"];

/** Whether a header is that of a name or a reference of the row's own person. */
export function isPersonHeader(header: string): boolean {
  const words = wordsOf(header);
  if (means("somebodyElse", words)) return false;
  return (
    OWN_ADDRESS.test(words) || ABROAD.test(words) || OF_THE_PERSON.some((meaning) => means(meaning, words))
  );
}

/** Scores and amounts may all differ too, so figures under an unknown header must count up, or be long. */
function numbersRows(words: string, cells: readonly string[]): boolean {
  if (new Set(cells).size < cells.length) return false;
  if (cells.every((cell) => /^https?:\/\/\S+$/.test(cell))) return true;
  if (OF_THE_ROW.test(words))
    return cells.every((cell) => /\d/.test(cell) || /^\w{4,}[A-Z]\w*[a-z]\w*$|^\w{16,}$/.test(cell));
  if (cells.length < 3) return false;
  const countsUp = (cell: string, at: number) =>
    /^[1-9]\d*$/.test(cell) && Number(cell) > Number(cells[at - 1] ?? 0);
  const isDense = Number(cells.at(-1)) - Number(cells[0]) < 2 * cells.length;
  return (
    (isDense && cells.every(countsUp)) || cells.every((cell) => TOKEN.test(cell) || /^\d{5,}$/.test(cell))
  );
}

function isNear(cell: string, filed: string): boolean {
  const [days, filings] = [daysOf(cell).map(Date.parse), daysOf(filed).map(Date.parse)];
  const gaps = days.flatMap((day) => filings.map((filing) => Math.abs(day - filing)));
  return gaps.length === 0 || Math.min(...gaps) <= NEAR_MS;
}

/** A few days that many rows share may be the editions of a policy, or the ends of periods. */
function timesRows(words: string, { cells, filedAt }: BesideReturns): boolean {
  const byShape = new Map(cells.map((cell) => [cell.replace(/\d/g, "0"), cell]));
  const isTime = (cell: string) => looksLikeDate(cell) || /^\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?$/i.test(cell);
  if (![...byShape.values()].every(isTime)) return false;
  if (means("joined", words)) return true;
  if (cells.some((cell) => NO_DATE.test(cell))) return false;
  if (OF_A_START.test(words) || OF_A_FINISH.test(words)) return true;
  const { size } = new Set(cells);
  const varies = size >= MANY_DAYS || (size > 1 && size * 2 > cells.length) || cells.some(hasTimeOfDay);
  return varies && cells.every((cell, at) => isNear(cell, filedAt(at)));
}

/** A course gives a grade too, and a document has a title. */
function isOfReturn(words: string, cells: readonly string[]): boolean {
  if (words === "grade") return cells.some((cell) => /^(?:\d{2,3}(?:[.,]\d+)? ?%?|pass(?:ed)?)$/i.test(cell));
  return words === "title" && [...new Set(cells)].some((cell) => WORDS.document.test(wordsOf(cell)));
}

/** Why a column needs no explaining whatever its rows agree in, if it does not. */
export function quietKind(column: BesideReturns): QuietKind | undefined {
  const { header, cells, isOwn } = column;
  const words = wordsOf(header);
  if (cells.some(isVoidState)) return undefined;
  if (isHarmless(header) && !isOfReturn(words, cells)) return "harmless";
  // A name that is typed as a signature is not harmless when it is missing.
  const mayBeBlank = isPersonHeader(header) && !/\bsign/.test(words);
  if (cells.every((cell, at) => (cell === "" ? mayBeBlank : isOwn(cell, at)))) return "own person";
  if (cells.includes("") || OF_A_VERSION.test(words) || takesBack(header)) return undefined;
  const isRoutine = (OF_A_START.test(words) || OF_THE_ROW.test(words)) && !OF_A_FINISH.test(words);
  if (timesRows(words, column)) return isRoutine ? "times" : "filled";
  if (mayBeBlank || cells.some(isEmail) || !numbersRows(words, cells)) return undefined;
  return isRoutine ? "numbers" : "filled";
}
