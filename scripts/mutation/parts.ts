import { readdirSync } from "node:fs";

export interface Part {
  name: string;
  /** The sources to mutate. */
  mutate: string;
  /** The folders of the tests that must kill the mutants. */
  tests: string;
}

function ofRulebook(name: string, sources = `${name}/**/*`, tests = ""): Part {
  return { name, mutate: `packages/rulebook/src/${sources}.ts`, tests: `packages/rulebook/test${tests}` };
}

function ofParser(name: string, sources: string): Part {
  return {
    name,
    mutate: `packages/register/src/${sources}.ts`,
    tests: "packages/register/test/{text,reader}",
  };
}

const FOLDERS = readdirSync("packages/rulebook/src").filter(
  (name) => !/\.ts$|^(?:authoring|internal)$/.test(name),
);

/** Stryker takes a folder at a time, because instrumenting them all at once slows every test severalfold. */
export const PARTS: readonly Part[] = [
  ...FOLDERS.map((name) => ofRulebook(name)),
  ofRulebook("decide", "*"),
  ofRulebook("authoring", "authoring/**/*", "/authoring"),
  ofParser("text", "read/text/**/*"),
  ofParser("read", "read/*"),
  ofParser("assemble", "assemble/**/*"),
];
