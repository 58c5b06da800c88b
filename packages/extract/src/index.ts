/**
 * Lets a language model point at the facts in a register that the parser cannot read.
 *
 * @packageDocumentation
 */

export {};
