import { referenceKey } from "../model/references.js";

/** The references on a roster, so that a reader can see which words of a line name somebody. */
export class ListedRefs {
  private readonly written: ReadonlySet<string>;
  /** Most files spell each reference one way, and never need these. */
  private keys: ReadonlySet<string> | undefined;

  constructor(refs: Iterable<string>) {
    this.written = new Set(refs);
  }

  has(ref: string): boolean {
    if (this.written.has(ref)) return true;
    this.keys ??= new Set([...this.written].map(referenceKey));
    return this.keys.has(referenceKey(ref));
  }
}
