import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { RowCursor } from "#formats/files/csv-cursor.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { memoryFileSet } from "#formats/files/open-file-set.ts";
import { detailsOf } from "#kit/import.ts";
import { keysOf } from "#model/curves/keys.ts";
import { readAs } from "../read-show.ts";
import { csv } from "./csv.ts";

const HEADER = "Time [msec],x [m],y [m],z [m],Red,Green,Blue";
const ROWS = "0,1.5,2.25,0,255,0,10\n250,1.75,-2,3,0,128,10\n1000,4,-2,3.5,0,0,10\n";
const ONE = `${HEADER}\n${ROWS}`;
const LONG = "drone,time [s],x [m],y [m],z [m]\nB,1.5,4,5,6\nA,0,7,8,9\nB,0,1,2,3\n";

async function read(files, options = {}) {
  const fileSet = await memoryFileSet(typeof files === "string" || Buffer.isBuffer(files) ? { "a.csv": files } : files);
  expect(await csv.recognises(fileSet)).toBe(true);
  const { show, names, warnings } = await readAs(csv, fileSet, options);
  const drones = show.tracks[0].sections.map((section) => {
    const curve = (name) => keysOf(section, name).map(({ timeS, value }) => `${timeS}:${value}`);
    return Object.fromEntries(["x", "y", "z", "r", "g", "b"].map((name) => [name, curve(name).join(" ")]));
  });
  return { drones, names, warnings: detailsOf(warnings) };
}

const eachLine = (text, change) => `${text.trimEnd().split("\n").map(change).join("\n")}\n`;
const gbk = (text) => Buffer.from(text.replace("时间", "\xca\xb1\xbc\xe4").replaceAll("甲", "\xbc\xd7"), "latin1");

describe("Skybrush's CSV", () => {
  test("lands in the stage frame unmirrored, with nothing assumed", async () => {
    const x = "0:150 0.25:175 1:400";
    const colors = { r: "0:255 0.25:0 1:0", g: "0:0 0.25:128 1:0", b: "0:10 1:10" };
    expect(await read(ONE)).toEqual({
      drones: [{ x, y: "0:-225 0.25:200 1:200", z: "0:0 0.25:300 1:350", ...colors }],
      names: ["a"],
      warnings: [],
    });
  });

  test("drones are named and ordered by their files, and files without rows are named in a warning", async () => {
    const files = { "Drone 10.csv": ONE, "Drone 2.csv": ONE, "Drone 3.csv": HEADER, "About.txt": "Hello" };
    const { names, warnings } = await read(files);
    expect(names).toEqual(["Drone 2", "Drone 10"]);
    expect(warnings).toEqual([expect.stringContaining("About.txt, Drone 3.csv")]);
  });

  test("a drone in two files, or a damaged file among good ones, is refused", async () => {
    await expect(read({ "a/1.csv": ONE, "b/1.csv": ONE })).rejects.toThrow('b/1.csv: The drone "1" is also in a/1.csv');
    await expect(read({ "1.csv": ONE, "2.csv": "oops" })).rejects.toThrow("2.csv, line 1: It has neither");
  });

  test("a file of many chunks in UTF-16 is read to its end", async () => {
    const rows = Array.from({ length: 9000 }, (_, i) => `${i * 250},${i},0,0\r\n`).join("");
    expect((await read(Buffer.from(rows, "utf16le"))).drones[0].x).toBe("0:0 2249.75:899900");
  });
});

