// Exports in the shapes that other systems write. The headers follow those systems, and the rows are invented.
import { describe, expect, test } from "vitest";
import { drafted, type Files, STAFF } from "./drafting.js";

describe("rosters", () => {
  test.each<[string, Files, object]>([
    [
      "Workday, under a title and a report's settings",
      {
        "Worker_Details.xlsx": {
          Sheet1: [
            ["Current Worker Detail Report"],
            ["Effective as of", "2026-02-16"],
            ["Include Terminated Workers", "Yes"],
            [
              "Worker",
              "Employee ID",
              "Position ID",
              "Business Title",
              "Management Level",
              "Worker's Manager",
              "Email - Home",
              "Email - Primary Work",
              "Original Hire Date",
              "Hire Date",
              "Termination Date",
              "Time in Position",
            ],
            [
              "Ada Lund",
              21001,
              "P-1",
              "Partner",
              "2 Executive",
              "Ben Okoro",
              "a@home.example",
              "ada@f.example",
              "2011-01-03",
              "2019-03-04",
              "",
              6.9,
            ],
            [
              "Ben Okoro",
              21002,
              "P-2",
              "Manager",
              "5 Manager",
              "Ada Lund",
              "b@home.example",
              "ben@f.example",
              "2021-07-19",
              "2021-07-19",
              "2025-11-28",
              4.3,
            ],
          ],
        },
      },
      {
        person: "Employee ID",
        name: "Worker",
        "also known as": "Email - Primary Work",
        role: "Business Title",
        joined: "Hire Date",
        left: "Termination Date",
      },
    ],
    [
      "ADP",
      {
        "Employee Census.csv": [
          "Company Code,Associate ID,Legal First Name,Legal Last Name,Job Title Code,Job Title Description,Position Status,Hire Date,Termination Date,Tax ID (SSN),Work Contact: Work Email",
          "X7Q,G3K1,Ada,Lund,PTR,Partner,Active,03/24/2019,,XXX-XX-0001,ada@f.example",
          "X7Q,G3K2,Ben,Okoro,MGR,Manager,Terminated,07/19/2021,11/28/2025,XXX-XX-0002,ben@f.example",
        ],
      },
      {
        person: "Associate ID",
        name: ["Legal First Name", "Legal Last Name"],
        "also known as": "Work Contact: Work Email",
        role: "Job Title Description",
        "in post": "Position Status",
        joined: "Hire Date",
        left: "Termination Date",
      },
    ],
    [
      "a British payroll, with semicolons, salutations and a total",
      {
        "staff.csv": [
          "Payroll No;Title;Forename;Surname;Grade;Start Date;Probation End Date;Leaving Date",
          "0041;Ms;Ada;Lund;Partner;24/03/2019;24/09/2019;",
          "0042;Mr;Ben;Okoro;Manager;19/07/2021;19/01/2022;28/11/2025",
          "Total;2;;;;;;",
        ],
      },
      {
        person: "Payroll No",
        name: ["Forename", "Surname"],
        role: "Grade",
        joined: "Start Date",
        left: "Leaving Date",
      },
    ],
    [
      "Oracle",
      {
        "workers.csv": [
          "Person Number,Display Name,Work E-Mail,Job Name,Assignment Status,Legal Employer Hire Date,Actual Termination Date,Seniority Date",
          '300101,"Lund, Ada",ada@f.example,Partner,Active - Payroll Eligible,04-MAR-19,,01-JAN-10',
          '300102,"Okoro, Ben",ben@f.example,Manager,Inactive - No Payroll,19-JUL-21,28-NOV-25,01-JAN-10',
        ],
      },
      {
        person: "Person Number",
        name: "Display Name",
        "also known as": "Work E-Mail",
        role: "Job Name",
        "in post": "Assignment Status",
        joined: "Legal Employer Hire Date",
        left: "Actual Termination Date",
      },
    ],
    [
      "a database, with a date for never",
      {
        "people.tsv": [
          "id\temp_no\tfull_name\tjobTitle\tmanager_email\temail_address\tdate_of_joining\texit_date",
          "1\tA17\tAda Lund\tPartner\tben@f.example\tada@f.example\t2019-03-04\t1900-01-01",
          "2\tA18\tBen Okoro\tManager\tada@f.example\tben@f.example\t2021-07-19\t2025-11-28",
        ],
      },
      {
        person: "emp_no",
        name: "full_name",
        "also known as": "email_address",
        role: "jobTitle",
        joined: "date_of_joining",
        left: "exit_date",
      },
    ],
    [
      "one whose status shows what its end date is",
      {
        "team.csv": [
          "#,Name,E-mail,Position,Active,Start date,End date",
          "1,Ada Lund,ada@f.example,Partner,Yes,4 Mar 2019,",
          "2,Ben Okoro,ben@f.example,Manager,No,19 Jul 2021,28 Nov 2025",
        ],
      },
      {
        person: "E-mail",
        name: "Name",
        role: "Position",
        "in post": "Active",
        joined: "Start date",
        left: "End date",
      },
    ],
  ])("%s", async (_, files, columns) => {
    const { sources, statuses, faults } = await drafted(files);
    expect(sources.map((source) => source.columns)).toEqual([columns]);
    expect([statuses, faults]).toEqual(["missing not_required", []]);
  });

  test("a sheet for each office is one roster", async () => {
    const header = ["Email", "Grade"];
    const { sources, statuses } = await drafted({
      "offices.xlsx": {
        Leeds: [header, ["ada@f.example", "Partner"]],
        Read_me: [["Ask HR"]],
        York: [header, ["ben@f.example", "Clerk"]],
      },
    });
    expect([sources.map(({ sheet }) => sheet), statuses]).toEqual([
      ["Leeds", "York"],
      "missing not_required",
    ]);
  });
});

