// docs/restricted-names.md. Every company here is invented.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { toDay } from "../src/dates/day.js";
import { matcherOf } from "../src/restricted/matcher.js";
import { abbreviates, isSlip, slipKeys } from "../src/restricted/words.js";

const listOf = (...entities) => matcherOf(entities.map((name) => (name.name ? name : { name })));
const namesIn = (matcher, text) =>
  matcher(text)
    .map(({ entity }) => entity.name.text)
    .sort();
const shown = (matcher, text) => matcher(text).map(({ words, loose }) => [words, loose]);

/** Each row has a listed name, and a text in which the words that should match are between `<` and `>`. */
function expectMatch(entity, marked, loose) {
  const words = /<(.*)>/.exec(marked)?.[1];
  expect(shown(listOf(entity), marked.replace(/[<>]/g, ""))).toEqual(words ? [[words, loose]] : []);
}

// biome-ignore format: a row for each case
test.each([
  ["Crémelé S.A.", "<Cremele>"],
  ["Cremele SA", "some <CRÉMELÉ> left to me"],
  ["Großbräu Møller AG", "<Grossbrau Moller>"],
  ["Müllwerk GmbH & Co. KG", "<Muellwerk>"],
  ["O'Dalley's Inc", "<ODalleys>"],
  ["ODALLEYS CORP", "<O’Dalley’s>"],
  ["Corvane plc", "<Corvane>'s bonds"],
  ["K.R.H. Industries", "<KRH Industries>"],
  ["KRH Industries", "<K. R. H. Industries>"],
  ["Harrow & Harrow", "<Harrow and Harrow>"],
  ["Harrow and Vale", "<Harrow & Vale>"],
  ["Zeltro-Mart Inc", "<Zeltromart>"],
  ["ZeltroMart Inc", "a few <zeltro mart> things"],
  ["The Kola-Brisa Company", "I keep <kola brisa> at home"],
  ["The Corvane Company", "<Corvane>"],
  ["Corvane Co (The)", "<Corvane>"],
  ["Corvane Company, The", "<Corvane>"],
  ["Corvane Energy (Class A)", "<Corvane Energy>"],
  ["Corvane Energy Inc. Class B Common Stock", "<Corvane Energy>"],
  ["BANK OF ORLAVIA CORP /DE/", "<Bank of Orlavia>"],
  ["Corvane Oyj/ADR", "<Corvane>"],
  ["Corvane (UK) Trading Ltd", "<Corvane Trading>"],
  ...["S.p.A.", "SpA", "A/S", "S.A.B. de C.V.", "L.L.P.", "Pty Ltd", "Sdn. Bhd.", "AB (publ)", "Sp. z o.o.", "S.à r.l."].map((form) => [`Corvane ${form}`, "<Corvane>"]),
  ["PT Sumbaya Tbk", "<Sumbaya>"],
  ["ООО «Корвейн»", "акции <Корвейн>"],
  ["株式会社青嶺電機", "妻が<青嶺電機>の株を保有"],
  ["蓝岭科技股份有限公司", "我持有<蓝岭科技>200股"],
  ["한별전자 주식회사", "<한별전자>의 주식"],
  ["สยามคอร์เวน", "ถือหุ้น<สยามคอร์เวน>อยู่"],
])("%s is named exactly by %s", (name, text) => expectMatch(name, text, false));

// biome-ignore format: a row for each case
test.each([
  ["Corvane Financial Services Inc", "<Corvane Finl Svcs>"],
  ["CORVANE MFG CO", "<Corvane Manufacturing>"],
  ["Corvane Technologies", "<Corvane Technology>"],
  ["International Zeltro Machines", "<Intl Zeltro Machines>"],
  ["Zeltro International Air", "<Zeltro Int'l Air>"],
  ["青嶺原電機株式会社", "<青嶺原>の株式"],
  ["Walter Dunmere Co", "<Dunmere, Walter>"],
  ["Bank of Orlavia", "an ISA at <Orlavia Bank>"],
  ...["Corvene", "Corvan", "Corvaine", "Crovane", "Korvane"].map((slip) => ["Corvane Energy", `we have <${slip} Energy> too`]),
  ["Corvane plc", "<Corvene> shares"],
  ["Harrow Vale Holdings", "we have <harrow vale> too"],
  ["蓝岭控股有限公司", "我持有<蓝岭>的股票"],
  ["Harrow Vale Shipping", "A gift from <Harrow Vale> last year"],
  ...[
    "<Corvane>", "<corvane>", "<Corvane> Ltd", "<Corvane> S.A.", "<Corvane> Group", "<Corvane> (held by my wife)", "1,200 <Corvane>",
    "Inherited <Corvane> stock", "my wife has 200 shares in <corvane> through her broker", "Bought 50 <Corvane> last week",
    "Director of <Corvane>", "My husband works for <Corvane>", "Shares: <Corvane>", "<Corvane> pension",
    "My <Corvane> holding", "shares in <corvane> worth 5k",
  ].map((text) => ["Corvane Energy plc", text]),
])("%s is named loosely by %s", (name, text) => expectMatch(name, text, true));

