export const PROGRAM_HELP = `
Examples:
  attest check registers/                  who needs chasing, and why
  attest check registers/ -o audit.html    a report for the audit file
  attest explain eng-4410.txt P-1003       how one answer was reached
  attest layout init exports/              read your firm's own exports
  attest template -o register.xlsx         start a register
  attest check --help                      a command's own options

attest proposes a worklist. It never chases, files, signs off or clears anyone.`;

export const CHECK_HELP = `
Examples:
  attest check registers/
  attest check eng-4410.xlsx --rulebook policy.json --as-at today
  attest check registers/ --output worklist.xlsx
  attest check registers/ --due-within 7 --format reminders -o reminders.csv
  attest check registers/ --format json --fail-on worklist > today.json

Exit codes:
  0  everything was checked, whatever the statuses
  1  --fail-on matched
  2  bad usage, or something was not checked (the rest is still reported)`;

export const EXPLAIN_HELP = `
Examples:
  attest explain eng-4410.txt P-1003
  attest explain registers/ "Noor Halvorsen" --as-at today`;

export const DIFF_HELP = `
Examples:
  attest check registers/ --output this-week.json
  attest diff last-week.json this-week.json

To preview a change of policy, check the same registers under each rulebook.`;

export const LAYOUT_HELP = `
Examples:
  attest layout init firm            show the draft, or the mends, and save nothing
  attest layout init firm --write    save firm/layout.json
  attest layout init exports/ --output layout.json`;

export const TEMPLATE_HELP = `
Examples:
  attest template > eng-4410.txt
  attest template --output eng-4410.xlsx`;