describe.each([
  ["a drone's file", ONE],
  ["a long CSV", LONG],
])("%s gives the same show", (_kind, clean) => {
  test.each(
    Object.entries({
      "a byte-order mark": `\ufeff${clean}`,
      CRLF: clean.replaceAll("\n", "\r\n"),
      "CR and no last line end": clean.trimEnd().replaceAll("\n", "\r"),
      "UTF-16": Buffer.from(`\ufeff${clean}`, "utf16le"),
      "big-endian UTF-16": Buffer.from(`\ufeff${clean}`, "utf16le").swap16(),
      "semicolons and decimal commas": clean.replaceAll(",", ";").replaceAll(".", ","),
      tabs: clean.replaceAll(",", "\t"),
      "a sep= line": `sep=|\n${clean.replaceAll(",", "|")}`,
      "a title": `Harbour show,2026,12,take 3\n\n${clean}`,
      "a title like JSON": `[2026] New Year\r\n${clean}`,
      "a title like XML": `<Finale> export\n${clean}`,
      "a title with an open quote": `"Finale\n${clean}`,
      "such a title above quoted cells": `"Finale\n${clean.replace(/[^,\n]+/g, '"$&"')}`,
      "blank rows": clean.replaceAll("\n", "\n\n,,,,\n"),
      "other case and spaces": clean.toUpperCase().replaceAll(",", " , "),
      "quoted numbers": clean.replace(/[^,\n]+/g, '"$&"'),
      "quoted decimal commas": clean.replace(/(\d+)\.(\d+)/g, '"$1,$2"'),
      "extra columns": eachLine(clean, (line, i) => (i ? `${i},${line},"a,\n""b"""` : `,${line},note`)),
      "reordered columns": eachLine(clean, (line) => line.split(",").reverse().join()),
      "its header and last row again": `${clean}${clean.replace(/\n.*\n(?=.)/s, "\n")}`,
    }),
  )("with %s", async (_change, saved) => {
    const { drones, names } = await read(clean);
    expect(await read(saved)).toMatchObject({ drones, names });
  });
});

describe("a long CSV", () => {
  test("numbers drones as they first appear, and sorts their rows", async () => {
    const { drones, names } = await read(LONG);
    expect(names).toEqual(["B", "A"]);
    expect(drones).toMatchObject([{ x: "0:100 1.5:400", y: "0:-200 1.5:-500", r: "" }, { z: "0:900" }]);
  });

  test("north, east and up are taken as they are, and names come from their own column", async () => {
    const { drones, names } = await read("id,name,t_ms,east_cm,north_cm,up_cm\n7,Lead,500,1,2,3\n");
    expect(names).toEqual(["Lead"]);
    expect(drones).toMatchObject([{ x: "0.5:2", y: "0.5:1", z: "0.5:3" }]);
  });

  test("Chinese headers and names are read in UTF-8 and in GBK", async () => {
    const expected = { names: ["甲"], drones: [{ z: "2:300" }] };
    expect(await read("无人机,时间（秒）,X坐标（米）,Y坐标（米）,高度（米）\n甲,2,1,2,3\n")).toMatchObject(expected);
    expect(await read(gbk("drone,时间 s,x,y,z\n甲,2,1,2,3\n"))).toMatchObject(expected);
  });
});

describe("an extra column", () => {
  const plus = (heading, cell) => eachLine(ONE, (line, i) => (i ? `${line},${cell(i)}` : line + heading));

  test.each([
    ["of scenes", plus(",Name", (i) => (i < 3 ? "takeoff" : "star"))],
    ["of row numbers", plus(",id", (i) => i)],
    ["of the model", plus(",Aircraft", () => "EMO")],
    ["without a heading", plus("", () => 90)],
  ])("%s is left out under Skybrush's header, and among several files", async (_kind, text) => {
    const { drones } = await read(ONE);
    const warnings = [expect.stringContaining("left out")];
    expect(await read(text)).toEqual({ drones, names: ["a"], warnings });
    const other = text.replace("Time [msec]", "t_ms");
    const both = await read({ "1.csv": other, "2.csv": other });
    expect(both).toEqual({ drones: [...drones, ...drones], names: ["1", "2"], warnings });
  });

  test("called drone makes a long CSV of Skybrush's", async () => {
    expect((await read(plus(",drone", (i) => (i < 3 ? "A" : "B")))).names).toEqual(["A", "B"]);
  });

  test.each(["A,0,1,2,3,up\nB,0,2,2,3,up", "A,0,1,2,3,up\nB,0,2,2,3,wait\nA,1,1,2,3,star"])(
    "of shared or changing names renames no drone (%#)",
    async (rows) => {
      const { names, warnings } = await read(`drone,t_s,x_m,y,z,name\n${rows}`);
      expect(names).toEqual(["A", "B"]);
      expect(warnings.slice(0, 1)).toEqual([expect.stringContaining('"name" was left out')]);
    },
  );
});

