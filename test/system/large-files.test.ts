import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { useStage } from "#kit/fixtures.ts";
import { zipOf } from "#kit/import.ts";

const MEMORY_CAP_BYTES = 2 * 2 ** 30;
const RING = "7.499,46.499 7.501,46.499 7.501,46.501 7.499,46.501 7.499,46.499";

function labelledMap(labels: number): Buffer {
  const label = "<Placemark><name>Tree</name><Point><coordinates>7.5,46.5,0</coordinates></Point></Placemark>\n";
  const outline = `<outerBoundaryIs><LinearRing><coordinates>${RING}</coordinates></LinearRing></outerBoundaryIs>`;
  const fence = `<Placemark><name>Flight area</name><Polygon>${outline}</Polygon></Placemark>`;
  return Buffer.from(`<kml><Document>${fence}${label.repeat(labels)}</Document></kml>`);
}

describe.runIf(process.platform === "linux")("a stage under prlimit", async () => {
  // Even a suite that is skipped is collected.
  if (process.platform !== "linux") return;

  const stage = await useStage();
  execFileSync("prlimit", [`--pid=${stage.program.child.pid}`, `--data=${MEMORY_CAP_BYTES}`]);
  await stage.api.setAnchor({ latitude: 46.5, longitude: 7.5, altitudeM: 0 });

  async function expectTooLarge(reading: Promise<unknown>): Promise<void> {
    await expect(reading).rejects.toMatchObject({ status: 413 });
    expect((await stage.api.getShows()).shows).toEqual([]);
  }

  test("reads a map of 40,000 labels within the memory, and answers meanwhile", async () => {
    const reading = stage.api.readFences(labelledMap(40_000));
    let answers = 0;
    while (!(await Promise.race([reading, stage.api.getServices()])).fences) answers++;
    expect((await reading).fences).toHaveLength(1);
    expect(answers).toBeGreaterThan(5);
  });

  test("refuses a track that is within the limit on bytes, but would fill the memory", async () => {
    const points = Buffer.alloc(120e6, "[7.5001,46.5,600.5],");
    const file = ['{"type":"LineString","coordinates":[', points, "[7.5,46.5]]}"];
    await expectTooLarge(stage.api.previewRoute(Buffer.concat(file.map((part) => Buffer.from(part))), { speedMps: 5 }));
  });

  test("refuses a track of over a million points", () =>
    expectTooLarge(stage.api.previewRoute(Buffer.from(`lat,lon\n${"1,2\n".repeat(1_000_001)}`))));

  test("refuses a model or a tileset that cannot be parsed within the memory", async () => {
    const json = `{"asset":{"version":"2.0"},"nodes":[${"{},".repeat(8_000_000)}{}]}`;
    await expectTooLarge(stage.api.addAsset(Buffer.from(json), { kind: "model" }));
    await expectTooLarge(stage.api.addAsset(await zipOf({ "tileset.json": json }), { kind: "tileset" }));
  });

  test("refuses a document that cannot be parsed within the memory", async () => {
    const document = Buffer.from(`{"name":"A","tracks":[{"sections":[[${"{},".repeat(6_000_000)}{}]]}]}`);
    await expectTooLarge(stage.api.importShow(document));
    const posted = await fetch(`${stage.url.replace(/\/$/, "")}/api/v1/shows`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: document,
    });
    expect(posted.status).toBe(413);
  });
});

test.runIf(process.platform === "linux")("the commands refuse a file that would fill the memory under prlimit", () => {
  const folder = mkdtempSync(join(tmpdir(), "large-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [show, track] = [join(folder, "show.json"), join(folder, "track.geojson")];
  writeFileSync(show, `{"name":"A","tracks":[{"sections":[[${"{},".repeat(6_000_000)}{}]]}]}`);
  writeFileSync(track, `{"type":"LineString","coordinates":[${"[7,46],".repeat(6_000_000)}[7,46]]}`);
  for (const [code, ...args] of [
    [2, "check", show],
    [2, "simulate", show],
    [1, "route", track, "--speed=5", "--out", join(folder, "out.json")],
  ] as const) {
    const command = [`--data=${MEMORY_CAP_BYTES}`, process.execPath, "dist/cli/main.js", ...args];
    const { status, stderr } = spawnSync("prlimit", command, {
      encoding: "utf8",
      env: { ...process.env, TMPDIR: folder },
    });
    expect([status, stderr]).toEqual([code, expect.stringMatching(/^error: .*memory.*\n$/)]);
  }
  expect(readdirSync(folder)).toEqual(["show.json", "track.geojson"]);
});
