// Which columns beside a return need no explaining, and which cells are known states of a form. These lists only
// make attest quieter or its advice better: a word that they lack is held back, and never passed.
import type { Restricted } from "@attest/rulebook";
import { entitiesNamedIn } from "@attest/rulebook/internal";
import { hasTimeOfDay, isEmail, looksLikeDate } from "./cell-kinds.js";
import { type HeaderMeaning, rankAs, WORDS, wordsOf } from "./vocabulary.js";

/** Why a column says nothing about whether a return counts. */
export type QuietKind = "numbers" | "times" | "own person" | "harmless";

/** Matches the whole of any of these phrases, which have commas between them. */
function oneOf(list: string, before = "", after = ""): RegExp {
  return new RegExp(`^${before}(?:${list.split(/,\s+/).join("|")})${after}$`);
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
    département, responsable, oficina, departamento, ufficio, reparto, kantoor, afdeling, leidinggevende`,
    WHOSE,
    OF_A_THING,
  ),
  // What HR knows of them.
  oneOf(
    `(?:job |business )?title, grade, job (?:grade|level), position, rank, (?:employee|employment|worker) type, fte,
    (?:work |mobile |office )?(?:phone|telephone|mobile)(?: no| number)?, extension number, date of birth, birth ?date,
    dob, gender, pronouns`,
    WHOSE,
  ),
  // What the keeper of the records did.
  oneOf(
    "reviewed, checked, approved, chased, reminded, sent, entered, logged, received, modified, updated",
    "(?:last )?",
    " by",
  ),
  oneOf(
    "chased, reminded, reminder(?: \\d| sent)?, invited, invitation sent, email sent, followed up, modified, updated, due",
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
    (?:response|submission|edit|pdf) (?:link|url), dauer, durée, duración, sprache, langue, idioma`),
];

/** Whoever or whatever these are about, each row has its own. */
const OF_THE_ROW =
  /(?:^| )(?:id|uid|guid|uuid|no|nr|num|number|ref|reference|row|line|item|seq|serial|index|response|token|key)$/;
const OF_A_VERSION = /\b(?:version|revision|edition|policy|score|points|marks?|attempt)\b/;
const OF_A_TIME =
  /\b(?:start(?:ed)?|end(?:ed)?|time ?stamp|created|opened|viewed|sent|recorded|submitted|signed|completed|received|approved)\b/;
const TOKEN = /^(?=\S*\d)(?=\S*\p{L})[\p{L}\d_{}-]{5,}$/u;
/** A policy has fewer editions than this, and people fill in a form on more days. */
const MANY_DAYS = 6;

const FINISHED = oneOf(
  `completed?, signed, submitted, filed, received, returned, finished, done, approved, accepted, certified, attested,
  acknowledged, confirmed, passed, eingereicht, abgeschlossen, unterschrieben, genehmigt, terminé, soumis, signé,
  complété, completado, firmado, completato, voltooid, ondertekend`,
  "",
  "(?: late| on time)?",
);
const UNFINISHED =
  /^(?:draft|rejected|void(?:ed)?|declined|sent|delivered|pending|in pro(?:gress|cess)|cancell?ed|withdrawn|incomplete|partial|unsigned|expired|recalled|abandoned|deleted|failed|fail$|refused|revoked|superseded|outstanding|out for sign\w*|(?:awaiting|waiting for) \w+|not (?:yet )?(?:started|submitted|signed|completed?|finished|passed|approved)|survey preview|preview$|spam|entwurf|abgelehnt|brouillon|refusé|borrador|rechazado)(?![\p{L}\p{N}])/u;
const REFUSAL =
  /^(?:i )?(?:disagree|do not (?:agree|confirm|accept)|don t agree|cannot confirm|have not complied|decline|non compliant|not compliant|not agreed)\b/;
const NO = oneOf("no, n, false, unchecked, unticked, nein, non, nee");
/** Headers under which "no" is as it should be, beside the questions about interests. */
const NO_IS_IN_ORDER =
  /\b(?:any\w*|late|overdue|left|leaver|leave|exempt|breach\w*|changes?|changed|exceptions?|conflicts?|deleted|archived|test|flag(?:ged)?|escalated|amended)\b/;
