// What the headers and cells of other systems' exports suggest. Where a wrong match could clear somebody, as one
// for `filed` or `left` could, a pattern takes the whole header: "Training completed" is no filing date.
import { plain } from "../model/characters.js";

/** A header or a cell as words in lower case: `EmployeeID` is `employee id`, and `Staff #` is `staff number`. */
export function wordsOf(text: string): string {
  return plain(text.slice(0, 400))
    .replace(/\((?:[dmy]{1,4}[-/. ]?){3}\)|\((?:optional|required|utc|gmt)[^)]*\)/gi, " ")
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .replaceAll("#", " number ")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .replace(/\be mail/g, "email")
    .trim();
}

/** Matches the whole of any of some phrases, which have a bar or a comma between them. */
export function whole(phrases: string): RegExp {
  return new RegExp(`^(?:${phrases.replace(/,\s+/g, "|")})$`);
}

/** Matches words that have any of some such phrases among them. */
export function anywhere(phrases: string): RegExp {
  return new RegExp(`\\b(?:${phrases.replace(/,\s+/g, "|")})\\b`);
}

/** One of some phrases, among words that add nothing to it. */
function amid(fillers: string, pattern: string): RegExp {
  return whole(`(?:(?:${fillers}) )*(?:${pattern})(?: (?:${fillers}))*`);
}

const STAFF =
  "employee|emp|ee|staff(?: member)?|worker|associate|(?:access |supervised |covered )?person|personnel|payroll|(?:team )?member|colleague|filer|attester|declarant|resource|official|individual|professional";
/** Public filing lists are of companies as often as of people. */
const FILER = "employer|company|organi[sz]ation|charity|registrant|entity";
const SENDER = "signer|signatory|recipient|respondent|responder|participant|submitter|assignee|user";
const NUMBER = "id|number|no|num|nr|ref|reference|code";
const WHEN = "date|dt|time|datetime|timestamp|on|at|of|the|utc|gmt|local";
const OF_RETURN = `${WHEN}|return|form|report|statement|response|envelope|agreement|document|annual|quarterly|independence|declaration|attestation|certification|confirmation|disclosure|last|latest|first|actual|recipient|signer|entry`;
const OF_JOB = `${WHEN}|employment|employee|employer|legal|details|worker|company|firm|actual|effective`;

