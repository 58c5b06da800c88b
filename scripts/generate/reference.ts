// The API reference: one page for each public entry point, written by TypeDoc from the TSDoc in the sources.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import {
  Application,
  Comment,
  type CommentDisplayPart,
  CommentTag,
  type Context,
  Converter,
  type DeclarationReflection,
  type Reflection,
  ReflectionKind,
  type SignatureReflection,
  type TypeDocOptions,
} from "typedoc";
import { ModuleRouter, type PluginOptions } from "typedoc-plugin-markdown";
import ts from "typescript";
import { PACKAGES, pageOf, publicEntryPointsOf } from "../entry-points.js";

const ENTRIES = PACKAGES.flatMap((name) =>
  publicEntryPointsOf(join("packages", name)).map(({ specifier, source }) => ({
    specifier,
    file: resolve("packages", name, source),
  })),
);

/** The types whose remarks list codes, and how the anchors of those codes begin, here and on the rules page. */
const CODE_LISTS: Record<string, string> = {
  Status: "status",
  Reason: "reason",
  FindingCode: "finding",
  MatterCode: "matter",
};

/** What a page opens with. */
const FIRST: Record<string, string[]> = {
  "@attest/rulebook": ["decide", "AttesterInput", "explain", "Decision", ...Object.keys(CODE_LISTS)],
  "@attest/register": ["parseRegisters", "assess"],
  "@attest/register/files": ["checkFiles", "checkFile"],
  "@attest/extract": ["extractRegisters"],
};

const INTRODUCTION = `Each page describes one entry point, under the name by which a program imports it. An auditor
should start with [\`decide()\`](rulebook.md#decide), which links each status, reason and finding to
[the rules](../rules.md).`;

const OPTIONS: TypeDocOptions & PluginOptions = {
  name: "API reference",
  entryPoints: ENTRIES.map(({ file }) => file),
  plugin: ["typedoc-plugin-markdown"],
  logLevel: "Warn",
  // `npm test` runs tsc.
  skipErrorChecking: true,
  readme: "none",
  disableSources: true,
  excludeExternals: true,
  excludeInternal: true,
  router: "entry point",
  entryFileName: "index",
  sort: ["source-order"],
  groupOrder: ["Start here", "Functions", "Classes", "Variables", "*", "References"],
  hidePageHeader: true,
  hideBreadcrumbs: true,
  useCodeBlocks: true,
  expandObjects: true,
  expandParameters: true,
  indexFormat: "table",
  parametersFormat: "table",
  interfacePropertiesFormat: "table",
  classPropertiesFormat: "table",
  typeAliasPropertiesFormat: "table",
  typeDeclarationFormat: "table",
  propertyMembersFormat: "table",
  tableColumnSettings: { hideSources: true, hideInherited: true, hideOverrides: true, hideModifiers: true },
};

/** Each list item that opens with a code becomes a place to link to, and a link to that code's rule. */
function linkedToRules(parts: CommentDisplayPart[], kind: string): CommentDisplayPart[] {
  return parts.map((part, index) => {
    if (part.kind !== "code" || !/(?:^|\n)- $/.test(parts[index - 1]?.text ?? "")) return part;
    const anchor = `${kind}-${part.text.replaceAll("`", "")}`;
    return { kind: "text", text: `<a id="${anchor}"></a>[${part.text}](../rules.md#${anchor})` };
  });
}

function putInGroup(comment: Comment, group: string): void {
  comment.blockTags.push(new CommentTag("@group", [{ kind: "text", text: group }]));
}

/** Names a module as users import it, and says which of its exports come first and which last. */
function arrange(module: DeclarationReflection, specifier: string): void {
  module.name = specifier;
  for (const member of module.children ?? []) {
    const comment = member.comment ?? member.signatures?.[0]?.comment;
    if (!comment) continue;
    if (FIRST[specifier]?.includes(member.name)) putInGroup(comment, "Start here");
    const remarks = comment.getTag("@remarks");
    const kind = CODE_LISTS[member.name];
    if (remarks && kind) remarks.content = linkedToRules(remarks.content, kind);
  }
}

function arrangeAll(context: Context): void {
  context.project.comment = new Comment([{ kind: "text", text: INTRODUCTION }]);
  for (const module of context.project.children ?? []) {
    const file = context.getSymbolFromReflection(module)?.declarations?.[0]?.getSourceFile().fileName ?? "";
    arrange(module, ENTRIES.find((entry) => entry.file === resolve(file))?.specifier ?? module.name);
  }
}

/** The compiler would show `IsoDate` as `string` and `Status` as seven words, with no link to their meanings. */
function keepDeclaredType(context: Context, member: DeclarationReflection): void {
  const declaration = context.getSymbolFromReflection(member)?.valueDeclaration;
  if (declaration && ts.isPropertySignature(declaration) && declaration.type) {
    member.type = context.converter.convertType(context.withScope(member), declaration.type);
  }
}

/** The same for a function's parameters and result. */
function keepDeclaredTypes(context: Context, signature: SignatureReflection, declaration?: ts.Node): void {
  if (!declaration || !ts.isFunctionDeclaration(declaration)) return;
  const declared = (node?: ts.TypeNode) =>
    node && context.converter.convertType(context.withScope(signature), node);
  signature.type = declared(declaration.type) ?? signature.type;
  for (const [at, each] of (signature.parameters ?? []).entries())
    each.type = declared(declaration.parameters[at]?.type) ?? each.type;
  for (const [at, each] of (signature.typeParameters ?? []).entries())
    each.default = declared(declaration.typeParameters?.[at]?.default);
}

/** Members keep the order of the source, and a page's exports go by name, but for those that it opens with. */
function sortExports({ project }: Context): void {
  const place = ({ name }: Reflection) => ENTRIES.findIndex(({ specifier }) => specifier === name);
  project.groups?.[0]?.children.sort((a, b) => place(a) - place(b));
  for (const module of project.children ?? []) {
    const rank = ({ name }: Reflection) => FIRST[module.name]?.indexOf(name) ?? 0;
    for (const group of module.groups ?? []) {
      group.children.sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name, "en"));
    }
  }
}

class EntryPointRouter extends ModuleRouter {
  override getIdealBaseName(reflection: Reflection): string {
    const isPage = reflection.kindOf(ReflectionKind.Module);
    return isPage ? pageOf(reflection.name) : super.getIdealBaseName(reflection);
  }
}

/** The pages of `docs/api`, by file name. */
export async function referencePages(): Promise<Map<string, string>> {
  const out = mkdtempSync(join(tmpdir(), "attest-reference-"));
  try {
    const app = await Application.bootstrapWithPlugins({ ...OPTIONS, out });
    app.renderer.defineRouter("entry point", EntryPointRouter);
    app.converter.on(Converter.EVENT_CREATE_DECLARATION, keepDeclaredType);
    app.converter.on(Converter.EVENT_CREATE_SIGNATURE, keepDeclaredTypes);
    app.converter.on(Converter.EVENT_RESOLVE_BEGIN, arrangeAll);
    // A low priority puts it after TypeDoc's own grouping.
    app.converter.on(Converter.EVENT_RESOLVE_END, sortExports, -1000);
    const project = await app.convert();
    if (project) await app.generateOutputs(project);
    if (app.logger.hasErrors() || app.logger.hasWarnings())
      throw new Error("TypeDoc found the faults above.");
    return new Map(readdirSync(out).map((name) => [name, readFileSync(join(out, name), "utf8")]));
  } finally {
    rmSync(out, { recursive: true });
  }
}
