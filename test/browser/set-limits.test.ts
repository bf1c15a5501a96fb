import { expect, test } from "vitest";
import { keysFrom } from "#kit/curves.ts";
import { enterWorkspace, openPanel } from "./console.ts";
import { eventually, useVenue } from "./venue.ts";

const venue = useVenue();
const HERE = { latitude: 46.5, longitude: 7.5, altitudeM: 500 };

test("an operator sets the lowest altitude, settles a fence while the anchor moves, and sees whose limits apply", async () => {
  const { api } = venue.stage;
  await api.setAnchor(HERE);
  const pointsCm = [-2000, 2000].flatMap((x) => [-x, x].map((y) => ({ x, y })));
  const given = { name: "Crowd", kind: "keepOut", pointsCm, notUnderstood: ["ceiling: FL050"] } as const;
  const [{ pointsGeo }] = (await api.patchLiveLimits({ fences: [given] })).fences;
  const page = await venue.open({ viewport: { width: 900, height: 760 }, deviceScaleFactor: 0.5 });
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  await enterWorkspace(page, "Site");
  const panel = await openPanel(page, "Limits");
  await panel.getByText("In force: the live limits.").waitFor();

  for (const [typed, minAltitudeM] of [
    ["-4", -4],
    ["", null],
  ] as const) {
    await panel.getByLabel("Lowest altitude").fill(typed);
    await press("Save");
    await panel.getByText("Not saved yet").waitFor({ state: "detached" });
    expect(await api.getLiveLimits()).toMatchObject({ minAltitudeM });
  }

  const list = await openPanel(page, "Fences");
  await press("Edit “Crowd”");
  await list.getByText("FL050").waitFor();
  await api.setAnchor({ ...HERE, latitude: 46.5003 });
  await eventually(async () => expect(await list.getByLabel("Corners").inputValue()).toMatch(/^-53\.35, 20\n/));
  await press("Finish");
  await list.getByRole("article", { name: "Crowd" }).waitFor();
  const { fences } = await api.getLiveLimits();
  expect(fences).toMatchObject([{ pointsGeo }]);
  expect(fences[0].notUnderstood).toBeUndefined();

  const sections = [{ droneId: 1, curves: { z: keysFrom([0, 0], [60, 1000]) } }];
  await api.loadShow((await api.createShow({ name: "Finale", tracks: [{ sections }] })).id, "compare");
  await openPanel(page, "Limits");
  await panel.getByText("In force: the limits of “Finale”").waitFor();
});
