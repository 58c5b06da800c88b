// The English that code needs to check a model's reading. A word that is missing here can raise an error that
// was not needed, or leave a wrong meaning uncaught. It can never put a value in a register.

function words(...lists: (string | ReadonlySet<string>)[]): ReadonlySet<string> {
  return new Set(lists.flatMap((list) => (typeof list === "string" ? list.split(/\s+/) : [...list])));
}

/** Matches the words from some place on, in lower case with single spaces, if they begin with one of these. */
function phrases(...patterns: (string | ReadonlySet<string>)[]): RegExp {
  const all = patterns.flatMap((pattern) => (typeof pattern === "string" ? [pattern] : [...pattern]));
  return new RegExp(`^(?:${all.join("|")})(?: |$)`);
}

export const FILING = words("filed filing refiled submitted lodged signed received");
export const DECLARING = words(
  "declared declaring declares declaration disclosed disclosing discloses listing listed lists",
);
/** What may introduce an interest, and says nothing of whether it was declared. */
export const REPORTING = words(
  "reported reporting reports confirmed confirming confirms show showed showing shows mentions noted stating states says",
);
const HOLDING = words("holds owns");
export const STILL_HELD = words(HOLDING, "current currently still keeps retains ongoing");
export const DISPOSING = words("sold disposed disposal divested redeemed repaid sale");
export const ACQUIRING = words("bought acquired purchased inherited");
const JOINING = words("joined joins joining rejoined rejoins");
const LEAVING = words(
  "vacated vacates left leaves leaver resigned retired departed stepped rolled transferred",
);
const COVERING = words("covering covers covered period through");
const OPENING = words("opened opens opening");
const EXPECTING = words("due deadline expected");

/** Words that say what the date after them is. `also` only supports a meaning, and speaks against no other. */
export const DATE_CUES = {
  as_at: { cues: words("as-at"), also: words("as dated register") },
  cycle_opened: { cues: OPENING, also: words("cycle cycles") },
  filed: { cues: FILING, also: words("sent arrived returned file submit send") },
  covers_to: { cues: COVERING, also: words("to year quarter ending ended") },
  acquired: { cues: ACQUIRING, also: words("since") },
  disposed: { cues: DISPOSING, also: words("closed ended until") },
  on: { cues: words(JOINING, "vacated granted"), also: words("left from extension waived") },
  until: { cues: words(EXPECTING, "until"), also: words("to through") },
};

const NOTHING = "(?! (?:no|not|none|nothing)\\b)";
const TEAM = "(?:engagement|team|firm|job|role|post|audit|assignment|project)";
const COMING_BACK = ["s?he (?:came|is|has come) back", `back (?:on|in) the ${TEAM}`];

/** What tells that a fact is there, even with no date to give it away. */
export const TELLS_OF = {
  filing: phrases(`(?:${[...FILING].join("|")})${NOTHING}`),
  declaring: phrases("(?:declar|disclos)(?:ed|es|ing)(?! not\\b)"),
  declaration: phrases(DECLARING),
  holding: phrases(
    `(?:holds|owns)${NOTHING}(?! (?:it|them|these|those|both)$)`,
    "no longer (?:holds|owns)",
    "not (?:declared|disclosed)(?! any)",
  ),
  acquiring: phrases(ACQUIRING),
  disposing: phrases(DISPOSING),
  joining: phrases(JOINING, ...COMING_BACK),
};

/** What says that a return does not stand. */
export const UNDOING = phrases(
  "withdr(?:awn?|aws|awal|ew)|retracted|rescinded|revoked|recalled|void(?:ed)?|invalid|superseded|disregard",
  "unsigned|incomplete|drafts?|in error|by mistake|(?:not|never) (?:been )?(?:signed|valid|accepted|complete)",
);
export const ABOUT_A_RETURN = phrases(
  "(?:that|this|the|his|her) (?:last |latest )?(?:return|form|confirmation|declaration|attestation|submission)",
);
/** What may follow a return and leave it as it was. */
export const ADDS_NOTHING = phrases("(?:holds|owns|received) (?:no|none|nothing)");

/** A roster change excuses somebody, so it needs a phrase of its kind: "left a message" is none. */
export const CHANGE_CUES = {
  vacated: phrases(
    "vacate[ds]|leavers?|departures|resigned|retired|departed|ceased|removed from",
    `(?:left|leaves)(?:$| (?:on|in|at|as|us|with|for|last|effective|\\S*\\d\\S*|\\S+ \\d\\S*|(?:\\S+ ){0,3}${TEAM}))`,
    "(?:stepped|stood) (?:down|off|back)",
    "(?:rolled|rotated|moved|came|taken|transferred) (?:off|out)",
    "transferred(?:$| to| on)",
  ),
  joined: phrases(JOINING, ...COMING_BACK, "joiners?|new-joiner|started|appointed|added"),
  joined_mid_cycle: phrases("window|mid-cycle|mid cycle|joined_mid_cycle"),
  extended: phrases("extensions?|extended|(?:given|granted|allowed) (?:until|more time)|was granted on"),
  waived: phrases("waived|waivers?|leave|excused|sabbatical"),
};

/** Before a cue in its clause, these say that the thing has not happened. */
export const DENYING = words(
  `not no never neither nor without hasn't haven't didn't isn't wasn't won't will would should might may if
  outside beyond asked applied requested requests wants intends plans promised`,
);
export const REFUSING = words("refused declined rejected denied withdrawn revoked requested");
export const EVERYBODY = words("all every everyone everybody each both");
export const PLURALS = words("they their both each");
export const PRONOUNS = words("he she his her");
export const FIRST_PERSON = words("i my");
export const ARTICLES = words("a an the our");
/** Before a role, these make it somebody else's: "assistant to the engagement administrator". */
export const RELATING = words("to for with from by");
export const SINGULAR_VERBS = words(HOLDING, "is was has");
/** After a name, these make it the subject of a fact. */
export const DOING = words(HOLDING, LEAVING, "filed submitted lodged declared joined rejoined who");
export const CLAUSE_OPENERS = words("and but while whereas");

export const LINKING = words(
  `a an the and or of in on at to for from by with as his her their its our is are was were be been has have had
  that which who whose`,
);

/** Words that may stand beside a value without being part of it. */
export const FILLER = words(
  LINKING,
  PRONOUNS,
  FILING,
  DECLARING,
  REPORTING,
  STILL_HELD,
  DISPOSING,
  ACQUIRING,
  JOINING,
  COVERING,
  OPENING,
  LEAVING,
  `they it them this these those s also both all then but though although when since later earlier again only
  now not no off up out recorded stated record file return returns cycle role hold held holding holdings own owned
  remains year quarter ending ended until closed dated we i engagement team confirmation attestation
  about told us well plus there time fact so continues became becomes appointed two three four`,
);
