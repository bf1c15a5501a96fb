import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Locator } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { useFolder } from "#kit/fixtures.ts";
import { swarmstage } from "#kit/program.ts";
import { FEW_SCREENS, openPanel } from "./console.ts";
import { eventually, useVenue } from "./venue.ts";

const venue = useVenue();
const folder = await useFolder();
const ORIGIN = { latitude: 39.9, longitude: 116.4, altitudeM: 50 };

/** A row of six, 4 m apart, that climbs at 1 m/s for longer than any test. */
const SHOW = {
  name: "Row",
  tracks: [
    {
      sections: [1, 2, 3, 4, 5, 6].map((droneId) => ({
        droneId,
        curves: {
          y: [{ timeS: 0, value: 400 * droneId }],
          z: [0, 100].map((timeS) => ({ timeS, value: 100 * timeS })),
        },
      })),
    },
  ],
};

/** Flies the show as a training fleet until the test ends. Returns the way to give it an order. */
async function sendFleet(faults: string[]): Promise<(order: string) => void> {
  const { api, udpPort } = venue.stage;
  const path = join(folder, "row.json");
  await writeFile(path, JSON.stringify(SHOW));
  await api.setAnchor(ORIGIN);
  const { id } = await api.createShow(SHOW);
  const flags = ["--mavlink", "--origin", Object.values(ORIGIN).join(), "--to", `127.0.0.1:${udpPort}`];
  const trainer = swarmstage(["send", path, ...flags, ...faults.flatMap((fault) => ["--fault", fault])]);
  onTestFinished(async () => {
    await trainer.stop();
    if ((await api.getTransport()).following) await api.patchTransport({ follow: null });
    await api.loadShow(null);
    await api.deleteShow(id);
    for (const item of (await api.resetReadiness()).checklist)
      await api.deleteChecklistItem({ params: { id: item.id } });
  });
  return (order) => void trainer.child.stdin?.write(`${order}\n`);
}

const untilText = (part: Locator, pattern: RegExp) =>
  eventually(async () => expect(await part.innerText()).toMatch(pattern));

/** The tiles that are framed in the accent colour, by their place in the grid's one row. */
const FRAMED_TILES = `{
  const canvas = document.querySelector(".tiles canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, 1);
  const isFramed = (at) => data.slice(at * 4, at * 4 + 3).join() === "92,208,255";
  [0, 1, 2, 3, 4, 5].filter((tile) => isFramed(Math.round((tile + 0.5) * canvas.height)));
}`;

test.each(FEW_SCREENS)("a crew on %s goes from No go to Go, through the countdown, to an alarm", async (_, screen) => {
  const order = await sendFleet(["compass:2-3", "no-fence:5"]);
  const page = await venue.open(screen, undefined, "/#workspace=preflight");
  const panel = page.getByRole("region", { name: "Readiness" });
  const press = (name: string | RegExp, within = panel) => within.getByRole("button", { name, exact: true }).click();
  await untilText(
    panel,
    /No go\s+3 ready, 3 not\s+6 simulated aircraft\s+No show compared.*Compass failed.*calibrate.*No geofence/s,
  );

  await press(/Compass failed/);
  const found = page.getByRole("main").getByText("Compass failed: 2");
  await found.waitFor();
  await page.locator(".tiles canvas").waitFor();
  await eventually(async () => expect(await page.evaluate(FRAMED_TILES)).toEqual([1, 2]));
  await page.keyboard.press("Escape");
  await found.waitFor({ state: "detached" });
  await page.getByRole("region", { name: "Clock" }).waitFor();

  await press("3", panel.getByRole("article", { name: "Compass failed" }));
  await untilText(page.getByRole("region", { name: "Inspector" }), /Drone 3.*Compass failed/s);
  await page.keyboard.press("Escape");
  order("clear compass:2-3");
  await press("Compare a show");
  await press("Start comparing", page.getByRole("region", { name: "Compare" }));
  await openPanel(page, "Readiness");
  await untilText(panel, /No go\s+5 ready, 1 not\s+6 simulated aircraft\s+Row · Safety check: Passed/);
  await press("Override…");
  await panel.getByLabel("Why they may fly").fill("Flies <b>inside</b> a net");
  await press("Override");
  await untilText(panel, /Go\s+6 ready, 0 not.*1 ready only by an override/s);

  await panel.getByRole("tab", { name: "Checklist" }).click();
  await press("Edit the checklist");
  await panel.getByLabel("New item").fill("Crowd line is clear");
  await press("Add");
  await press("Done");
  await untilText(panel, /Unknown\s+6 ready, 0 not/);
  await panel.getByLabel("Crowd line is clear").check();
  await press("Sign off as Go");
  await untilText(panel, /Signed off as Go by .*Signed off as Go: 6 ready, 0 not\s+.+ · \d{4}-\d\d-\d\d \d\d:\d\d/s);

  await page.emulateMedia({ media: "print" });
  await untilText(
    page.locator("body"),
    /^\s*Swarmstage pre-flight check.*Go · 6 ready, 0 not\s+6 simulated aircraft.*No geofence\s+5\s+Flies <b>inside<.*Ticked\s+Crowd line.*Signed off as Go/s,
  );
  await page.emulateMedia({ media: "screen" });

  // The first start is far off, so that a slow page cannot miss the countdown.
  order("start 600");
  const clock = await openPanel(page, "Clock");
  await press("Follow the fleet", clock);
  await untilText(clock, /−(10:0|9:\d)\d\s+Countdown.*Start authorised: 6 of 6/s);
  order("fault failsafe:4@1");
  order("start 1");
  const strip = page.getByRole("region", { name: "Alarms" });
  await untilText(await openPanel(page, "Problems"), /Failsafe in flight: aircraft 4/);
  await untilText(strip, /aircraft 4/);
  await untilText(await openPanel(page, "Readiness"), /No go.*Sign-off outdated/s);
});
