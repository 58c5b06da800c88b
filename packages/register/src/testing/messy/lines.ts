import type { Holding, IsoDate, RosterEvent } from "@attest/rulebook";
import type { Random } from "../random.js";
import type { PlainAttester, PlainReturn } from "../scene.js";
import { partsOf, ROLES } from "../vocabulary.js";
import type { Habits } from "./habits.js";

/**
 * Types the lines of one register. Reports print a roster's references, unknown roles and declarations as
 * they were written, so those keep their letters. Everything else takes the register's habits.
 */
export class Typist {
  readonly #habits: Habits;
  readonly #random: Random;

  constructor(habits: Habits, random: Random) {
    this.#habits = habits;
    this.#random = random;
  }

  date(date: IsoDate): string {
    return this.#habits.date(partsOf(date)) + this.#habits.time;
  }

  words(text: string): string {
    return this.#habits.letters(text.replaceAll("--", this.#habits.dash));
  }

  #line(...parts: (string | null)[]): string {
    const { indent, bullet, gap } = this.#habits;
    return indent + bullet + parts.filter((part) => part !== null).join(gap);
  }

  #unknown(label: string, saying: string): string | null {
    return this.#habits.unknowns ? this.words(`${label} -- ${saying}`) : null;
  }

  rosterLine({ ref, role, cycleOpenedOn }: PlainAttester): string {
    const { gap } = this.#habits;
    // After a name, a single space shows where the role begins only if that role owes a return.
    const isClear =
      gap === "\t" || gap.length > 1 || /[\d@]/.test(ref) || ROLES.some((known) => known.role === role);
    const cycle = cycleOpenedOn
      ? this.words(`cycle opened ${this.date(cycleOpenedOn)}`)
      : this.#unknown("cycle opened", "not recorded on this register");
    return this.#line(isClear ? ref : `${ref} `, this.#role(role), cycle);
  }

  #role(role: string | null): string {
    if (role === null) return this.words("-- not recorded");
    return role.includes("_") ? this.words(this.#habits.role(role)) : role;
  }

  returnLine(ref: string, { filedOn, coversTo, declared }: PlainReturn): string {
    const covering = coversTo
      ? this.words(`covering the period to ${this.date(coversTo)}`)
      : this.#unknown("covering the period to", "not stated on the filed return");
    const declaration = declared
      ? `${this.words("declared:")} ${this.#wrapped(declared)}`
      : this.#unknown("declared:", "not stated");
    return this.#line(this.words(ref), this.words(`filed ${this.date(filedOn)}`), covering, declaration);
  }

  #wrapped(declared: string): string {
    if (!this.#habits.wrapping) return declared;
    const words = declared.split(" ");
    const cut = this.#random.between(1, words.length - 1);
    return `${words.slice(0, cut).join(" ")}\n${this.#habits.indent}         ${words.slice(cut).join(" ")}`;
  }

  holdingLine(ref: string, { relationship, disposedOn, acquiredOn }: Holding): string {
    const acquired = acquiredOn ? `acquired ${this.date(acquiredOn)}, ` : "";
    const state = disposedOn
      ? `disposed ${this.date(disposedOn)}`
      : this.#random.pick(["current", "current, no disposal recorded"]);
    return this.#line(this.words(ref), this.words(`${relationship} -- ${acquired}${state}`));
  }

  changeLine(ref: string, event: RosterEvent): string {
    const hasRemark = event.kind !== "joined_mid_cycle" && this.#random.oneIn(2);
    const remark = hasRemark ? " -- agreed with the partner" : "";
    return this.#line(this.words(ref), this.words(this.#change(event) + remark));
  }

  #change(event: RosterEvent): string {
    const on = event.on ? ` ${this.date(event.on)}` : "";
    switch (event.kind) {
      case "role_vacated":
        return `role vacated${on}`;
      case "joined":
        return `joined the engagement${on}`;
      case "joined_mid_cycle":
        return `joined the engagement${on} -- inside the new-joiner window, the first cycle has not opened`;
      case "extended":
        return `extension granted${on} until ${this.date(event.until)}`;
      case "waived":
        return `${this.#random.pick(["waived", "on leave from"])}${on} until ${this.date(event.until)}`;
    }
  }
}