// In each, Ada has filed in time, Ben late, and Cy not at all.
describe("returns", () => {
  test.each<[string, string[], object]>([
    [
      "Google Forms",
      [
        "Timestamp,Username,Your name,Your grade,Engagement partner's email,Please list any interests",
        "2026/01/12 9:14:02 AM EST,ada@f.example,Ada,Clerk,ben@f.example,None",
        "2026/02/03 4:40:51 PM EST,ben@f.example,Ben O,Manager,ada@f.example,None",
      ],
      { person: "Username", filed: "Timestamp", declared: "Please list any interests" },
    ],
    [
      "Microsoft Forms, filled in anonymously",
      [
        "ID,Start time,Completion time,Email,Name,Last modified time,Staff number,Anything to declare?",
        "1,1/12/26 9:10:00,1/12/26 9:14:02,anonymous,,,E101,No",
        "2,1/31/26 23:50:00,2/3/26 16:40:51,anonymous,,,E102,No",
      ],
      { person: "Staff number", filed: "Completion time", declared: "Anything to declare?" },
    ],
    [
      "Qualtrics",
      [
        "StartDate,EndDate,Status,IPAddress,Progress,Finished,RecordedDate,ResponseId,RecipientEmail,DistributionChannel,Q1,Q2",
        "Start Date,End Date,Response Type,IP Address,Progress,Finished,Recorded Date,Response ID,Recipient Email,Distribution Channel,Do you hold shares in any client?,Which shares?",
        [
          "startDate",
          "endDate",
          "status",
          "ipAddress",
          "progress",
          "finished",
          "recordedDate",
          "_recordId",
          "recipientEmail",
          "channel",
          "QID1",
          "QID2",
        ]
          .map((id) => `"{""ImportId"":""${id}""}"`)
          .join(),
        "2026-01-12 09:10:00,2026-01-12 09:14:02,IP Address,192.0.2.1,100,True,2026-01-12 09:14:03,R_1,ada@f.example,email,No,",
        "2026-02-03 16:30:00,2026-02-03 16:40:51,IP Address,192.0.2.2,100,True,2026-02-03 16:40:52,R_2,ben@f.example,email,No,",
        "2026-01-05 10:00:00,2026-01-05 10:01:00,IP Address,192.0.2.3,40,False,2026-01-12 10:01:00,R_3,cy@f.example,email,,",
      ],
      {
        person: "Recipient Email",
        filed: "Recorded Date",
        declared: ["Do you hold shares in any client?", "Which shares?"],
      },
    ],
    [
      "SurveyMonkey",
      [
        "Respondent ID,Collector ID,Start Date,End Date,IP Address,Email Address,First Name,Last Name,Custom Data 1,Do you have any conflicts of interest?,Please describe them",
        ",,,,,,,,,Response,Open-Ended Response",
        "11840001,4410,01/12/2026 09:10:00 AM,01/22/2026 09:14:02 AM,192.0.2.1,ada@f.example,,,,No,",
        "11840002,4410,02/03/2026 04:30:00 PM,02/03/2026 04:40:51 PM,192.0.2.2,ben@f.example,,,,No,",
      ],
      {
        person: "Email Address",
        filed: "End Date",
        declared: ["Do you have any conflicts of interest?", "Please describe them"],
      },
    ],
    [
      "Jotform, which has only names",
      [
        "Submission Date,First Name,Last Name,Financial relationships,Signature,Submission ID",
        '"Jan 12, 2026",Ada,Lund,none,https://files.example/1.png,6120001',
        '"Feb 3, 2026",Ben,Okoro,none,https://files.example/2.png,6120002',
      ],
      { person: ["First Name", "Last Name"], filed: "Submission Date", declared: "Financial relationships" },
    ],
    [
      "DocuSign, with a row for somebody who got a copy",
      [
        "Envelope ID,Subject,Status,Sender Name,Sender Email,Recipient Name,Recipient Email,Recipient Type,Sent On,Signed On",
        "a1,Annual Independence Confirmation,Completed,Cy Marsh,cy@f.example,Ada Lund,ada@f.example,Signer,1/2/2026 | 8:00 AM PST,1/22/2026 | 9:14 AM PST",
        "a1,Annual Independence Confirmation,Completed,Cy Marsh,cy@f.example,Cy Marsh,cy@f.example,Carbon Copy,1/2/2026 | 8:00 AM PST,1/22/2026 | 9:14 AM PST",
        "a2,Annual Independence Confirmation,Completed,Cy Marsh,cy@f.example,Ben Okoro,ben@f.example,Signer,1/2/2026 | 8:00 AM PST,2/3/2026 | 4:40 PM PST",
      ],
      { person: "Recipient Email", filed: "Signed On" },
    ],
    [
      "Adobe Sign",
      [
        "Agreement Name,Agreement Status,Sender Email,Participant Email,Created Date,Completed Date",
        "Independence declaration 2025,SIGNED,cy@f.example,ada@f.example,2026-01-02 - 8:00:00 AM GMT,2026-01-12 - 9:14:02 AM GMT",
        "Independence declaration 2025,SIGNED,cy@f.example,ben@f.example,2026-01-02 - 8:00:00 AM GMT,2026-02-03 - 4:40:51 PM GMT",
        "Independence declaration 2025,OUT_FOR_SIGNATURE,cy@f.example,cy@f.example,2026-01-02 - 8:00:00 AM GMT,",
      ],
      { person: "Participant Email", filed: "Completed Date", "covers to": "Agreement Name" },
    ],
    [
      "a compliance system, which writes the last name first",
      [
        "Employee,Certification,Period End,Due Date,Date Certified,State,Reviewed By,Review Date",
        '"Lund, Ada",Annual certification,12/31/2025,01/31/2026,01/12/2026,Approved,"Marsh, Cy",01/13/2026',
        '"Okoro, Ben",Annual certification,12/31/2025,01/31/2026,02/03/2026,Submitted,,',
        '"Marsh, Cy",Annual certification,12/31/2025,01/31/2026,01/20/2026,Rejected,"Lund, Ada",01/21/2026',
      ],
      { person: "Employee", filed: "Date Certified", "covers to": "Period End" },
    ],
    [
      "Typeform, which writes yes and no as 1 and 0",
      [
        "#,What is your work email?,Do you or your spouse have an interest in a client?,Tell us more,Response Type,Start Date (UTC),Submit Date (UTC),Network ID",
        "x8f1,ada@f.example,0,,completed,2026-01-12 10:00:00,2026-01-12 10:04:00,ab12",
        "x8f2,ben@f.example,1,Alder shares,completed,2026-01-02 10:00:00,2026-02-03 10:04:00,ab13",
      ],
      {
        person: "What is your work email?",
        filed: "Submit Date (UTC)",
        declared: ["Do you or your spouse have an interest in a client?", "Tell us more"],
      },
    ],
    [
      "Dropbox Sign, whose title is that of a document",
      [
        "Title,Signer Email Address,Signature Request Status,Created At,Signed At",
        "Code of Ethics Acknowledgement 2025,ada@f.example,signed,2026-01-02,2026-01-12",
        "Code of Ethics Acknowledgement 2025,ben@f.example,signed,2026-01-02,2026-02-03",
        "Code of Ethics Acknowledgement 2025,cy@f.example,awaiting_signature,2026-01-02,",
      ],
      { person: "Signer Email Address", filed: "Signed At", "covers to": "Title" },
    ],
    [
      "a form whose people are under a header that says nothing",
      ["Entry Id,Date Submitted,Field 3,Holdings", "1,2026-01-12,E101,none", "2,2026-02-03,E102,none"],
      { person: "Field 3", filed: "Date Submitted", declared: "Holdings" },
    ],
  ])("%s", async (_, lines, columns) => {
    const { sources, statuses, faults } = await drafted({ "staff.csv": STAFF, "export.csv": lines });
    expect(sources[1]?.columns).toEqual(columns);
    expect([statuses, faults]).toEqual(["satisfied stale missing", []]);
  });

  test("a tracker with a status keeps on the roster those whose rows are dropped", async () => {
    const { sources, statuses, faults } = await drafted({
      "tracker.csv": [
        "Staff member,Staff ID,Grade,Date sent,Date returned,Status,Notes",
        "Ada Lund,E101,Partner,02/01/2026,22/01/2026,Received,",
        "Ben Okoro,E102,Manager,02/01/2026,03/02/2026,Received,on a course",
        "Cy Marsh,E103,Senior,02/01/2026,,Outstanding,chased twice",
      ],
    });
    expect(sources.map(({ rows }) => rows)).toEqual([
      { Status: { keep: ["Received"], drop: ["Outstanding"] } },
    ]);
    expect([statuses, faults]).toEqual(["satisfied stale missing", []]);
  });

  test("a public list has no roles, and nobody who did not file", async () => {
    const { sources, asked, statuses } = await drafted({
      "filings.csv": [
        "Charity Number,Charity Name,Financial Year End,Date Received,Income",
        "200017,Reed Trust,2025-12-31,2026-01-12,41000",
      ],
    });
    expect(sources[0]?.columns).toEqual({
      person: "Charity Number",
      name: "Charity Name",
      filed: "Date Received",
      "covers to": "Financial Year End",
    });
    expect([asked, statuses]).toEqual([
      ["columns.role", null, "fixed.declared", "ignore"],
      "not_determinable",
    ]);
  });
});

