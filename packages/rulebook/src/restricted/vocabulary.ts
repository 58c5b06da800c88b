// The words that the matcher knows. None is the name of a company.
const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

/** Each is written without its dots and spaces, so `sa` is also "S.A.". */
export const LEGAL_FORMS = /* @__PURE__ */ setOf(`inc incorporated ltd limited plc llc llp lp lllp corp
  corporation co pty pte pvt bhd sdn berhad tbk pt ag gmbh mbh kg kgaa se sa sas sarl sca cie srl spa sl sau
  sab decv ltda lda nv bv ab publ as asa aps oy oyj spzoo kk jsc pjsc ооо оао пао ао aktiengesellschaft
  societeanonyme sociedadanonima publiclimitedcompany 株式会社 有限会社 合同会社 有限公司 股份有限公司 有限责任公司 주식회사`);

/** Endings that people leave off a name, and that tell no two companies apart. */
export const ENDINGS = /* @__PURE__ */ setOf(`company companies cos group groupe gruppe grupo grp holding
  holdings hldg hldgs international intl 控股 集团 集團 グループ ホールディングス`);

/** "The", and the legal forms that stand before a name. */
export const OPENINGS = /* @__PURE__ */ setOf(
  "the pt ab oy pjsc jsc ооо оао пао ао 株式会社 有限会社 주식회사",
);
export const AND = /* @__PURE__ */ setOf("and und et");
export const SMALL_WORDS = /* @__PURE__ */ setOf(`a an the and or of in on at to by for from with via through
  since until as is are was were which that i we my our his her their some also but worth の 的`);

/** What is held. Before or after a name, one of these shows that a company is meant. */
export const SECURITIES = /* @__PURE__ */ setOf(`shares shs stock stocks bond bonds notes debentures options
  warrants units equity securities rsu rsus adr adrs ads common com ordinary ord preferred pfd class cl
  etf reit isa sipp pension shareholding dividends aktien actions acciones azioni aandelen 株 股 주`);

/** Before a name, one of these shows that a company is meant. */
export const DEALINGS = /* @__PURE__ */ setOf(`bought buy sold sell purchased acquired inherited hold holds
  held own owns owned ticker symbol`);

/** So does one of these, with a small word after it: "director of", "loan from". */
export const TIES = /* @__PURE__ */ setOf(`share stake interest holding position investment invested
  shareholder director board employed employee works loan mortgage account deposit policy`);

/** Words that begin many names and much prose. However short the list, none is a short form alone. */
export const EVERYDAY = /* @__PURE__ */ setOf(`first new old great general global national united royal
  central north south east west northern southern eastern western american british european pacific atlantic
  city state county community public private personal joint family home house flat land farm property real
  rental car life health bank cash money credit savings capital income growth value index market mutual fund
  funds trust insurance retirement finance financial business energy gold government treasury premium
  employer company client student school church club none other all various`);

/** Only these first words are abbreviated or spelt out, since two letters could begin too many names. */
export const FIRST_WORDS = /* @__PURE__ */ setOf(`international intl national natl american amer general gen
  united utd universal associated assoc federal pacific standard std bank saint st mount mt`);