test.each([
  ["only 1 ms apart", "t,x,y,z\n1,1,2,3\n2,1,2,3", "t_ms,x,y,z\n1,1,2,3\n2,1,2,3"],
  ["no higher than 1", "t,x,y,z,r,g,b\n0,1,2,3,1.0,0.0,1.0", "t,x,y,z,r,g,b\n0,1,2,3,1,0,2"],
  ['"D10" comes before "D2"', "drone,t,x,y,z\nD10,0,1,2,3\nD2,0,2,2,3", "drone,t,x,y,z\nD2,0,1,2,3\nD10,0,2,2,3"],
])("a warning says %s, only where that is in doubt", async (warning, doubtful, sound) => {
  expect((await read(doubtful)).warnings.join()).toContain(warning);
  expect((await read(sound)).warnings.join()).not.toMatch(/apart|no higher|comes before/);
});

describe("units", () => {
  test("one stated for a single axis holds for all three", async () => {
    expect((await read("t_s,x [cm],y,z\n0,1,2,3")).drones).toMatchObject([{ x: "0:1", y: "0:-2", z: "0:3" }]);
  });

  test.each(["0.500", "2.5", "1200"])("1.250 cm is a decimal in a column that also has %s", async (other) => {
    expect((await read(`t_s,x_cm,y,z\n0,1.250,0,0\n1,${other},0,0`)).drones[0].x).toMatch(/^0:1.25 /);
  });

  test("without a header they are Skybrush's, and the warnings say so", async () => {
    const { drones, warnings } = await read(`Harbour show\n${ROWS}`);
    expect(drones).toEqual((await read(ONE)).drones);
    expect(warnings.join()).toMatch(/no header.*ms was assumed.*m was assumed/);
  });

  test("options fill in what the header does not say, and never override it", async () => {
    const options = { timeUnit: "s", lengthUnit: "cm", frameRateHz: 10 };
    expect(await read("time,x,y,z\n2,1,2,3", options)).toMatchObject({ drones: [{ x: "2:1" }], warnings: [] });
    expect(await read("frame,x,y,z\n5,1,2,3", options)).toMatchObject({ drones: [{ x: "0.5:1" }] });
    expect(await read(ONE, options)).toEqual(await read(ONE));
  });
});