describe("grids", () => {
  const periodsOf = async (headers: string[], title = "Tracker", cells = ["2025-10-09", "2026-01-12"]) => {
    const rows = [[title], ["Email", "Role", ...headers], ["ada@f.example", "Partner", ...cells]];
    const { sources, asked } = await drafted({ "tracker.xlsx": { Sheet1: rows } });
    return asked.includes("periods") ? "asked" : Object.values(sources[0]?.periods ?? {});
  };

  test.each([
    ["Q3 2025", "Q4 2025"],
    ["2025 Q3", "2025Q4"],
    ["Q3-25", "4Q25"],
    ["Q3 2025 received", "Q4 2025 Date Filed"],
    ["Sep-25", "December 2025"],
    ["Jul-Sep 2025", "Oct-Dec 2025"],
    ["9/30/2025", "2025-12-31"],
    ["Third quarter 2025", "Quarter 4 2025"],
  ])("%j and %j are quarters", async (...headers) => {
    expect(await periodsOf(headers)).toEqual(["2025-09-30", "2025-12-31"]);
  });

  test("a title gives the year", async () => {
    expect(await periodsOf(["Q3", "Q4"], "Code of ethics 2025")).toEqual(["2025-09-30", "2025-12-31"]);
  });

  test.each<[string, string[], string?]>([
    ["no year", ["Q3", "Q4"]],
    ["a financial year", ["FY26 Q1", "FY26 Q2"]],
    ["a year that spans two", ["Q3", "Q4"], "Tracker 2025-26"],
    ["filings from before the period", ["Q1 2026", "Q2 2026"]],
    ["the year of filing", ["2025", "2026"]],
    ["two columns for one period", ["Q3 2025 signed", "Q3 2025 received"]],
  ])("%s is asked about", async (_, headers, title) => {
    expect(await periodsOf(headers, title)).toBe("asked");
  });

  test("a column of due dates is no period", async () => {
    expect(await periodsOf(["Q3 2025 due", "Q4 2025"])).toEqual(["2025-12-31"]);
  });
});

