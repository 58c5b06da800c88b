import { html } from "./markup.js";

/** The page's policy allows this one style sheet, by its hash. After an edit, a test gives the new value. */
export const STYLE_SHA256 = "/xh/IZlEC5yVQ7H/Y7jJHO9+hgbBgXmRvYXMtFNUeAg=";

export const STYLE = /* @__PURE__ */ html`
  @page {
    margin: 16mm 14mm 18mm;
    @bottom-left { content: "Independence attestation report"; font: 8pt Arial, sans-serif; color: #566171; }
    @bottom-right { content: "Page " counter(page) " of " counter(pages); font: 8pt Arial, sans-serif; color: #566171; }
  }
  html { font: 14px/1.45 -apple-system, "Segoe UI", Roboto, Arial, sans-serif; color: #1b2430; background: #fff; }
  body { max-width: 66rem; margin: 2.5rem auto; padding: 0 1.2rem; overflow-wrap: anywhere; }
  h1, h2, h3 { color: #16324f; break-after: avoid; }
  h1 { margin: 0 0 .8rem; font-size: 2rem; line-height: 1.2; }
  h2 { margin: 2rem 0 .5rem; font-size: 1.3rem; }
  h3 { margin: 1.5rem 0 .1rem; font-size: 1.15rem; }
  p, ol { margin: .5rem 0; }
  a { color: #1a5494; font-weight: 600; }
  time { white-space: nowrap; }
  b { font-weight: 600; }
  code { font: .88rem/1.5 ui-monospace, Consolas, "Liberation Mono", monospace; white-space: pre-wrap; }
  dl, dd { margin: 0; }
  dt, small, .aside { color: #566171; font-size: .92rem; font-weight: 400; }
  section > .aside { margin: .4rem 0; }
  h2 + .aside, h2 + .notice, .opening, thead { break-after: avoid; }
  header { padding-bottom: 1rem; border-bottom: 2px solid #16324f; }
  header dl { display: flex; flex-wrap: wrap; gap: .4rem 3rem; }
  header dd { font-weight: 600; }

  .red { color: #b3261e; }
  .purple { color: #7b2f8e; }
  .amber { color: #9a5200; }
  .blue { color: #1a5494; }
  .teal { color: #256b76; }
  .green { color: #28704d; }
  .grey { color: #5d6877; }
  .track { color: #e9edf1; }
  .badge { padding: 0 .5rem; border: 1px solid; border-radius: 1rem; font-size: .88rem; font-weight: 600; white-space: nowrap; }
  .headline { font-size: 1.2rem; font-weight: 600; }
  .notice { padding: .4rem .8rem; border-left: 3px solid; background: #fdf6e9; break-inside: avoid; }
  .notice.red { background: #fcf0ee; }

  table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
  th, td { padding: .4rem .7rem .4rem 0; border-bottom: 1px solid #dde2e8; font-weight: 400; text-align: left; vertical-align: baseline; }
  thead th { border-color: #848f9e; color: #566171; font-size: .88rem; font-weight: 600; vertical-align: bottom; overflow-wrap: normal; }
  tr, article, section > .aside, .opening, .command, #sign-off { break-inside: avoid; }
  .chart { margin: 1rem 0; break-inside: avoid; }
  .chart th, .chart td { padding-block: .15rem; border: 0; vertical-align: middle; white-space: nowrap; }
  .chart th { width: 9rem; }
  .chart th + td { width: 3rem; font-weight: 600; text-align: right; }
  svg { display: block; width: 100%; height: 1rem; }
  rect { fill: currentColor; }
  tbody th { width: 23%; min-width: 8rem; }
  td.date, td.figure { white-space: nowrap; }
  td.date:last-child { width: 17%; }
  td.date .aside { min-width: 7rem; white-space: normal; }
  .figure { padding-left: .3rem; text-align: right; }
  .share > div { display: flex; gap: .5rem; align-items: center; width: 7.5rem; white-space: nowrap; }
  .share b { flex: 0 0 3.2rem; text-align: right; }
  :is(#worklist, #review, #diagnostics) th + td { width: 9.5rem; }
  #on-time tbody th { width: auto; min-width: 11.5rem; overflow-wrap: normal; }
  #counts thead th + th { width: 8%; }
  #history tbody th { width: 25%; }
  #history th + td { min-width: 12.5rem; }
  #history tbody > tr > * { padding-block: .15rem; }
  #history .badge { padding: 0; border: 0; }
  :is(#inputs, #sources) tbody th { width: 40%; }
  .command { margin-top: .6rem; }
  #sign-off table { border-collapse: separate; border-spacing: 1.2rem 0; }
  #sign-off th { width: 8rem; min-width: 0; border: 0; vertical-align: bottom; }
  #sign-off th:nth-child(2), #sign-off th:nth-child(3) { width: 32%; }
  #sign-off td { height: 2.6rem; border-color: #1b2430; }

  article { margin-top: .6rem; padding-top: .6rem; border-top: 1px solid #c3cad4; }
  article h4 { display: flex; gap: .7rem; align-items: baseline; margin: 0 0 .25rem; font-size: 1.05rem; }
  article .badge { margin-left: auto; }
  article dl { display: grid; grid-template-columns: 6.5rem minmax(0, 1fr); gap: .1rem .6rem; align-items: baseline; }
  .source { margin: .2rem 0; padding: .25rem .6rem; border-left: 2px solid #c3cad4; background: #f4f6f8; list-style: none; }
  .source li { display: flex; gap: .6rem; align-items: baseline; }
  .source span { flex: none; min-width: 3.4rem; max-width: 35%; color: #566171; font-size: .88rem; }

  @media screen {
    article { content-visibility: auto; contain-intrinsic-size: auto 12rem; }
    article:target { outline: 2px solid #1a5494; outline-offset: 4px; }
  }
  @media screen and (max-width: 46rem) {
    body { margin: 1.2rem auto; }
    .figures { overflow-x: auto; }
    .list thead, .list td:empty { display: none; }
    .list tr { display: block; padding: .6rem 0; border-top: 1px solid #dde2e8; }
    .list tbody tr > * { display: block; width: auto !important; padding: .1rem 0; border: 0; }
    .list td[data-title]::before { content: attr(data-title) " "; }
    #sign-off table { border-spacing: .4rem 0; }
    #sign-off th { width: auto; overflow-wrap: normal; }
    article h4 { flex-wrap: wrap; row-gap: .1rem; }
    article dl { display: block; }
    article dt { margin-top: .4rem; }
  }
  @media print {
    html { font-size: 9pt; }
    body { max-width: none; margin: 0; padding: 0; }
    a { color: inherit; text-decoration: none; }
    #history, #reasoning { break-before: page; }
    #history h2, #reasoning h2 { margin-top: 0; }
  }
`;