const TAKEN_BACK =
  /\b(?:withdr[ae]w\w*|retract\w*|rescind\w*|revoked|recalled|void(?:ed)?|cancell?ed|rejected|declined|refus\w+|superseded|invalid|expired|incomplete|unsigned|draft|disregard|in error|by mistake|resubmit|wrong (?:form|version|person|period|year)|(?:awaiting|missing|no|without) (?:a )?signature|signature (?:is )?missing|(?:not|never|n t) (?:yet |been )*(?:signed?|submitted|completed?|valid|count|final|complied))\b/;

/** Whether a cell is the state of a form that has been completed. A bare "yes" is not: it may answer anything. */
export function isFinishedState(cell: string): boolean {
  return FINISHED.test(wordsOf(cell));
}

/** Whether a cell begins with the state of a form that has not been completed. */
export function isUnfinishedState(cell: string): boolean {
  return UNFINISHED.test(wordsOf(cell));
}

/** Whether a cell is such a state, or an answer that is not in order as far as its header shows. */
export function isUnfinishedOrRefusal(cell: string, header = ""): boolean {
  const [said, asked] = [wordsOf(cell), wordsOf(header)];
  if (UNFINISHED.test(said) || REFUSAL.test(said)) return true;
  if (WORDS.interest.test(asked)) return said !== "" && WORDS.yes.test(said);
  const wantsYes = WORDS.compliance.test(asked) || rankAs("status", asked) >= 0;
  if (said === "0") return wantsYes;
  return NO.test(said) && (wantsYes || !NO_IS_IN_ORDER.test(asked));
}

/** Whether a remark says that a return is withdrawn, unsigned or the like. */
export function takesBack(remark: string): boolean {
  return TAKEN_BACK.test(wordsOf(remark));
}

export function namesRestricted(cell: string, restricted: Restricted | undefined): boolean {
  return restricted !== undefined && entitiesNamedIn(cell, restricted).length > 0;
}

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
  if (rankAs("somebodyElse", words) >= 0) return false;
  return (
    OWN_ADDRESS.test(words) ||
    ABROAD.test(words) ||
    OF_THE_PERSON.some((meaning) => rankAs(meaning, words) >= 0)
  );
}

/** Scores and amounts may all differ too, so figures under an unknown header must count up, or be long. */
function numbersRows(words: string, cells: readonly string[]): boolean {
  if (OF_A_VERSION.test(words) || new Set(cells).size < cells.length) return false;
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

/** A few days that many rows share may be the editions of a policy, or the ends of periods. */
function timesRows(words: string, cells: readonly string[]): boolean {
  const byShape = new Map(cells.map((cell) => [cell.replace(/\d/g, "0"), cell]));
  const isTime = (cell: string) => looksLikeDate(cell) || /^\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?$/i.test(cell);
  if (OF_A_VERSION.test(words) || ![...byShape.values()].every(isTime)) return false;
  const isKnown = OF_A_TIME.test(words) || rankAs("joined", words) >= 0;
  const { size } = new Set(cells);
  return isKnown || size >= MANY_DAYS || (size > 1 && size * 2 > cells.length) || cells.some(hasTimeOfDay);
}

/**
 * Why a column needs no explaining whatever its rows agree in, if it does not. `cells` has one for each row that
 * gives a return, and `isOwn` says whether a cell names the person of the row at that place.
 */
export function quietKind(
  header: string,
  cells: readonly string[],
  isOwn: (cell: string, row: number) => boolean = () => false,
): QuietKind | undefined {
  const words = wordsOf(header);
  if (isHarmless(header)) return "harmless";
  // A name that is typed as a signature is not harmless when it is missing.
  const mayBeBlank = isPersonHeader(header) && !/\bsign/.test(words);
  if (cells.every((cell, row) => (cell === "" ? mayBeBlank : isOwn(cell, row)))) return "own person";
  if (cells.includes("")) return undefined;
  if (timesRows(words, cells)) return "times";
  return !mayBeBlank && !cells.some(isEmail) && numbersRows(words, cells) ? "numbers" : undefined;
}