describe("other records", () => {
  test.each<[string, string[], object]>([
    [
      "a staffing list",
      [
        "Project Code,Project Name,Engagement Partner,Resource Email,Hours",
        "A-1,Alder audit,ada@f.example,ben@f.example,40",
        "A-1,Alder audit,ada@f.example,cy@f.example,90",
      ],
      { person: "Resource Email", engagement: "Project Code" },
    ],
    [
      "job history by effective date",
      [
        "Emp ID,Effective Date,Job Title,Reason",
        "E103,2022-01-10,Clerk,Hire",
        "E103,2024-07-01,Senior,Promotion",
      ],
      { person: "Emp ID", role: "Job Title", "role from": "Effective Date" },
    ],
    [
      "holdings",
      [
        "Employee Email,Security Name,Quantity,Purchase Date,Date Sold",
        "ada@f.example,Tessaly Rail,40,2024-05-02,",
      ],
      {
        person: "Employee Email",
        holding: "Security Name",
        acquired: "Purchase Date",
        disposed: "Date Sold",
      },
    ],
    [
      "a log of closed matters",
      [
        "Ref,Employee ID,Finding,Period End,Date Raised,Date Closed,Approved By,Rationale,Status",
        "X-1,E102,Filed late,2025-12-31,2026-02-04,2026-02-09,ada@f.example,First lapse,Closed",
        "X-2,E103,No return,2025-12-31,2026-02-04,,,,Open",
      ],
      {
        person: "Employee ID",
        closes: "Finding",
        period: "Period End",
        "closed on": "Date Closed",
        "closed by": "Approved By",
        note: "Rationale",
      },
    ],
  ])("%s", async (_, lines, columns) => {
    const { sources, faults } = await drafted({ "export.csv": lines, "staff.csv": STAFF });
    expect(sources.map(({ file }) => file)).toEqual(["staff.csv", "export.csv"]);
    expect([sources[1]?.columns, faults]).toEqual([columns, []]);
  });
});