test.each([
  [`${ONE}2000,1,,3,0,0,0`, 'line 5: The cell for "y [m]" is empty'],
  [`${ONE},1,2,3,0,0,0`, 'line 5: The cell for "Time [msec]" is empty'],
  [`${ONE}2000,1,2,3,0,0`, 'line 5: The cell for "Blue" is missing'],
  [`0,,2,3,0,0,0\n${ROWS}`, 'line 1: The cell for "x" is empty'],
  [`${ONE}2000,0x10,2,3,0,0,0`, 'line 5: The cell for "x [m]" is "0x10"'],
  [`${ONE}2000,1e9,2,3,0,0,0`, "line 5: The cell for"],
  [`${ONE}2000,1,2,3,0.5,0,0`, 'line 5: The cell for "Red" is "0.5"'],
  [`${ONE}2000,1,2,3,256,0,0`, 'line 5: The cell for "Red" is "256"'],
  [`${ONE}2000,1,5,2,3,0,0,0`, "line 5: This row has 8 cells"],
  [`${ONE}"2,000",1,2,3,0,0,0`, "line 5: By this row, numbers have had both points and commas"],
  [`${ONE}500,1,2,3,0,0,0`, "line 5: The time is earlier than on line 4"],
  [`${ONE}2000,"1,2,3,0,0,0\n`, "line 5: This row never ends"],
  [`${LONG}B,0,9,9,9`, "line 5: Line 4 gives the drone another position"],
  [`${LONG}b,3,9,9,9`, 'line 5: "b" may or may not be the drone "B" of line 2'],
  [`${LONG}B,3,"1,204.5",9,9`, '"1,204.5". Save the file without thousands separators'],
  [`${LONG},3,9,9,9`, 'line 5: The cell for "drone" is empty'],
  [`${LONG}B,-1,9,9,9`, 'line 5: The cell for "time [s]" is "-1"'],
  ["time,x,y,z\n0,1,2,3\n0.25,1,2,3", "line 3: The time is less than a millisecond after"],
  ["id,time,x,y,z\n1,0,1,2,3\n2,250,1,2,3\n3,500,1,2,3", 'line 1: The column "id" differs in every row'],
  ["Name,x,y,z\nA,1,2,3", 'line 1: The header "Name, x, y, z" has no column for time'],
  ["time,x [ft],y [ft],z [ft]\n0,1,2,3", "line 1: The header"],
  ["time,x,y,z,X\n0,1,2,3,4", 'line 1: The columns "x" and "X" both give x'],
  ["t_ms;x_cm;y;z\n0;950;0;5\n500;1.050;0;5", 'line 3: The cell for "x_cm" is "1.050", which may be a decimal'],
  ['t_ms,x_mm,y,z\n0,-950,0,5\n500,"-1,050",0,5', 'line 3: The cell for "x_mm" is "-1,050", which may'],
  ['t_ms,x,y,z\n0,1,0,5\n"1,000",2,0,5\n"2,000",3,0,5', 'line 3: The cell for "t_ms" is "1,000", which may'],
  [`${HEADER}\n0,1,5,2,5,3,5,0,0,0\n250,1,5,2,5,4,5,0,0,0`, "line 2: This row has 10 cells"],
  ["0,,,\n1000,1,2,3", 'line 1: The cell for "x" is empty'],
  [`"Finale\r\n\r\n${ONE}2000,1,,3,0,0,0`, 'line 7: The cell for "y [m]" is empty'],
  [HEADER, "It has no rows"],
])("refusal %# names the entry, the line and the cause", async (text, message) => {
  const error = await read(text).catch((caught) => caught);
  expect(error).toBeInstanceOf(ImportError);
  expect(error.message).toMatch(/^a\.csv[,:]/);
  expect(error.message).toContain(message);
});

test.each(["Dear all, the show is at 9.", '{"a":[\n1,2,3,4\n]}', "1 0.5 0.5 0 0 0 0"])("%j is no CSV", async (text) => {
  expect(await csv.recognises(await memoryFileSet({ "a.csv": text }))).toBe(false);
});

test("rows and numbers are the same wherever the chunks end", () => {
  const number = fc.double({ noNaN: true, min: -1e6, max: 1e6 });
  const row = fc.tuple(number, fc.nat(9), fc.string({ unit: fc.constantFrom("a", '"', ",", "\n") }));
  fc.assert(
    fc.property(fc.array(row), fc.integer({ min: 1, max: 20 }), (table, size) => {
      const lines = table.map(([x, digits, text]) => `${x.toFixed(digits)},"${text.replaceAll('"', '""')}"\r\n`);
      const bytes = Buffer.from(lines.join(""));
      const rows = new RowCursor(",");
      const found = [];
      for (let at = 0; at < bytes.length + size; at += size) {
        if (at < bytes.length) rows.feed(bytes.subarray(at, at + size));
        else rows.finish();
        while (rows.next()) found.push([rows.number(0), rows.raw(1)]);
      }
      expect(found).toEqual(table.map(([x, digits, text]) => [Number(x.toFixed(digits)), text]));
    }),
  );
});