/** The patterns of each meaning that a header may have, the most trusted first. */
const HEADERS = {
  id: [
    whole(`(?:your |user )?(?:${STAFF}) ?(?:${NUMBER})(?: number)?`),
    whole(
      `(?:registered )?(?:${FILER}|hr|badge|user|network|workday|position) ?(?:${NUMBER})|file number|pernr|emplid|cik|crd(?: number)?`,
    ),
    whole("user ?name|log ?in(?: name| id)?|external (?:data )?reference"),
  ],
  /** It may number the rows, and not the people. */
  bareId: [whole(NUMBER)],
  address: [
    anywhere("(?:work|business|company|corporate|office|firm|primary) email"),
    anywhere("email|mail|upn"),
  ],
  name: [
    whole(
      `(?:(?:your|${STAFF}|${SENDER}) )?(?:full |legal |display )*name(?: last first)?|name of (?:${STAFF})`,
    ),
    whole(`${STAFF}|${SENDER}|who|(?:submitted|signed|completed|filed|created) by|(?:${FILER}) name`),
    whole("preferred (?:full )?name|partner(?: name)?"),
  ],
  firstName: [amid(`your|legal|${STAFF}|${SENDER}|name`, "first ?name|given names?|forenames?|name first")],
  lastName: [amid(`your|legal|${STAFF}|${SENDER}|name`, "last ?name|family name|surname|name last")],
  somebodyElse: [
    anywhere(
      "managers?|supervisors?|reports? to|reporting to|approver|reviewer|sender|owner|witness|partner|counsell?or|coach|mentor|spouse|emergency|assistant|delegate|proxy|cc|contact person|lead|(?:reviewed|approved|closed|sent|checked|modified|updated|entered|verified|received|requested|prepared) by",
    ),
  ],
  private: [anywhere("personal|home|private")],
  role: [
    amid("current|primary|your|employee|staff|description|name", "job ?title|business title|role|job role"),
    amid(
      "current|primary|your|employee|staff|description|desc|name",
      "position(?: title)?|job(?: profile)?|designation|title|post",
    ),
    amid(
      "current|your|job|staff|employee|career|management|name",
      "grade|rank|level|classification|class|band",
    ),
  ],
  engagementRole: [
    whole("(?:engagement|project|team|assignment) role|role on (?:the )?(?:engagement|project|job)"),
  ],
  joined: [
    amid(
      OF_JOB,
      "(?:access|covered|supervised) person (?:since|from|start|date)|became (?:an? )?access person|designated",
    ),
    amid(
      `${OF_JOB}|most recent|latest|last|current`,
      "hired?|hire (?:or )?re ?hire|hiredate|join|joined|joining|doj|employed since|employment start|commencement|commenced|appointed|appointment|assumed office|assuming office",
    ),
    amid(OF_JOB, "original (?:hire|start)"),
  ],
  cycleOpened: [amid(WHEN, "cycle (?:opened|opens?|start)")],
  born: [anywhere("birth|birthday|dob|born")],
  rehired: [amid(`${OF_JOB}|most recent|latest|last`, "re ?hired?|re ?joined")],
  left: [
    amid(
      OF_JOB,
      "termination|terminated|term date|leaving|left|leaver|exit|separation|separated|departure|dol|ceased|employment end|end of employment|(?:left|leaving) office",
    ),
    amid(OF_JOB, "last (?:working day|day(?: of work| worked)?|date worked)|access person until"),
  ],
  start: [
    amid(
      `${WHEN}|job|role|position|assignment|effective|valid`,
      "start|started|from|since|begin|began|effective",
    ),
  ],
  end: [amid(`${WHEN}|job|role|position|assignment|effective|valid`, "end|ended|to|until|through|thru")],
  filed: [
    amid(OF_RETURN, "filed|filing|received|lodged|returned"),
    amid(OF_RETURN, "submitted|submission|submit|completed|completion"),
    amid(OF_RETURN, "signed|signature|signing|attested|certified|confirmed|acknowledged|affirmed|declared"),
    amid(
      WHEN,
      "recorded|timestamp|time stamp|(?:response|attestation|certification|declaration|confirmation) date|date of (?:attestation|certification|declaration|confirmation)",
    ),
  ],
  /** The columns by which a survey tool's export is known. Its "End Date" is when the respondent stopped. */
  survey: [whole("respondent id|collector id")],
  coversTo: [
    amid(
      `${WHEN}|reporting|report|return|holdings|information|current|financial|fin|fiscal`,
      "covers to|covered to|(?:period|quarter|year) (?:end|ended|ending|to|covered)",
    ),
    amid(`${WHEN}|report|holdings|information|current`, "as (?:of|at)"),
    whole("(?:reporting |report |filing )?(?:period|quarter)"),
  ],
  subject: [
    whole(
      "(?:envelope |email )?subject|(?:agreement|document|envelope|template|form|campaign|course|training|certification|attestation|survey|task)(?: name| title)?",
    ),
  ],
  kind: [
    whole(
      "kind|(?:report|return|form|filing|statement|certification|attestation|disclosure) (?:type|kind)|(?:type|kind) of (?:report|return|filing|statement)",
    ),
  ],
  declared: [
    anywhere(
      "declar\\w+|disclos\\w+|interests?|holdings?|shares|securities|investments?|relationships?|conflicts?|loans?|gifts?|transactions|directorships?",
    ),
    anywhere("details?|describe|tell us|specify|explain|list|if (?:so|yes)"),
    anywhere("exceptions?|family|outside"),
  ],
  holding: [
    whole("holdings?|relationship|(?:security|issuer|investment|instrument|asset)(?: name| description)?"),
  ],
  acquired: [amid(WHEN, "acquired|acquisition|purchased?|bought")],
  disposed: [amid(WHEN, "disposed|disposal|sold|sale")],
  engagement: [
    whole(`(?:engagement|project|wbs|audit) (?:${NUMBER})`),
    whole("(?:engagement|project)(?: name)?"),
    whole(`client (?:${NUMBER})`),
    whole("(?:audit )?client(?: name)?"),
  ],
  /** These name an engagement only beside a column of clients. */
  engagementCode: [whole("code|job (?:code|number|no)")],
  closes: [
    whole("closes|(?:matter|finding|issue|breach|exception|violation)(?: type| code| closed)?"),
    whole("type"),
  ],
  closedOn: [
    amid(WHEN, "closed|resolved|closure|resolution|approved|approval|cleared|signed off"),
    whole("date"),
  ],
  closedBy: [
    whole("(?:closed|resolved|approved|cleared|signed off) by|approver"),
    whole("reviewed by|reviewer|by"),
  ],
  period: [amid(WHEN, "period(?: end| ended| ending)?|ends on|quarter(?: end)?")],
  until: [
    amid(
      WHEN,
      "until|(?:closed|valid) until|follow ?up(?: by| due)?|review again|expires|expiry|(?:sell|dispose) by",
    ),
  ],
  event: [whole("event(?: name| type)?|trigger(?:ing event)?|milestone")],
  eventDate: [amid(WHEN, "event|trigger|milestone"), whole("(?:effective |planned )?date|occurred(?: on)?")],
  concern: [whole("concern(?: raised| description| details?)?")],
  concernDate: [amid(`${WHEN}|concern`, "concern|raised|flagged|identified"), whole("date")],
  /** Beside an engagement, a day in the life of that engagement. */
  milestone: [
    amid(`${WHEN}|audit|planned|expected|target`, "(?:report |opinion |accounts )?(?:signing|sign ?off)"),
    amid(
      `${WHEN}|audit|planned|expected|target`,
      "(?:report|opinion|accounts)(?: signed| signature| issued| filed| filing)?",
    ),
  ],
  /** A stamp of something that is done to a return, before or after it is filed. */
  otherStamp: [
    anywhere(
      "sent|due|opened|viewed|delivered|invited|review\\w*|approv\\w+|checked|export\\w*|download\\w*",
    ),
  ],
  about: [whole("about|item|question|concerning")],
  /** What a tracker's keeper has done, which is no answer of the person's. */
  followUp: [whole("(?:re)?(?:chased?|reminded|reminder(?: sent)?|escalated|followed up|follow up)")],
  note: [whole("notes?|comments?|remarks?|why|reason|rationale|resolution|explanation")],
  status: [
    anywhere("status"),
    whole(
      "finished|completed?|signed|submitted|stage|outcome|response type|(?:recipient|participant) (?:role|type|action)|action",
    ),
  ],
  rosterStatus: [
    whole(
      "(?:(?:employment|employee|worker|position|assignment|staff|active|current|hr|payroll|user) )?status|(?:is |currently )?active|aktiv|acti[ev]?f|activo|statut|estado",
    ),
  ],
  carried: [
    whole(
      "(?:line |people )?manager(?: name| email)?|supervisor(?: name| email)?|reports? to(?: name)?|reporting to|(?:home )?department|dept|office|location|team|desk|service line|business unit",
    ),
  ],
} satisfies Record<string, RegExp[]>;

