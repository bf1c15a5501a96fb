import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { useFolder, useStage } from "#kit/fixtures.ts";
import { localPosition, tlogRecord } from "#kit/mavlink.ts";
import { swarmstage } from "#kit/program.ts";
import { skycOf } from "#kit/skyc.ts";

const flight = (from, to) => ({
  trajectory: {
    version: 1,
    points: [
      [0, from, []],
      [4.25, to, []],
    ],
  },
});
const crossing = [0, 1, 2, 3].flatMap((step) =>
  [1, -1].map((side, index) => {
    const place = { northM: side * (step - 1.5) * 2, eastM: index * 0.8, downM: -10 };
    return tlogRecord(1.7e15 + step * 250_000, localPosition({ system: index + 1, ...place }));
  }),
);
const FILES = {
  // They pass 0.8 m apart, on a stage that is turned to the east.
  "cross.skyc": skycOf([flight([-17, 0, 10], [17, 0, 10]), flight([17, 0.8, 10], [-17, 0.8, 10])], {
    settings: { validation: { minDistance: 2 } },
    environment: { location: { orientation: 90 } },
  }),
  "cross.tlog": Buffer.concat(crossing),
  "limits.json": '\ufeff{"minDistanceM": 0.7, "maxAltitudeM": 5}',
  "inverted.json": '{"minAltitudeM": 9, "maxAltitudeM": 8}',
  "warned.json": JSON.stringify({
    name: "Warned",
    warnings: ["Its import guessed."],
    tracks: [{ sections: [{ droneId: 1, curves: { z: [{ timeS: 0, value: 0 }] } }] }],
  }),
  "slip.json": '{"minDistance": 1}',
  "tower.geojson": JSON.stringify({
    type: "Polygon",
    coordinates: [
      [
        [100.0001, -0.001],
        [100.00011, -0.001],
        [100.00011, 0.001],
        [100.0001, 0.001],
      ],
    ],
  }),
};

const [folder, stage] = [await useFolder(), await useStage()];
for (const [name, content] of Object.entries(FILES)) await writeFile(join(folder, name), content);

async function check(line) {
  const program = swarmstage([
    "check",
    ...line.split(" ").map((word) => (/\.[a-z]+$/.test(word) ? join(folder, word) : word)),
  ]);
  return { code: await program.exited, stdout: program.stdout, stderr: program.stderr };
}

test("a recording's warnings are printed in words", async () => {
  expect((await check("cross.tlog")).stdout).toContain("Warning: Local coordinates are taken");
});

test.each(["cross.skyc", "cross.tlog"])(
  "the near miss in %s exits with 1, and --json is the API's answer",
  async (filename) => {
    const [{ code, stdout }, { id }] = await Promise.all([
      check(`${filename} --json`),
      stage.api.importShow(FILES[filename], { filename }),
    ]);
    const answer = await stage.api.checkShow(id);
    // A log's stored copy has the time of its import in it.
    const checksum = filename.endsWith("tlog") ? expect.stringMatching(/^[\da-f]{64}$/) : answer.show.checksum;
    expect([code, JSON.parse(stdout)]).toEqual([1, { ...answer, show: { ...answer.show, revision: null, checksum } }]);
    const droneIds = filename.endsWith("tlog") ? [1, 2] : [0, 1];
    expect(answer.findings).toMatchObject([{ kind: "distance", droneIds, value: expect.closeTo(0.8, 1) }]);
  },
);

test("a flag outranks the limits file, a pass exits with 0, and the report is written", async () => {
  const { code, stdout } = await check(
    "cross.skyc --limits limits.json --max-altitude 11 --report a.html --language zh",
  );
  expect([code, stdout]).toEqual([0, expect.stringMatching(/≥ 0.7 m +0.80 m.*≤ 11 m.*Passed. This is advice/s)]);
  expect(await readFile(join(folder, "a.html"), "utf8")).toContain("<strong>通过</strong>");
});

test("a report carries the warnings that a show document was saved with", async () => {
  await check("warned.json --report warned.html");
  expect(await readFile(join(folder, "warned.html"), "utf8")).toContain("Its import guessed.");
});

test("a map's fences are placed by the anchor, alike by the command and the API", async () => {
  const file = Buffer.from(FILES["tower.geojson"]);
  await expect(stage.api.readFences(file)).rejects.toMatchObject({ status: 409 });
  await stage.api.setAnchor({ latitude: 0, longitude: 100, altitudeM: 0 });
  const { fences } = await stage.api.readFences(file, { kind: "keepOut" });
  const { stdout } = await check("cross.skyc --json --fences tower.geojson --fence-kind keepOut --anchor 0,100");
  expect(JSON.parse(stdout)).toMatchObject({ limits: { fences }, counts: { fence: 2 } });
});

test.each([
  ["gone.skyc", /no such file/],
  ["cross.skyc --max-speed fast", /Give a number/],
  ["cross.skyc --limits slip.json", /no field "minDistance"/],
  ["cross.skyc --min-altitude 151", /--min-altitude, 151 m, is above --max-altitude, 150 m\. Lower/],
  ["cross.skyc --limits inverted.json", /minAltitudeM, 9 m, is above maxAltitudeM, 8 m/],
  ["cross.skyc --report cross.skyc", /would overwrite/],
])("%s exits with 2", async (line, message) => {
  expect(await check(line)).toEqual({ code: 2, stdout: "", stderr: expect.stringMatching(message) });
});
