// Two invented firms' downloads, as their systems give them, in one February and the next.
const csv = (...rows: string[]) => `${rows.join("\r\n")}\r\n`;

const STAFF = [
  "00101,Odile,Pellam,odile@pellam.example,Partner,2011-04-18,Audit",
  "00102,Tomas,Ross,tomas@pellam.example,Partner,2013-09-02,Audit",
  "00114,Nia,Okafor,nia@pellam.example,Audit Manager,2018-01-15,Audit",
  "00120,Wen,Zhao,wen@pellam.example,Audit Senior,2021-09-13,Audit",
  "00125,Ivo,Marsh,ivo@pellam.example,Audit Senior,2022-09-19,Audit",
  "00131,Cleo,Brandt,cleo@pellam.example,Audit Senior,2023-09-18,Tax",
  "00133,Ruth,Amsel,ruth@pellam.example,Receptionist,2023-02-27,Office",
];
const staffHeader = (title: string) =>
  `Employee ID,First Name,Last Name,Work Email,${title},Hire Date,Department`;
const formHeader = (complied: string) =>
  `ID,Completion time,Email,${complied},Interests to declare,Read the handbook`;

/** An audit firm with an HR export and a form. Wen never signs, Tomas is late, Ivo says no, and Cleo has married. */
export const PELLAM = {
  "Staff list.csv": csv(staffHeader("Job Title"), ...STAFF),
  "Confirmation responses.csv": csv(
    formHeader("I have complied with the independence policy"),
    "1,2025-01-06 09:12,odile@pellam.example,Yes,None,Done",
    "2,2025-01-13 16:40,nia@pellam.example,Yes,None,Done",
    "3,2025-01-19 11:03,ivo@pellam.example,No,None,Done",
    "4,2025-01-27 08:55,cleo.hart@pellam.example,Yes,None,Skimmed",
    "5,2025-02-04 17:21,tomas@pellam.example,Yes,None,Done",
  ),
};

/** A column is renamed, a question reworded and the form reset. Wen has gone, Bo has come, and Nia has not signed. */
export const PELLAM_YEAR_TWO = {
  "Staff list (3).csv": csv(
    staffHeader("Ladder"),
    ...STAFF.filter((row) => !row.includes("Wen")),
    "00140,Bo,Lindgren,bo@pellam.example,Graduate,2026-02-01,Audit",
  ),
  "Confirmation responses.csv": csv(
    formHeader("I have complied with the independence policy all year"),
    "1,2026-01-05 10:02,odile@pellam.example,Yes,None,Done",
    "2,2026-01-14 12:30,ivo@pellam.example,Yes,None,Done",
    "3,2026-01-18 09:41,cleo@pellam.example,Yes,None,Done",
    "4,2026-01-21 15:09,tomas@pellam.example,Yes,None,Done",
  ),
};

const tracker = (...rows: string[]) => ({ "tracker.csv": csv("Name,Job title,Date signed,Status", ...rows) });

/** An adviser with one tracker, on which three of seven have not signed. */
export const KESTREL = tracker(
  "Ada Quill,Portfolio Manager,14/01/2025,Completed",
  "Ben Sato,Analyst,20/01/2025,Completed",
  "Cara Voss,Analyst,,Outstanding",
  "Dev Nair,Trader,22/01/2025,Completed",
  "Eli Roth,Trader,,Outstanding",
  "Fay Dunn,Compliance Officer,13/01/2025,Completed",
  "Gus Hale,Analyst,,Outstanding",
);

/** The same tracker, written over. Only Gus has not signed. */
export const KESTREL_YEAR_TWO = tracker(
  "Ada Quill,Portfolio Manager,13/01/2026,Completed",
  "Ben Sato,Analyst,18/01/2026,Completed",
  "Cara Voss,Analyst,19/01/2026,Completed",
  "Dev Nair,Trader,21/01/2026,Completed",
  "Eli Roth,Trader,25/01/2026,Completed",
  "Fay Dunn,Compliance Officer,14/01/2026,Completed",
  "Gus Hale,Analyst,,Outstanding",
);

/** The audit firm's folder, once its first week's work is done. */
export const PELLAM_FOLDER = {
  "2025-02-16/Staff list.csv": PELLAM["Staff list.csv"],
  "2025-02-16/Confirmation responses.csv": PELLAM["Confirmation responses.csv"],
  "layout.json": JSON.stringify({
    formatVersion: 1,
    engagement: "Pellam & Ross",
    sources: [
      {
        file: "Staff list*.csv",
        columns: {
          person: "Employee ID",
          name: ["First Name", "Last Name"],
          "also known as": "Work Email",
          role: "Job Title",
          joined: "Hire Date",
        },
        ignore: ["Department"],
      },
      {
        file: "Confirmation responses*.csv",
        columns: { person: "Email", filed: "Completion time", declared: "Interests to declare" },
        answers: { complies: "I have complied with the independence policy" },
        values: { person: { "cleo.hart@pellam.example": "cleo@pellam.example" } },
        ignore: ["ID", "Read the handbook"],
      },
    ],
  }),
  "policy.rulebook.json": JSON.stringify({
    formatVersion: 1,
    id: "PR",
    grace: { days: 0 },
    periodFromFilingDay: true,
    roles: {
      partner: { due: { on: ["02-28"] } },
      staff: { due: { on: ["01-31"] }, aliases: ["Audit Manager", "Audit Senior"] },
      support: { exempt: true, aliases: ["Receptionist"] },
    },
    recurring: { periodsEnd: ["12-31"], trackedFrom: "2024-01-01" },
    questions: { complies: ["Yes"] },
    amendments: [{ from: "2024-10-01", roles: { partner: { due: { on: ["01-31"] } } } }],
  }),
};