export type HeaderMeaning = keyof typeof HEADERS;

/** The patterns that take a whole header, for one whose words are run together, such as `DateofHire`. */
const RUN_TOGETHER = new Map(
  Object.values(HEADERS)
    .flat()
    .filter(({ source }) => source.startsWith("^"))
    .map((pattern) => [pattern, new RegExp(pattern.source.replace(/ \??/g, ""))]),
);
const LONGEST_RUN = 40;

/** How far down a meaning's patterns these words come, or -1. */
export function rankAs(meaning: HeaderMeaning, words: string): number {
  const run = words.length <= LONGEST_RUN ? words.replaceAll(" ", "") : "";
  return HEADERS[meaning].findIndex((pattern) => pattern.test(words) || RUN_TOGETHER.get(pattern)?.test(run));
}

export function means(meaning: HeaderMeaning, words: string): boolean {
  return rankAs(meaning, words) >= 0;
}

const TELLING: readonly HeaderMeaning[] = [
  ...(["id", "name", "firstName", "lastName", "role", "joined", "left", "start", "end"] as const),
  ...(["filed", "coversTo", "engagement", "closes", "closedBy", "rosterStatus"] as const),
];

/** Whether a cell is one that exports often have as a header. */
export function isUsualHeader(text: string): boolean {
  if (text.length > 60 || text.includes("@")) return false;
  const words = wordsOf(text);
  return /\bemail\b/.test(words) || TELLING.some((meaning) => means(meaning, words));
}

