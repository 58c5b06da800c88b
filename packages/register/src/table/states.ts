// The cells that are known states of a form or of a person. These lists only make attest quieter or its advice
// better: beside a return, a word that they lack is held back, and never passed.
import { anywhere, means, WORDS, whole, wordsOf } from "./vocabulary.js";

const FINISHED = whole(
  `(?:completed?, signed, submitted, filed, received, returned, finished, done, approved, accepted, certified, attested,
  acknowledged, confirmed, passed, eingereicht, abgeschlossen, unterschrieben, genehmigt, terminé, soumis, signé,
  complété, completado, firmado, completato, voltooid, ondertekend)(?: late| on time)?`,
);
const VOID = `rejected, void(?:ed)?, declined, cancell?ed, withdrawn, expired, recalled, abandoned, deleted, refused,
  revoked, superseded, failed, fail$, survey preview, preview$, spam, abgelehnt, refusé, rechazado`;
const ONLY_VOID = new RegExp(whole(VOID), "i");
/** Systems add to these, as in "Sent to signer". */
const UNFINISHED = whole(
  `(?:${VOID}, draft, sent, delivered, pending, in pro(?:gress|cess), incomplete, partial, unsigned,
  outstanding, out for \\w+, (?:awaiting|waiting for) \\w+, entwurf, brouillon, borrador,
  not (?:yet )?(?:started|submitted|signed|completed?|finished|passed|approved))(?: .*)?`,
);
const REFUSAL = whole(
  `(?:i )?(?:disagree, do not (?:agree|confirm|accept), don t agree, cannot confirm, have not complied, decline,
  non compliant, not compliant, not agreed)(?: .*)?`,
);
const NO = whole("no, n, false, unchecked, unticked, nein, non, nee, falsch, faux, falso, onwaar, いいえ");
/** Headers under which "no" is as it should be, beside the questions about interests. */
const NO_IS_IN_ORDER = anywhere(
  `any\\w*, late, overdue, left, leaver, leave, exempt, breach\\w*, changes?, changed, exceptions?, conflicts?, deleted,
  archived, test, flag(?:ged)?, escalated, amended`,
);
/** What is submitted or approved under such a header is not the return. */
const OF_A_FAULT = anywhere("breach\\w*, violations?, incidents?, exceptions?, withdrawal, retraction");
const TAKEN_BACK = anywhere(
  `withdr[ae]w\\w*, retract\\w*, rescind\\w*, revoked, recalled, void(?:ed)?, cancell?ed, rejected, declined, refus\\w+,
  superseded, invalid, expired, incomplete, unsigned, draft, disregard, in error, by mistake, resubmit,
  wrong (?:form|version|person|period|year), (?:awaiting|missing|no|without) (?:a )?signature,
  signature (?:is )?missing, (?:not|never|n t) (?:yet |been )*(?:signed?|submitted|completed?|valid|count|final|complied),
  zurückgezogen, widerrufen, ungültig, nicht unterschrieben, (?:retir|annul|non sign)(?=é).*, retirad[oa], anulad[oa],
  sin firmar, ingetrokken, niet (?:ge|onder)tekend`,
);
const IN_POST = whole(
  "active\\b.*, employed, on leave, leave of absence, aktiv, actif, activ[oa], actief, in dienst",
);
const GONE = whole(
  `(?:voluntarily )?terminated\\b.*, inactive\\b.*, left, leaver, former, resigned, retired, separated, inaktiv,
  ausgetreten, inactif, sorti, inactiv[oa], inactief, uit dienst`,
);

/** Whether a cell is the state of a form that has been completed. A bare "yes" is not: it may answer anything. */
export function isFinishedState(cell: string, header = ""): boolean {
  return FINISHED.test(wordsOf(cell)) && !/[?✗✘❌]/.test(cell) && !OF_A_FAULT.test(wordsOf(header));
}

/** Whether a cell begins with the state of a form that has not been completed. */
export function isUnfinishedState(cell: string): boolean {
  return UNFINISHED.test(wordsOf(cell));
}

/** Whether a cell says no more than that a form will never count, which it means under any header. */
export function isVoidState(cell: string): boolean {
  return ONLY_VOID.test(cell);
}

/** Whether a cell is an unfinished state, or an answer that is not in order as far as its header shows. */
export function isUnfinishedOrRefusal(cell: string, header = ""): boolean {
  const [said, asked] = [wordsOf(cell), wordsOf(header)];
  if (UNFINISHED.test(said) || REFUSAL.test(said)) return true;
  if (WORDS.interest.test(asked)) return said !== "" && WORDS.yes.test(said);
  const wantsYes = WORDS.compliance.test(asked) || means("status", asked);
  if (said === "0") return wantsYes;
  return NO.test(said) && (wantsYes || !NO_IS_IN_ORDER.test(asked));
}

/** Whether a remark says that a return is withdrawn, unsigned or the like. */
export function takesBack(remark: string): boolean {
  return TAKEN_BACK.test(wordsOf(remark));
}

/** Whether a cell that is known to be about it says that somebody is in post, if it says either. */
export function inPost(cell: string): boolean | undefined {
  const said = cell.toLowerCase();
  if (IN_POST.test(said) || /^(?:y|yes|true|1)$/.test(said)) return true;
  return GONE.test(said) || NO.test(said) || said === "0" ? false : undefined;
}

/** The same of a cell that nothing reads. "Yes" under a bare "Status" may be about anything. */
export function postIn(header: string, cell = ""): boolean | undefined {
  const is = inPost(cell);
  if (is === undefined || !means("rosterStatus", wordsOf(header))) return undefined;
  return /a[ck]ti[vf]/i.test(header) || [IN_POST, GONE].some((each) => each.test(cell.toLowerCase()))
    ? is
    : undefined;
}