// biome-ignore format: a row for each case
test.each([
  ["Corvane Energy", "Corvane Shipping"],
  ["Corvane Energy", "North Corvane shares"],
  ["Corvane Energy", "Holiday flat in Corvane"],
  ["Corvane Energy", "Cottage at Mill Lane, Corvane"],
  ["Corvane Energy", "Corvene Enargy"],
  ["Corvane plc", "Corvanetics"],
  ["Corvane plc", "A walk by Corvene lake"],
  ["Zelto plc", "Zelta"],
  ["Corvane Fund III", "Corvane Fund II"],
  ["Bank of Orlavia", "Bank of Zeltro"],
  ["Orlavia Bank", "Bank of"],
  ["Alone plc", "a lone voice"],
  ["M&R plc", "Gift from Mr Harrow"],
  ["The Boot Company", "car boot sale takings"],
  ["Lakeside Spa", "a lakeside cabin"],
  ["Boat Builders plc", "Sold boat in May"],
])("%s is not named by %s", (name, text) => expectMatch(name, text, null));

describe("a symbol", () => {
  const entity = { name: "Zeltro", symbols: ["V", "A", "IT", "NV", "KRHB", "QX.B", "USA"] };

  // biome-ignore format: a table
  test.each([
    "<KRH.B>", "<KRH-B>", "<QXB>", "10 <QX B>", "my <KRHB> lot", "<V>", "<A>", "200 <V>", "<V> shares", "<V> 200", "shares in <IT>", "Bought <V> in May",
    "Payments firm (<V>)", "NYSE: <V>", "some $<V>", "<V> - payments firm", "Payments firm - <V>", "QQZ, <V> and ZZT",
  ])("stands in %s", (text) => expectMatch(entity, text, false));

  // biome-ignore format: a table
  test.each([
    "krhb", "Made in the U.S.A.", "Harrow N.V.", "Harrow NV", "Harrow, NV", "Class A shares", "Harrow A shares", "A loan", "A stock option",
    "My husband works in IT", "V. Harrow's estate", "Henry V Road", "V&A membership", "Flat 2, Block A", "Harrow (IT) Ltd",
  ])("does not stand in %s", (text) => expectMatch(entity, text, null));
});

// biome-ignore format: a row for each case
test.each([
  ["Ærø Łodź Þorð plc", "<Aero Lodz Thord>"],
  ["Œuvre Đakar Kırmızı plc", "<Oeuvre Dakar Kirmizi>"],
  ["Κορβάνης AG", "<κορβανησ>"],
  ["كُرْفَان", "<كرفان>"],
  ["קוֹרְבָן", "<קורבן>"],
  ["Zeltro Int’l Air", "<Zeltro Intl Air>"],
  ["Harrow(UK)Vale Ltd", "<Harrow Vale>"],
  ["Corvane (Holdings UK) Trading Ltd", "<Corvane Trading>"],
  ["Harrow/Vale plc", "<Harrow Vale>"],
  ["And Vale plc", "<And Vale>"],
  ["Corvane Spa Ltd", "<Corvane>"],
  ["The plc", "<The>"],
  ["In Vale plc", "a stall at <in vale> market"],
  ["Zelt plc", "a stall near <ze lt> market"],
  ["KRH plc", "a stall near <krh> market"],
  ["The Boot Company", "A gift from <Boot> last year"],
  ["The Boot Company", "Gift, <Boot>"],
  ["Northern Zeltro Company", "a stall near <northern zeltro> market"],
])("a listed %s is the same as %s", (name, text) => expectMatch(name, text, false));

