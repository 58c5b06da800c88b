import type fc from "fast-check";

/** Something to fuzz: a property that throws when an invariant breaks. */
export interface Target {
  name: string;
  property: fc.IRawProperty<unknown>;
}
