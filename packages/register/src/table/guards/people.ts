// What the guards need to know of who is who. It is worked out only if it is asked, which for most files it never is.
import { type Owner, type Owners, ownersIn } from "../../model/owners.js";
import { wordsKey } from "../../model/references.js";
import type { StatedTable } from "../../model/stated-sources.js";
import { styleOf } from "../cell-kinds.js";

const MAX_NAME_WORDS = 5;

export class People {
  private found: Owners | undefined;
  private known: { of: Map<Owner, Set<string>>; all: Set<string> } | undefined;
  private styles: Set<string> | undefined;

  constructor(private readonly tables: readonly StatedTable[]) {}

  private get owners(): Owners {
    this.found ??= ownersIn(this.tables);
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

  /** Whom a cell names on the row of `ref`: that person, somebody else on the roster, or nobody who is known. */
  whose(cell: string, ref: string): "own" | "another's" | undefined {
    this.known ??= this.namesAndReferences();
    const [owner] = this.owners.of(ref);
    const own = (owner && this.known.of.get(owner)) || new Set([wordsKey(ref)]);
    const key = wordsKey(cell);
    if (own.has(key)) return "own";
    if (this.known.all.has(key)) return "another's";
    // It may be a part of their name, or a form of it that the roster does not have.
    const words = key.split(" ");
    const ownWords = [...own].flatMap((each) => each.split(" "));
    const isLike =
      words.length <= MAX_NAME_WORDS && words.some((word) => word.length > 1 && ownWords.includes(word));
    return isLike ? "own" : undefined;
  }

  private namesAndReferences(): NonNullable<People["known"]> {
    const { owners } = this;
    const of = new Map(owners.all.map((owner) => [owner, new Set(owner.keys.map(wordsKey))]));
    for (const { statements } of this.tables) {
      for (const each of statements) {
        if (each.type !== "identity" || !each.name || !owners.isListedBy(each.origin)) continue;
        for (const owner of owners.of(each.ref, each.origin)) of.get(owner)?.add(wordsKey(each.name));
      }
    }
    return { of, all: new Set([...of.values()].flatMap((keys) => [...keys])) };
  }
}