describe("the words around a short form", () => {
  // biome-ignore format: a table
  test.each([
    "The <Corvane>", "<Corvane> - held by my wife", "<Corvane>. Sold since", "<Corvane> 200", "Bought 1 200 000 <Corvane>", "200 shares <Corvane>",
    "Shares <Corvane>", "Some shares in <corvane>", "My old <Corvane> shares", "Gift of <Corvane>'s shares", "Shares in <Corvane> of little value",
    "Shares in <Corvane> last year", "Gift of <Corvane> Group",
  ])("are a cue in %s", (text) => expectMatch("Corvane Energy plc", text, true));

  // biome-ignore format: a table
  test.each([
    "Corvane-Harrow shares", "Corvane.Harrow", "Corvane +Harrow", "Bought 1 200 000 000 Corvane", "Flat near stock Corvane", "x1 Corvane", "1x Corvane",
    "Director within Corvane", "Director into Corvane", "Gift of Corvane group", "non-Corvane shares", "north corvane shares",
    "Shares in Corvane of Orlavia", "shares in corvane of orlavia", "shares in corvane shipping", "Shares in Corvane-upon-Sea",
    "Visited Corvane", "Corvane and beyond", "Flat in Corvane, 200",
  ])("are none in %s", (text) => expectMatch("Corvane Energy plc", text, null));

  // biome-ignore format: a row for each case
  test.each([
    ["Shares in Dunmere and Corvane", ["Corvane Energy", "Dunmere plc"]],
    ["Corvane and Dunmere", ["Corvane Energy", "Dunmere plc"]],
    ["Corvane by Dunmere", ["Dunmere plc"]],
    ["Flat in Corvane and Dunmere", ["Dunmere plc"]],
    ["Dunmere in Corvane", ["Dunmere plc"]],
  ])("are a cue in %s only if it is a list of names", (text, names) => {
    expect(namesIn(listOf("Corvane Energy", "Dunmere plc"), text)).toEqual(names);
  });
});

// biome-ignore format: a row for each case
test.each([
  ["Corvane Mining Company Stores", "<Corvane Mining Co Stores>"],
  ["Northern Zeltro Mining", "Gift from <Northern Zeltro> last year"],
  ["Zeltro Northern Ltd", "Gift from <Northern Zeltro> last year"],
  ["Northern Trust Ltd", "<Trust Northern> shares"],
  ["Zeltro JB Ltd", "<JB Zeltro>"],
  ["Ash Elm Fir Oak Yew Box", "<Box Yew Oak Fir Elm Ash>"],
  ["Ash Elm Fir Oak Yew Box Ivy", "<Ash Elm Fir Oak Yew Box>"],
  ["Krh Mining", "<Krh> shares"],
  ["Corvanet Mining", "<Corvenet> shares"],
  ["SA Zeltro Mining", "<SA Zeltro> shares"],
  ["Harrow Bought Ledger", "<Harrow Bought Ledgor>"],
  ["Harrow Boughs Ledger", "<Harrow Bought Ledger>"],
  ["Zeltro Utilities", "<Zeltro Utility>"],
])("%s is near enough to %s", (name, text) => expectMatch(name, text, true));

// biome-ignore format: a row for each case
test.each([
  ["Northern Trust Ltd", "Gift from Trust Northern last year"],
  ["Walter Dunmere Co", "a walk with dunmere walter today"],
  ["Walter Dunmere Co", "North Dunmere Walter"],
  ["KR JB Ltd", "JB KR"],
  ["Ash Elm Fir Oak Yew Box Ivy", "Ivy Box Yew Oak Fir Elm Ash"],
  ["Kr Mining", "Kr shares"],
  ["Corvane Mining", "Corvene shares"],
  ["Boughs Ledger", "Bought Ledger"],
  ["Corvane Energy", "North Corvene Energy"],
  ["Corvane Energy", "Corvane Enrgyy Park"],
  ["Corvane Energy", "Corvane Eny2"],
  ["Zeltro Machines", "Zltr Machines"],
  ["Zeltro Sharps", "Old Zeltro Mill shares"],
  ["Zeltro 123456", "Old Zeltro 123457"],
  ["Zeltroin plc", "shares of Zeltro in trust"],
  ["Harrowvale plc", "h a r r o w v a l e"],
  ["Harrow/Vale plc", "a disc harrow to lend"],
  ["ガレン電機", "カレン電機"],
])("%s is not near enough to %s", (name, text) => expectMatch(name, text, null));