describe("file names", () => {
  test.each([
    ["Staff 2026-02-16.csv", "Staff*.csv"],
    ["staff_20260216_0930.csv", "staff*.csv"],
    ["Staff list (3).csv", "Staff list*.csv"],
    ["Staff_February 16, 2026_09.30.csv", "Staff*.csv"],
    ["2026-02-16T09-30-00Z headcount.csv", "*headcount.csv"],
    ["downloads/Mayfair staff wk 7.csv", "Mayfair staff*.csv"],
    ["20260216.csv", "20260216.csv"],
  ])("%j is found again as %j", async (name, pattern) => {
    expect((await drafted({ [name]: STAFF })).sources[0]?.file).toBe(pattern);
  });

  const signed = (...rows: string[]) => ["Email,Date signed", ...rows];

  test("a pattern catches no other export", async () => {
    const { sources } = await drafted({
      "staff 1.csv": STAFF,
      "staff returns.csv": signed("ada@f.example,2026-01-12"),
    });
    expect(sources.map(({ file }) => file)).toEqual(["staff 1.csv", "staff returns.csv"]);
  });

  test("files with different rows are all read", async () => {
    const { statuses } = await drafted({
      "staff.csv": STAFF,
      "signed 2026-01.csv": signed("ada@f.example,2026-01-12"),
      "signed 2026-02.csv": signed("ben@f.example,2026-02-03"),
    });
    expect(statuses).toBe("satisfied stale missing");
  });

  test("last week's download is not read beside this week's", async () => {
    const { sources, asked } = await drafted({ "staff.csv": STAFF, "staff (1).csv": STAFF });
    expect(sources.map(({ file, several }) => [file, several])).toEqual([["staff*.csv", undefined]]);
    expect(asked).toContain("several");
  });
});

