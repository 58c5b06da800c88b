// The English that code needs to check a model's reading. A word that is missing here can raise a doubt that
// was not needed, or leave a wrong meaning uncaught. It can never put a value in a register.

function words(...lists: (string | ReadonlySet<string>)[]): ReadonlySet<string> {
  return new Set(lists.flatMap((list) => (typeof list === "string" ? list.split(/\s+/) : [...list])));
}

export const FILING = words("filed filing refiled submitted lodged signed received");
export const DECLARING = words("declared declaring declares declaration disclosed disclosing listing listed");
export const HOLDING = words("holds owns");
export const STILL_HELD = words(HOLDING, "current currently still keeps retains");
export const DISPOSING = words("sold disposed disposal divested redeemed repaid sale");
export const ACQUIRING = words("bought acquired purchased inherited");
export const JOINING = words("joined joins joining rejoined rejoins");
const COVERING = words("covering covers covered period through");
const OPENING = words("opened opens opening");
const EXPECTING = words("due deadline expected");

/** Words that say what the date after them is. `also` only supports a meaning, and speaks against no other. */
export const DATE_CUES = {
  as_at: { cues: words("as-at"), also: words("as dated register") },
  cycle_opened: { cues: OPENING, also: words("cycle cycles") },
  filed: { cues: FILING, also: words("sent arrived returned") },
  covers_to: { cues: COVERING, also: words("to year quarter ending ended") },
  acquired: { cues: ACQUIRING, also: words("since") },
  disposed: { cues: DISPOSING, also: words("closed ended until") },
  on: { cues: words(JOINING, "vacated granted"), also: words("left from extension waived") },
  until: { cues: words(EXPECTING, "until"), also: words("to through") },
};

/** A roster change needs one of the words of its kind. */
export const CHANGE_CUES = {
  vacated: words("vacated vacates left leaves leaver resigned retired departed stepped rolled transferred"),
  joined: words(JOINING, "joiner new-joiner started appointed added"),
  joined_mid_cycle: words("window mid-cycle mid joined_mid_cycle"),
  extended: words("extension extended"),
  waived: words("waived waiver leave excused sabbatical"),
};

/** Before a cue in its clause, these say that the thing has not happened. */
export const DENYING = words(
  `not no never neither nor without hasn't haven't didn't isn't wasn't won't will would should might if
  outside beyond asked requested requests wants intends plans`,
);
export const REFUSING = words("refused declined rejected denied withdrawn revoked requested");
export const EVERYBODY = words("all every everyone everybody each both");
export const PLURALS = words("they their both each");
export const PRONOUNS = words("he she his her");
export const SINGULAR_VERBS = words(HOLDING, "is was has");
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
  STILL_HELD,
  DISPOSING,
  ACQUIRING,
  JOINING,
  COVERING,
  OPENING,
  CHANGE_CUES.vacated,
  `they it them this these those s also both all then but though although when since later earlier again only
  now not no off up out recorded stated record file return returns cycle role hold held holding holdings own owned
  remains year quarter ending ended until closed dated we i engagement team`,
);
