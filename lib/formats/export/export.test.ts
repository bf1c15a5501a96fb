import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { CurvePlayer } from "#model/curves/curve-player.ts";
import { shortTurn } from "#model/curves/segment.ts";
import { memoryFileSet } from "../files/open-file-set.ts";
import { csv } from "../import/csv/csv.ts";
import { readAs } from "../import/read-show.ts";
import { vviz } from "../import/vviz/vviz.ts";
import { droneFileNames, writeSkybrushCsv } from "./skybrush-csv.ts";
import { writeVviz } from "./vviz.ts";

const positionCm = (index, timeS) => [
  index * 500 + 900 * Math.sin(timeS),
  -12_345 + index + timeS * 0.0777,
  3000 + 700 * Math.cos(timeS * 1.3),
];
const yawDeg = (index, timeS) => (index * 77 * timeS) % 360;
const color = (index, timeS) => [Math.floor(timeS * 97) % 256, (index * 40) % 256, 255, 51];

function showOf(names, durationS) {
  const sampled = [];
  return {
    name: 'A "show"',
    cues: [{ timeS: 0, name: "起飞" }],
    durationS,
    drones: names.map((name, index) => ({ id: index * 4 + 1, name })),
    sampled,
    async sample(index, timesS) {
      sampled.push(timesS);
      const column = (valueAt) => [...timesS].flatMap((timeS) => valueAt(index, timeS));
      return {
        positionsCm: Float32Array.from(column(positionCm)),
        yawsDeg: Float32Array.from(column(yawDeg)),
        colors: Uint8Array.from(column(color)),
      };
    },
  };
}

const AWKWARD = [
  "../x",
  "a/b",
  "C:\\x",
  "CON",
  "=1+1",
  "._a",
  "~$a",
  "..",
  "__MACOSX/a",
  "a",
  "A",
  "龙",
  "Drone 10",
  "x\n",
];
const name = fc.oneof(
  fc.constantFrom(undefined, ...AWKWARD),
  fc.string({ unit: "binary", maxLength: 200, size: "max" }),
);

describe.each([
  ["Skybrush CSV", writeSkybrushCsv, csv],
  ["VVIZ", writeVviz, vviz],
])("%s", (_name, write, format) => {
  async function expectRoundTrip(show, rateHz) {
    const imported = await readAs(format, await memoryFileSet({ export: await buffer(write(show, rateHz)) }));
    const player = new CurvePlayer(imported.show);
    const [timesS] = show.sampled;
    expect(player.ids).toHaveLength(show.drones.length);
    expect(timesS.at(-1)).toBeCloseTo(show.durationS, 2);
    const worst = { cm: 0, led: 0, deg: 0 };
    for (const [sample, timeS] of timesS.entries()) {
      const { positionsCm, attitudesDeg, colors } = player.sample(timeS);
      // VVIZ changes colour only on a frame, which the show's end need not be.
      const hasColor = format === csv || timeS === sample / rateHz;
      for (const index of show.drones.keys()) {
        for (let axis = 0; axis < 3; axis++) {
          worst.cm = Math.max(worst.cm, Math.abs(positionsCm[index * 3 + axis] - positionCm(index, timeS)[axis]));
          const lit = Math.round(color(index, timeS)[axis] / 5);
          if (hasColor) worst.led = Math.max(worst.led, Math.abs(colors[index * 4 + axis] - lit));
        }
        const turnDeg = shortTurn((attitudesDeg[index * 3 + 2] ?? 0) - yawDeg(index, timeS));
        if (format === vviz) worst.deg = Math.max(worst.deg, Math.abs(turnDeg));
      }
    }
    expect(worst.cm).toBeLessThan(0.2);
    expect(worst.led).toBe(0);
    expect(worst.deg).toBeLessThan(0.05);
    return imported;
  }

  test("importing an export gives the same drones in the same order, whatever they are called", async () => {
    const names = fc.array(name, { minLength: 1, maxLength: 5 });
    const rateHz = fc.constantFrom(0.1, 1, 4, 7, 24, 29.97);
    const roundTrip = async (given, tenthsMs, rate) =>
      void (await expectRoundTrip(showOf(given, tenthsMs / 1e4), rate));
    await fc.assert(fc.asyncProperty(names, fc.nat(50_000), rateHz, roundTrip), { numRuns: 40 });
  });

  test("steps too small to write do not add up to a drift", async () => {
    await expectRoundTrip(showOf(["a"], 600), 10);
  });

  test("what the format has a place for is kept", async () => {
    const show = showOf(["龙 2", "龙 10"], 1);
    const kept = format === csv ? { names: ["龙 2", "龙 10"] } : { header: { name: show.name, cues: show.cues } };
    expect(await expectRoundTrip(show, 4)).toMatchObject(kept);
  });

  test("the first bytes come before most drones are sampled, and cancelling ends it", async () => {
    const show = showOf(new Array(500).fill(undefined), 60);
    const cancel = new AbortController();
    const chunks = write(show, 4, cancel.signal)[Symbol.asyncIterator]();
    await chunks.next();
    cancel.abort();
    await expect(buffer(chunks)).rejects.toMatchObject({ name: "AbortError" });
    expect(show.sampled.length).toBeLessThan(100);
  });

  test("a failure to sample ends the stream with that error", async () => {
    const show = { ...showOf(["a"], 1), sample: () => Promise.reject(new Error("The show was deleted")) };
    await expect(buffer(write(show, 4))).rejects.toThrow("The show was deleted");
  });
});

test("an unpacked CSV export keeps its ids, and ids that count from 0 leave Skybrush's header as it is", async () => {
  const unpack = async (ids: number[]) => {
    const show = { ...showOf([], 1), drones: ids.map((id) => ({ id, name: undefined })) };
    return unzipSync(await buffer(writeSkybrushCsv(show, 4)));
  };
  const { show, warnings } = await readAs(csv, await memoryFileSet(await unpack([1, 2, 317])));
  expect([...new CurvePlayer(show).ids]).toEqual([1, 2, 317]);
  expect(warnings).toEqual([]);
  expect(Buffer.from((await unpack([0, 1]))["Drone 1.csv"]).toString()).toMatch(/^Time \[msec\],.*,Blue\r\n/);
});

test("file names are unique, and safe to unpack on any system", () => {
  fc.assert(
    fc.property(fc.array(name), (names) => {
      const files = droneFileNames(showOf(names, 0).drones, "csv");
      expect(new Set(files.map((file) => file.normalize().toLowerCase())).size).toBe(names.length);
      for (const file of files) {
        expect(file).not.toMatch(/[\p{Cc}/\\:*?"<>|]|^[.=+@~-]|\.\.|^con\./iu);
        expect(Buffer.byteLength(file)).toBeLessThan(256);
      }
    }),
  );
});