describe("the words around a symbol", () => {
  const entity = { name: "Zeltro", symbols: ["V", "A", "KA", "AK", "NV", "KRHB", "Q.XY.Z", "QXB"] };

  // biome-ignore format: a table
  test.each([
    "NYSE <V> listing", "my ticker <V> lot", "-<V>", "<A> shares", "<KA> stock", "<AK> stock", "<NV>", "10 <Q XY Z>", "Sold <V>",
    "subclass: <V>", "club: <V>", "<V> -", "Payments firm [<V>]", "Sold <V>, in May",
  ])("show one in %s", (text) => expectMatch(entity, text, false));

  // biome-ignore format: a table
  test.each([
    "sticker V lot", "symbols V lot", "Bought V-neck", "Bought V-shares", "anti-V shares", "QQZ & V", "Class: V", "cl: V", "Harrow (the) V",
    "Harrow's LLP2, V", "2QQZ, V", "QQZZYY, V", "QQZ, NV", "flat V 200", "Bought V neck", "Q.XB", "K.R.HB", "KR HB", "10 Q XY",
  ])("show none in %s", (text) => expectMatch(entity, text, null));
});

describe("two matches in one place", () => {
  // biome-ignore format: a row for each case
  test.each([
    [["Vale plc", "Harrow Vale plc"], "Harrow Vale", ["Harrow Vale plc"]],
    [["Harrow Vale plc", "Vale Shipping plc"], "Harrow Vale Shipping", ["Harrow Vale plc", "Vale Shipping plc"]],
    [["Krh plc", { name: "Zeltro", symbols: ["KRH"] }], "KRH", ["Krh plc", "Zeltro"]],
    [["Krh plc", { name: "Zeltro", symbols: ["KRH.B"] }], "KRH.B", ["Krh plc", "Zeltro"]],
    [["Krh Mining", { name: "Zeltro", symbols: ["KRH"] }], "KRH shares", ["Zeltro"]],
    [["Harrow Vale plc", "Harrowvale Ltd"], "harrowvale", ["Harrow Vale plc", "Harrowvale Ltd"]],
    [["A Lone plc", "Alone plc"], "we sat alone there", ["Alone plc"]],
  ])("of %j, %s names %j", (entities, text, names) => expect(namesIn(listOf(...entities), text)).toEqual(names));

  test("leave the shorter name a single day", () => {
    const list = listOf(
      { name: "Vale", from: "2026-01-31", until: "2026-02-10" },
      { name: "Vale Shipping", from: "2026-02-01" },
    );
    const [{ entity }] = list("Vale Shipping");
    expect([entity.name.text, entity.from, entity.until]).toEqual([
      "Vale",
      toDay("2026-01-31"),
      toDay("2026-01-31"),
    ]);
  });
});

test("an entity counts once among the few, however many of its names begin alike", () => {
  const aliases = "Air Bus Coal Dock Farm Gas Hotel Iron Jute".split(" ").map((trade) => `Corvane ${trade}`);
  const list = listOf("Corvane Kiln", "Corvane Lime", { name: "Zeltro", aliases });
  expect(namesIn(list, "Corvane shares")).toEqual(["Corvane Kiln", "Corvane Lime", "Zeltro"]);
});

test("a text that was searched lately is not searched again, and only so many are remembered", () => {
  const list = listOf("Corvane");
  const matches = list("Corvane");
  list("Zeltro");
  expect(list("Corvane")).toBe(matches);
  for (let count = 0; count < 10_000; count++) list("-".repeat(count % 100) + "+".repeat(count / 100));
  expect(list("Corvane")).not.toBe(matches);
});

describe("the longest match", () => {
  test("wins, but only where it stands", () => {
    const list = listOf("Vale plc", "Vale Inc", "Vale Shipping Lines", { name: "Zeltro", symbols: ["VALE"] });
    for (const text of ["Vale Shipping Lines", "VALE SHIPPING", "Vale Shpg Lines"])
      expect(namesIn(list, text)).toEqual(["Vale Shipping Lines"]);
    expect(namesIn(list, "Vale")).toEqual(["Vale Inc", "Vale plc"]);
    expect(namesIn(list, "Vale Shipping Lines and Vale")).toHaveLength(3);
  });

  test("is not made from a legal form or a small word", () => {
    expect(namesIn(listOf("VALE CORP", "VALE CORP /MI/"), "Vale Corp")).toHaveLength(2);
    expect(namesIn(listOf("Vale Inc", "Invale Inc"), "shares in Vale")).toEqual(["Vale Inc"]);
    expect(namesIn(listOf("Vale Inc", "Vale Income Ltd"), "Vale Inc")).toEqual(["Vale Inc"]);
  });

  test("hides a shorter name only on the days on which it is restricted itself", () => {
    const longer = { name: "Vale Shipping", from: "2026-02-01", until: "2026-02-28" };
    const matches = listOf(
      { name: "Vale", from: "2026-01-01", until: "2026-12-31" },
      longer,
    )("Vale Shipping");
    expect(matches.map(({ entity }) => [entity.name.text, entity.from, entity.until])).toEqual([
      ["Vale", toDay("2026-01-01"), toDay("2026-01-31")],
      ["Vale", toDay("2026-03-01"), toDay("2026-12-31")],
      ["Vale Shipping", toDay("2026-02-01"), toDay("2026-02-28")],
    ]);
  });
});

