// Which columns beside a return need no explaining. These lists only make attest quieter: a column that they lack
// is held back, and never passed.
import { daysOf, hasTimeOfDay, isEmail, looksLikeDate } from "./cell-kinds.js";
import { isVoidState, takesBack } from "./states.js";
import { anywhere, type HeaderMeaning, means, whole, wordsOf } from "./vocabulary.js";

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

const WHOSE = "(?:(?:your|home|work|primary|current|employee|staff) )?";
const OF_A_THING = "(?: s)?(?: (?:name|id|no|number|code|ref|reference|email|email address|address))?";
const WHEN = "(?: (?:on|at|date|time|date time))?";

const HARMLESS = [
  // Where somebody works, and for whom.
  oneOf(
    `office, department, dept, division, team, desk, branch, site, location, office location, city, country, region,
    practice, (?:business|org|organi[sz]ational) unit, (?:service|business) line, line of (?:service|business),
    cost cent(?:re|er), function, employer, legal entity, business area, partner in charge, assigned to, floor, building, time ?zone, (?:line |people |reporting )?manager,
    supervisor, reports? to, reporting to, coach, mentor, counsell?or, reviewer, approver, checker, sender, owner,
    (?:engagement|responsible) partner, büro, standort, abteilung, vorgesetzte[r]?, führungskraft, bureau, service,
    département, responsable, oficina, departamento, ufficio, reparto, kantoor, afdeling, leidinggevende, kostenstelle, vestiging, 部署, 部門, 所属,
    拠点, 上司`,
    WHOSE,
    OF_A_THING,
  ),
  // What HR knows of them.
  oneOf(
    `(?:job |business )?title, grade, job (?:grade|level), position, rank, (?:employee|employment|worker) type, fte,
    (?:work |mobile |office )?(?:phone|telephone|mobile)(?: no| number)?, extension number, date of birth, birth ?date,
    dob, gender, pronouns, geburtsdatum, date de naissance, fecha de nacimiento, geboortedatum`,
    WHOSE,
  ),
  // What the keeper of the records did.
  oneOf(
    "reviewed, checked, approved, chased, reminded, sent, entered, logged, received, modified, updated",
    "(?:last )?",
    " by",
  ),
  oneOf(
    "chased, reminded, reminder(?: \\d| sent)?, invited, invitation sent, email sent, assigned, enroll?ed, enroll?ment, followed up, modified, updated, due",
    "(?:date )?(?:last |first )?",
    WHEN,
  ),
  oneOf(`(?:date )?(?:reviewed|review|checked|sent) (?:on|date), date (?:reviewed|checked|sent), deadline,
    (?:number of )?reminders(?: sent)?, reminder count, times chased, days (?:late|overdue|outstanding|taken|to complete)`),
  // What a system records of a response.
  oneOf(`ip(?: address| adresse)?, (?:adresse|dirección) ip, (?:signer|recipient|user|respondent) ip(?: address)?, browser, user agent,
    device(?: type)?, operating system, platform, (?:user )?language, locale, (?:distribution )?channel, (?:submitted|received) via, submission method,
    (?:location )?(?:latitude|longitude), (?:duration|time taken|time spent|time to complete)(?: in)?(?: (?:sec|min)\\w*| s)?,
    (?:response|respondent|submission|envelope|collector|entry|record|session|network|agreement) (?:id|number|no),
    (?:response|submission|edit|pdf) (?:link|url), dauer, durée, duración, duur, 所要時間, sprache, langue, idioma, taal`),
];

/** Whoever or whatever these are about, each row has its own. */
const OF_THE_ROW =
  /(?:^| )(?:id|uid|guid|uuid|no|nr|num|number|ref|reference|row|line|item|seq|serial|index|response|token|key)$/;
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
const ABROAD = oneOf("(?:vor|nach)name, (?:pré)?nom, nombre, nome, naam, personalnummer, matricule");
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
  if (OF_THE_ROW.test(words)) return cells.every((cell) => /\d/.test(cell) || /^\w{8,}$/.test(cell));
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

/** Why a column needs no explaining whatever its rows agree in, if it does not. */
export function quietKind(column: BesideReturns): QuietKind | undefined {
  const { header, cells, isOwn } = column;
  const words = wordsOf(header);
  if (cells.some(isVoidState)) return undefined;
  if (isHarmless(header)) return "harmless";
  // A name that is typed as a signature is not harmless when it is missing.
  const mayBeBlank = isPersonHeader(header) && !/\bsign/.test(words);
  if (cells.every((cell, at) => (cell === "" ? mayBeBlank : isOwn(cell, at)))) return "own person";
  if (cells.includes("") || OF_A_VERSION.test(words) || takesBack(header)) return undefined;
  const isRoutine = (OF_A_START.test(words) || OF_THE_ROW.test(words)) && !OF_A_FINISH.test(words);
  if (timesRows(words, column)) return isRoutine ? "times" : "filled";
  if (mayBeBlank || cells.some(isEmail) || !numbersRows(words, cells)) return undefined;
  return isRoutine ? "numbers" : "filled";
}
