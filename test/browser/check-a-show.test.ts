import { readFile } from "node:fs/promises";
import { afterEach, expect, test } from "vitest";
import { keysFrom } from "#kit/curves.ts";
import { enterWorkspace, FEW_SCREENS, openPanel } from "./console.ts";
import { costOf, eventually, useVenue } from "./venue.ts";

const venue = useVenue();

afterEach(async () => {
  const { api } = venue.stage;
  await api.loadShow(null);
  for (const { id } of (await api.getShows()).shows) await api.deleteShow(id);
});

/** Two drones that pass 0.8 m apart at 5 s. */
function crossing(name: string) {
  const sections = [1, -1].map((side, index) => ({
    droneId: index + 1,
    curves: {
      x: keysFrom([0, side * 40]),
      y: keysFrom([0, side * -2000, "linear"], [10, side * 2000]),
      z: keysFrom([0, 1000]),
    },
  }));
  return venue.stage.api.createShow({ name, tracks: [{ name: "All", sections }] });
}

test.each(FEW_SCREENS)("an operator finds a near miss, goes to it and eases its limit on %s", async (_, screen) => {
  const { api } = venue.stage;
  const playing = await crossing("Playing");
  const show = await crossing("Near <b>miss");
  await api.loadShow(playing.id);
  await api.patchTransport({ loop: { startS: 0, endS: 10 } });
  await api.play();
  const page = await venue.open(screen, /status of 404/);
  const panel = page.getByRole("region", { name: "Check", exact: true });
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  await enterWorkspace(page, "Design");
  await openPanel(page, "Shows");
  await page.getByRole("listitem", { name: show.name }).getByRole("button", { name: "More" }).click();
  await press("Check safety");
  await panel.getByText("1 finding", { exact: true }).waitFor();

  await panel.getByRole("list", { name: "Findings" }).getByText("0.80 m").click();
  await page.getByText("Stop the show that is playing?").waitFor();
  expect(await api.getTransport()).toMatchObject({ showId: playing.id, state: "playing" });
  await press("Go there");
  await eventually(async () =>
    expect(await api.getTransport()).toMatchObject({ showId: show.id, state: "paused", timeS: expect.closeTo(5, 1) }),
  );
  const chart = page.getByRole("img", { name: /^Closest pair.*0\.80 m, limit 3 m/ });
  await chart.waitFor();
  await chart.click({ position: { x: 1, y: 10 } });
  await eventually(async () => expect((await api.getTransport()).timeS).toBeLessThan(0.1));
  await panel
    .getByRole("button", { name: /^Edit drone/ })
    .last()
    .click();
  await page.getByRole("application", { name: /^Curve: / }).waitFor();
  await page.getByText("2 keys selected").waitFor();
  await press("Safety charts");
  await openPanel(page, "Check");

  // As if a colleague had just deleted the show.
  const savedNames: string[] = [];
  page.on("download", (download) => savedNames.push(download.suggestedFilename()));
  await page.route("**/report*", (route) => route.continue({ url: route.request().url().replace(show.id, "gone") }), {
    times: 1,
  });
  await press("Report");
  await panel.getByRole("alert").getByText("not in the library").waitFor();
  const [report] = await Promise.all([page.waitForEvent("download"), press("Report")]);
  expect(await readFile(await report.path(), "utf8")).toContain("0.80");
  expect(savedNames).toHaveLength(1);

  const limits = await openPanel(page, "Limits");
  expect(await limits.getByLabel("Limits of").inputValue()).toBe(show.id);
  await limits.getByText("These are this show's own").waitFor();
  await limits.getByLabel("Least distance").fill("0.5");
  await press("Save");
  await page.getByText("Outdated: the limits have changed.").first().waitFor();
  expect((await api.getLiveLimits()).minDistanceM).toBe(3);
});

test("an operator draws a show's fence, and its check finds the crossing", async () => {
  const { api } = venue.stage;
  const show = await crossing("Fenced");
  await api.loadShow(show.id);
  const page = await venue.open({ viewport: { width: 900, height: 640 }, deviceScaleFactor: 0.5 });
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  await enterWorkspace(page, "Review");
  const check = await openPanel(page, "Check");
  await press("Its limits");
  await press("Fences (0)…");
  const panel = page.getByRole("region", { name: "Fences", exact: true });
  await press("Draw a fence");
  await press("Keep out");
  const stage = await page.locator("canvas.stage").boundingBox();
  const at = (right: number, down: number) =>
    [stage.x + stage.width / 2 + right, stage.y + stage.height / 2 + down] as const;
  for (const corner of [at(-40, -65), at(80, -65), at(80, 65), at(-200, 55)]) await page.mouse.click(...corner);
  await press("Undo");
  await page.mouse.click(...at(-60, 65));
  await page.getByTitle("Corner 1").hover();
  await page.mouse.down();
  await page.mouse.move(...at(-60, -65));
  await page.mouse.up();
  await press("Finish");
  await panel.getByRole("article", { name: "Fence 1" }).waitFor();
  const { fences } = await api.getShowLimits(show.id);
  // Seen from above, north is up and east is to the right.
  const [northWest, northEast, southEast, southWest] = fences[0].pointsCm;
  expect(fences).toMatchObject([{ kind: "keepOut", pointsCm: { length: 4 } }]);
  expect(northEast.y).toBeGreaterThan(northWest.y);
  expect(northEast.x).toBeGreaterThan(southEast.x);
  expect(northWest.y).toBeCloseTo(southWest.y, -2);

  await api.setAnchor({ latitude: 47, longitude: 8, altitudeM: 0 });
  const map = '{"type":"Polygon","coordinates":[[[8,47],[8.001,47],[8.001,47.001],[8,47]]]}';
  await panel.locator("[type=file]").setInputFiles({ name: "site.geojson", mimeType: "", buffer: Buffer.from(map) });
  await panel.getByText("1 fence was added.").waitFor();
  await panel.getByRole("article").last().getByRole("button", { name: "Delete" }).click();
  await press("Delete");
  await panel.getByRole("article").nth(1).waitFor({ state: "detached" });

  await openPanel(page, "Check");
  await check.getByRole("button", { name: "Check", exact: true }).click();
  await check.getByRole("list", { name: "Findings" }).getByText("Fence 1").first().waitFor();

  // The show's fences leave with it, and when another station takes them away while no panel here is reading the limits.
  await enterWorkspace(page, "Pre-flight");
  await check.waitFor({ state: "detached" });
  await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
  const { drawCalls } = await costOf(page);
  const untilWalls = (areDrawn: boolean) =>
    eventually(async () => expect((await costOf(page)).drawCalls >= drawCalls).toBe(areDrawn));
  await api.loadShow(null);
  await untilWalls(false);
  await api.loadShow(show.id);
  await untilWalls(true);
  await api.patchShowLimits(show.id, { fences: [] });
  await untilWalls(false);

  // A finding is marked, with its drone offered for editing, only until its show is unloaded.
  await enterWorkspace(page, "Review");
  await check.getByRole("list", { name: "Findings" }).getByText("Fence 1").first().click();
  const edit = check.getByRole("button", { name: /^Edit drone/ });
  await edit.waitFor();
  await api.loadShow(null);
  await edit.waitFor({ state: "detached" });
  await api.loadShow(show.id);
  await page.getByRole("region", { name: "Timeline" }).getByText("Fenced").waitFor();
  expect(await edit.count()).toBe(0);
});
