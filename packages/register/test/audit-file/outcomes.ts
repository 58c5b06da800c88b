import { type CheckedRegister, checkFile, type Outcome } from "@attest/register/files";

export const HOSTILE = `<img src=x onerror=alert(1)></style><script>alert(2)</script>"'&amp;`;

export const check = (name: string, text: string) => checkFile(new TextEncoder().encode(text), { name });

export function registerText(
  engagement: string,
  roster: string[],
  returns: string[] = [],
  holdings: string[] = [],
) {
  return [
    ["Engagement", engagement],
    ["Register As At", "2026-06-30"],
    ["Attesters On Record", ...roster],
    ["Returns Filed", ...returns],
    ["Holdings And Relationships On File", ...holdings],
    ["Roster Changes"],
  ]
    .flatMap(([heading, ...lines]) => [heading, "---", ...lines, ""])
    .join("\n");
}

export const lead = (ref: string, opened = "2025-11-03") =>
  `${ref}   engagement_lead   cycle opened ${opened}`;

export const filed = (ref: string, declared: string, on = "2026-05-01") =>
  `${ref}   filed ${on}   covering the period to 2026-05-31   declared: ${declared}`;

/** Ann is missing on two engagements. Every declaration and holding has the word "secret" in it. */
export const NORTH = registerText(
  "NORTH",
  [lead("Cy Dow"), lead("Bo Chan"), lead("Ann Lee"), lead("Di Roy"), lead("Ed Fox")],
  [
    filed("Bo Chan", "secret shares"),
    filed("Cy Dow", "a secret loan"),
    filed("Di Roy", "a secret trust", "2026-02-30"),
    filed("Ed Fox", "none"),
  ],
  ["Bo Chan   secret shares -- disposed 2026-01-09", "Ed Fox   secret bonds -- current"],
);

export const SOUTH = registerText("SOUTH", [lead("ANN LEE", "2025-10-01"), lead("Cy Dow", "2026-06-01")]);

export const HOSTILE_REGISTER = registerText(
  HOSTILE,
  [lead(HOSTILE), `P-2   ${HOSTILE}   cycle opened 2025-11-03`, lead("P-3\u001b[2J\u202e")],
  [filed(HOSTILE, HOSTILE), "P-2   <script>alert(3)</script>"],
  [`${HOSTILE}   ${HOSTILE} -- disposed 2026-01-09`],
).concat(`\nRegister Notes\n---\n${HOSTILE}\n`);

export const ARABIC_SHEET = "person,cycle opened,role,filed,as at\nمريم حسن,2025-11-03,x,,2026-06-30";

/** Two registers, one with a line that cannot be read, and a file that is no register. */
export async function firm(): Promise<Outcome[]> {
  return [
    ...(await check("north.txt", NORTH)),
    ...(await check("south.txt", SOUTH)),
    ...(await check("mail.txt", "Dear all,")),
  ];
}

/** Two registers of SOUTH, dated 2026-06-30. The second is checked as at a later day. */
export async function namesakes(): Promise<Outcome[]> {
  const later = { name: "gifts.txt", asAt: "2026-07-31" };
  return [
    ...(await check("shares.txt", SOUTH)),
    ...(await checkFile(new TextEncoder().encode(SOUTH), later)),
  ];
}

export async function readByModel(): Promise<Outcome[]> {
  const [checked] = (await check("south.txt", SOUTH)) as [CheckedRegister];
  const extraction = {
    model: "small-1",
    source: "minutes.txt",
    dismissed: [{ line: 40, text: "Lunch was late." }],
  };
  return [{ ...checked, register: { ...checked.register, extraction } }];
}