/** Patterns for the words of a cell, a question or a name. */
export const WORDS = {
  yes: /^(?:yes|y|1$|true|agreed?|confirmed|checked|i (?:agree|confirm|certify|acknowledge))\b/,
  no: whole("no|n|0|false|disagree|unchecked"),
  salutation: whole("mr|mrs|ms|miss|mx|dr|prof|sir"),
  awaited: whole(
    "outstanding|o s|pending|overdue|missing|awaited|awaiting|chased|chasing|due|not (?:yet )?(?:due|received|filed|submitted|signed|started)|not yet",
  ),
  closed: whole("closed|resolved|approved|cleared|completed?"),
  open: whole("open|pending|draft|rejected|in progress|(?:in|under) review"),
  attestation: anywhere(
    "independence|attest\\w*|confirm\\w*|declar\\w+|certif\\w+|disclos\\w+|transactions?|holdings?|ethics|conflicts?|interests?|returns?|statements?",
  ),
  document: anywhere(
    "attestation|confirmation|declaration|certification|acknowledge?ment|agreement|pdf|20\\d\\d",
  ),
  otherBusiness: anywhere(
    "training|courses?|learning|cpd|cpe|expenses?|timesheets?|invoices?|appraisals?|onboarding|nda",
  ),
  catchAll: anywhere("else|any other|further|additional|comments?|remarks?|notes?|feedback"),
  staffing: anywhere("staffing|bookings?|allocations?|resourcing"),
  /** A statement to which yes is the good answer. */
  compliance: anywhere(
    "compl(?:y|ied|ies|iance|iant)|confirm|certify|attest|acknowledge|agree|independent|understand|understood",
  ),
  /** A question to which no is the good answer. */
  interest:
    /^(?:q? ?\d+ )?(?:do|did|does|have|has|are|is|any|anything)\b(?!.*\b(?:no|not|all|free|reported|disclosed)\b).*\b(?:interests?|holdings?|hold|own|shares|securities|investments?|relationships?|conflicts?|loans?|declare|disclose|transactions|trades?|directorships?|accounts?|gifts?|outside|exceptions?)\b|^(?:exceptions?|conflicts?|interests?)(?: noted| declared| reported| to declare)?$/,
};

/** Whether some words hold those of a name, in any of their forms: "complied" holds `complies`. */
export function holdsName(words: string, name: string): boolean {
  const stems = wordsOf(name)
    .split(" ")
    .map((word) => word.replace(/(?<=...)(?:ies|ied|es|ed|s|y)$/, ""));
  return stems.every((stem) => ` ${words}`.includes(` ${stem}`));
}
