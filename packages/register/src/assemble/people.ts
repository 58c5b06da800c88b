import type { Person } from "./person.js";

/** FNV-1a, cut to the 30 bits that an engine holds without making an object of them. */
function hashOf(key: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x01000193);
  return hash >>> 2;
}

/**
 * People by their keys. A large `Map` of strings reads each key that it passes from far off in memory, which
 * was a sixth of all parsing. So a key goes by its hash, unless another key has taken that.
 */
export class People {
  /** In the order in which they were first met. */
  readonly all: Person[] = [];
  private readonly byHash = new Map<number, Person>();
  private readonly displaced = new Map<string, Person>();

  get(key: string): Person | undefined {
    const person = this.byHash.get(hashOf(key));
    return !person || person.key === key ? person : this.displaced.get(key);
  }

  add(person: Person): void {
    const hash = hashOf(person.key);
    if (this.byHash.has(hash)) this.displaced.set(person.key, person);
    else this.byHash.set(hash, person);
    this.all.push(person);
  }
}