describe("other wordings", () => {
  test.each([
    ["EmpID", "Position", "DateofHire", "DateofTermination"],
    ["EMPLOYEEID", "JOBTITLE", "HIREDATE", "TERMINATIONDATE"],
    ["staffno", "grade", "joiningdate", "lastworkingday"],
  ])("%s, %s, %s and %s are run together", async (person, role, joined, left) => {
    const lines = [[person, role, joined, left].join(), "E1,Partner,2019-03-04,2025-08-29"];
    expect((await drafted({ "staff.csv": lines })).sources[0]?.columns).toEqual({
      person,
      role,
      joined,
      left,
    });
  });

  test("a roster's latest hire and last day are taken, and its original start is not asked about", async () => {
    const { sources, asked } = await drafted({
      "census.csv": [
        "Associate ID,Job Title,Original Start Date,Hire/Rehire Date,Last Date Worked",
        "G1,Partner,2011-01-03,2019-03-04,",
        "G2,Manager,2012-01-09,2021-07-19,2025-10-31",
      ],
    });
    expect(sources[0]?.columns).toMatchObject({ joined: "Hire/Rehire Date", left: "Last Date Worked" });
    expect(asked).not.toContain("columns.left");
  });

  test("a tracker's own notes of chasing are no answers, and no returns", async () => {
    const { sources, statuses } = await drafted({
      "staff.csv": STAFF,
      "tracker.csv": ["Employee ID,Q4 2025,Chased?", "E101,2026-01-12,N", "E102,o/s,Y", "E103,,Y"],
    });
    expect(sources[1]?.answers).toBeUndefined();
    expect(statuses).toBe("satisfied missing missing");
  });

  test("a public list goes by its registered number, and has its period", async () => {
    const { sources } = await drafted({
      "charities.csv": [
        "registered_charity_number,charity_name,fin_period_end_date,date_annual_return_received",
        "200001,Lund Trust,2025-03-31,2025-12-10",
        "200002,Pell Trust,2025-03-31,",
      ],
    });
    expect(sources[0]?.columns).toMatchObject({
      person: "registered_charity_number",
      "covers to": "fin_period_end_date",
    });
  });
});