test("an exact match is given before a loose one of the same entity", () => {
  expect(shown(listOf("Corvane Energy"), "Corvane shares, that is Corvane Energy")).toEqual([
    ["Corvane Energy", false],
  ]);
});

test("a short form names each of the few entities that begin with it", () => {
  const names = "Air Bus Coal Dock Farm Gas Hotel Iron Jute".split(" ").map((trade) => `Corvane ${trade}`);
  expect(namesIn(listOf(...names.slice(1)), "Corvane shares")).toEqual(names.slice(1));
  expect(namesIn(listOf(...names), "Corvane shares")).toEqual([]);
  expect(namesIn(listOf(...names, "Corvane Holdings"), "Corvane shares")).toEqual(["Corvane Holdings"]);
});

test("one name in a list of names is a cue for the next", () => {
  const list = listOf("Corvane Energy", "Zeltro Mining", "Dunmere plc");
  for (const text of ["Shares in Corvane, Zeltro and Dunmere", "Zeltro and Dunmere, Corvane"])
    expect(namesIn(list, text)).toHaveLength(3);
});

// biome-ignore format: a table
test.each([
  "Pension", "Savings", "House", "Family trust for my daughter", "Premium bonds", "Government bonds", "Bought house in 2019",
  "Sold my car", "Mortgage with my bank", "Northern Ireland holiday cottage", "Flat on Harbour Road", "Trustee of a village hall",
  "Garden shed", "Loan to my brother", "Treasurer of Oak Lane Tennis Club", "Summit of a career", "Index fund units",
])("a firm's own few clients are not named by %j", (text) => {
  const clients = listOf(
    "Pension Partners LLP", "Savings Direct plc", "House & Hearth Ltd", "Family Dental Group", "Premium Foods Ltd", "Government Supplies Ltd",
    "Car Parts Ltd", "Northern Cable plc", "Harbour Freight Ltd", "Village Bakeries Ltd", "Garden Works Ltd", "Brother Marine Ltd",
    "Oak Furniture Ltd", "Summit Holdings plc", "Index Print Ltd", "Bank Street Motors Ltd",
  );
  expect(clients(text)).toEqual([]);
});

test("a listed name's words in a row always match, unless a longer listed name that holds them does", () => {
  // biome-ignore format: a table
  const word = fc.constantFrom(
    "Vale", "vale", "Harrow", "Harrows", "Corvane", "Corvene", "The", "and", "of", "A", "S", "Co", "Ltd", "SA", "Spa", "Company", "Group", "Class",
    "Bank", "shares", "Intl", "International", "7", "71", "Café", "青嶺", "ADR",
  );
  const gap = fc.constantFrom(" ", " ", " ", "-", ". ", " & ", ", ", "/", " (", ") ", "'");
  const phrase = (minLength) => fc.array(fc.tuple(word, gap), { minLength, maxLength: 4 });
  const write = (words) => words.flat().join("");
  const run = fc.property(
    fc.array(phrase(1), { minLength: 1, maxLength: 5 }),
    phrase(0),
    phrase(0),
    gap,
    (names, before, after, mark) => {
      const words = names[0].map(([text]) => text);
      while (words.length > 1 && /^(Co|Ltd|SA)$/.test(words.at(-1))) words.pop();
      const text = `${write(before)}${words.join(mark).toUpperCase()} ${write(after)}`;
      const [name, ...others] = names.map(write);
      const [alone] = listOf(name)(text);
      expect(alone).toBeDefined();
      const matches = listOf(name, ...others)(text);
      if (matches.some(({ entity }) => entity.name.text === name)) return;
      expect(
        matches.some(
          (match) => match.words.length > alone.words.length || match.words.includes(words[0].toUpperCase()),
        ),
      ).toBe(true);
      // The longer name was no longer restricted, so it hides nothing.
      const lapsed = others.map((other) => ({ name: other, until: "2000-01-01" }));
      expect(namesIn(listOf(name, ...lapsed), text)).toContain(name);
    },
  );
  fc.assert(run, { numRuns: 1500 });
});

