import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { eventually, untilBanner, useVenue } from "./venue.ts";

const venue = useVenue();
/** 111 m north, climbing by 40 m, and then 76 m east. */
const KML = `<kml><Placemark><name>Quay &lt;b></name><LineString><altitudeMode>absolute</altitudeMode>
<coordinates>8,47,400 0,0,0 8,47.0005,420 8,47.001,440 8.001,47.001,440</coordinates></LineString></Placemark></kml>`;

function drop(page: Page, name: string, text: string) {
  return page.evaluate(`{
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([${JSON.stringify(text)}], ${JSON.stringify(name)}));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }`);
}

test("a dropped track asks for a speed, is previewed as the options change, and becomes a show", async () => {
  const { api } = venue.stage;
  const page = await venue.open({ viewport: { width: 760, height: 560 } }, /status of 4\d\d/);
  const dialog = page.getByRole("dialog");
  const add = dialog.getByRole("button", { name: "Add the show" });
  await page.getByRole("status").waitFor();

  await drop(page, "bad.kml", KML.replace("47.0005", "north"));
  await dialog.getByRole("alert").getByText("bad.kml, line 2").waitFor();
  expect(await add.isDisabled()).toBe(true);

  await drop(page, "no extension", KML);
  await dialog.getByText("Give the speed at which to fly it.").waitFor();
  await dialog.getByLabel("Speed in metres a second").fill("10");
  await dialog.getByText("4 → 4").waitFor();
  await dialog.getByText("Dropped 1 point at 0,0.").waitFor();
  await dialog.getByText("Quay <b>").waitFor();

  await dialog.getByLabel("Fit a smooth curve").uncheck();
  await dialog.getByText("4 → 3").waitFor();
  await dialog.getByLabel("Limit the climb rate").check();
  await dialog.getByLabel("Climb in metres a second").fill("1");
  await dialog.getByText("Limits slow it down in 1 place").waitFor();
  expect(await dialog.locator(".route-plot .route-climb").first().getAttribute("d")).toMatch(/^M.*L/);
  expect((await api.getShows()).shows).toEqual([]);

  await add.click();
  await untilBanner(page, /^PLAYBACK$/);
  await eventually(async () => expect(await dialog.count()).toBe(0));
  const [show] = (await api.getShows()).shows;
  expect(show).toMatchObject({ name: "Quay <b>", droneCount: 1 });
  // At 10 m/s alone it would take 19 s.
  expect(show.durationS).toBeGreaterThan(40);
});
