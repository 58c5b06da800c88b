// What the guards need to know of who is who. It is worked out only if it is asked, which for most files it never is.
import { type Owner, type Owners, ownersIn } from "../../model/owners.js";
import { wordsKey } from "../../model/references.js";
import { styleOf } from "../cell-kinds.js";
import { isListing } from "../entry.js";
import type { TableReader } from "../reader.js";
import { rankAs, wordsOf } from "../vocabulary.js";

const MAX_NAME_WORDS = 5;
/** What makes a name more than a signature: a remark in brackets, or the mark of somebody who signs for another. */
const QUALIFIED = /\(.* .*\)|^(?:p\.? ?p|i\. ?[av]|p\.? ?o|for|per)\b\.? |\b(?:for|by|behalf|via) /;

/** The columns of a roster that give its people's names, though nothing reads them. */
function nameColumns({ columns }: TableReader): number[] {
  const first = (meaning: "name" | "firstName" | "lastName") =>
    [...columns.unreadAt].find(([, header]) => rankAs(meaning, wordsOf(header)) === 0)?.[0] ?? [];
  const [whole, parts] = [[first("name")].flat(), [first("firstName"), first("lastName")].flat()];
  return whole.length === 0 && parts.length === 2 ? parts : whole;
}

export class People {
  private found: Owners | undefined;
  private known: { names: Map<Owner, string[]>; all: Set<string>; words: Set<string> } | undefined;
  private styles: Set<string> | undefined;

  constructor(private readonly readers: readonly TableReader[]) {}

  private get owners(): Owners {
    this.found ??= ownersIn(this.readers.map(({ table }) => table));
    return this.found;
  }

  has(ref: string): boolean {
    return this.owners.of(ref).length > 0;
  }

  /** Whether text has the form of some reference on the roster. */
  hasStyleOf(text: string): boolean {
    this.styles ??= new Set(this.owners.all.map(({ ref }) => styleOf(ref)));
    return this.styles.has(styleOf(text));
  }

  /** Whether a cell names the person whose row it is on, or `undefined` if the roster cannot tell. */
  isOwn(cell: string, ref: string): boolean | undefined {
    this.known ??= this.namesAndReferences();
    const [owner] = this.owners.of(ref);
    const names = (owner && this.known.names.get(owner)) ?? [];
    const own = [...names, ...(owner?.keys ?? [ref]).map(wordsKey)];
    const key = wordsKey(cell);
    const named = this.owners.of(cell);
    if (owner && named.length > 0) return named.includes(owner);
    if (own.includes(key)) return true;
    const { all, words: everybodys } = this.known;
    if (all.has(key) || QUALIFIED.test(cell)) return false;
    // It may be a part of their name, or a form of it that the roster does not have.
    const words = key.split(" ");
    const ownWords = own.flatMap((each) => each.split(" "));
    if (words.length <= MAX_NAME_WORDS && words.some((word) => word.length > 1 && ownWords.includes(word)))
      return true;
    if (names.length === 0 && styleOf(ref) !== "name") return undefined;
    // "Tom" may be anybody's Thomas, but not their Bram.
    const isAnothers = everybodys.has(key) && !ownWords.some(([initial]) => initial === key[0]);
    return isAnothers || styleOf(cell) === "name" ? false : undefined;
  }

  private namesAndReferences(): NonNullable<People["known"]> {
    const { owners } = this;
    const names = new Map<Owner, string[]>();
    for (const reader of this.readers) {
      const columns = nameColumns(reader);
      for (const { values, unread, place } of reader.entries.filter(isListing)) {
        const name = wordsKey(values.name ?? columns.map((column) => unread?.[column]).join(" "));
        for (const owner of name ? owners.of(values.person ?? "", place) : [])
          if (!names.get(owner)?.push(name)) names.set(owner, [name]);
      }
    }
    const all = new Set([
      ...[...names.values()].flat(),
      ...owners.all.flatMap(({ keys }) => keys.map(wordsKey)),
    ]);
    return { names, all, words: new Set([...all].flatMap((key) => key.split(" "))) };
  }
}