test.each(["Vale ", "and et ", "1 ", "x", "青", "Vale Shipping, "])(
  "a name is found after %j many times over",
  (filler) => {
    const text = `${filler.repeat(20_000)} shares in Corvane`;
    expect(namesIn(listOf("Vale Shipping", "Corvane Energy"), text)).toContain("Corvane Energy");
  },
);

test("a program that gives no list bundles no matcher", async () => {
  const bundleOf = async (name) => {
    const resolveDir = fileURLToPath(new URL("../src", import.meta.url));
    const stdin = { contents: `export { ${name} } from "./index.js";`, resolveDir };
    return (await build({ stdin, bundle: true, format: "esm", write: false })).outputFiles[0].text;
  };
  const signs = ["gmbh", "sc=Thai", "standsAsSymbol", "bySlip"];
  const [withList, without] = await Promise.all(["defineRestricted", "decide"].map(bundleOf));
  expect(signs.filter((sign) => withList.includes(sign))).toEqual(signs);
  expect(signs.filter((sign) => without.includes(sign))).toEqual([]);
});

// biome-ignore format: a row for each pair
test.each([
  ["corvane", "crovane", true], ["corvane", "corvan", true], ["corvan", "corvane", true], ["corvane", "corvene", true],
  ["zeltro", "zeltra", true], ["zeltro", "zeltr", true], ["zelto", "zelta", false], ["corvane", "corvane", false],
  ["corvane", "crxvane", false], ["corvane", "cxovane", false], ["corvane", "crovana", false], ["corvane", "orvanes", false],
])("one slip makes %s into %s: %s", (a, b, is) => expect(isSlip(a, b)).toBe(is));

// biome-ignore format: a row for each pair
test.each([
  ["mfg", "manufacturing", true], ["co", "company", true], ["mine", "mines", true], ["utility", "utilities", true],
  ["c", "company", false], ["mining", "mining", false], ["mines", "mine", false], ["min", "mine", false],
  ["mfx", "manufacturing", false], ["mgf", "manufacturing", false], ["mfa", "manufacturing", false], ["mff", "manufacturing", false],
  ["fund", "fund2026", false],
])("%s is short for %s: %s", (short, long, is) => expect(abbreviates(short, long)).toBe(is));

test("only a word of 5 to 30 letters can have a slip", () => {
  expect(slipKeys("zelto")).toEqual(["zelto", "elto", "zlto", "zeto", "zelo", "zelt"]);
  expect(["zelt", "1zelto", "zelto1", "z".repeat(31)].flatMap(slipKeys)).toEqual([]);
});

// biome-ignore format: a row for each case
test.each([
  ["Harrow Vale Shipping", "a gift from harrow vale today", null],
  ["The Boot Company", "Boot sale takings", null],
  ["The Boot Company", "Gift of a reBOOT kit", null],
  ["The Corvane Energy plc", "<The Corvane>", true],
  ["Northern Bank Holdings", "<Northern Bank> shares", true],
  ["Northern Bank Holdings", "Flat near Northern Bank", null],
  ["Ash Elm Fir Oak Yew Box Ivy Bay", "shares in ash elm fir oak yew box ivy", null],
  ["Harrow(UK)Vale Shipping", "<Harrow> shares", true],
  ["Zeltro Harrow (UK Trading) Ltd", "a stall near <zeltro harrow> market", false],
  ["Zeltro Harrow, The Mill Ltd", "a stall near zeltro harrow mill", null],
  ["Ab Initio Zeltro plc", "a stall near <initio zeltro> market", false],
  ["Orlaviaof plc", "a stall near <orlavia-of> market", false],
  ["Harrow Vale In plc", "a stall near <harrow vale in> town", false],
  ["Harrow Valein plc", "a stall near harrow vale in town", null],
  ["Abcd plc", "a stall near <ab c d> market", false],
  ["Walter Dunmere Co", "<Dunmere Walter> of", true],
  [{ name: "Zeltro", symbols: ["V"] }, "QQZ and <V>", false],
  [{ name: "Zeltro", symbols: ["V"] }, "Bought. <V> shares", false],
  [{ name: "Zeltro", symbols: ["V"] }, "Harrow (“V", null],
  [{ name: "Zeltro", symbols: ["KRHBX"] }, "KR.HB.X", null],
])("the list %j finds %s", (entity, text, loose) => expectMatch(entity, text, loose));
