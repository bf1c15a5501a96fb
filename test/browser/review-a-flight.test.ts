import { expect, onTestFinished, test } from "vitest";
import { globalPosition, gpsRaw, heartbeat, statusText, sysStatus } from "#kit/mavlink.ts";
import { until } from "#kit/until.ts";
import { enterWorkspace, SCREENS } from "./console.ts";
import { eventually, untilBanner, useVenue } from "./venue.ts";

const venue = useVenue();

test("a station reviews a flight that still runs, sees what was known then, and leaves the stage alone", async () => {
  const { api } = venue.stage;
  let [batteryPercent, sequence] = [90, 0];
  const send = (...writers: ((fields: typeof aircraft) => Buffer)[]) =>
    venue.sender.raw(Buffer.concat(writers.map((write) => write({ ...aircraft, sequence: sequence++ & 255 }))));
  const aircraft = { system: 7, sequence, latitude: 39.9, longitude: 116.4, altitudeM: 60, relativeAltitudeM: 10 };
  const battery = (fields: typeof aircraft) => sysStatus({ ...fields, batteryPercent });
  const timer = setInterval(
    () => send((one) => heartbeat({ ...one, armed: true }), globalPosition, gpsRaw, battery),
    200,
  );
  onTestFinished(() => clearInterval(timer));
  const { id } = await until("the flight recorder", async () =>
    (await api.getShows()).shows.find(({ isRecording }) => isRecording),
  );
  const recordedPercent = async () => (await api.sampleShow(id, 3600)).drones.at(0)?.battery?.percent;
  await until("a full battery in the file", async () => (await recordedPercent()) === 90);
  const earlyS = (await api.getShow(id)).durationS;
  await until("a later frame", async () => (await api.getShow(id)).durationS > earlyS + 1);
  batteryPercent = 55;
  await send((fields) => statusText({ ...fields, severity: 2, text: "Cell 3 is sagging" }));

  const page = await venue.open(SCREENS[0][1], undefined, `/#recording=${id}&t=${earlyS}&drone=7`);
  const inspector = page.getByRole("region", { name: "Inspector" });
  await untilBanner(page, /^REVIEW/);
  await until("the later battery in the file", async () => (await recordedPercent()) === 55);
  await eventually(async () => expect(await inspector.innerText()).toMatch(/90%/));
  expect(await inspector.innerText()).not.toContain("sagging");

  const messages = page.getByRole("slider", { name: "Messages" });
  await eventually(async () => expect(await messages.getAttribute("aria-valuetext")).toContain("sagging"));
  await messages.press("End");
  await inspector.getByText("Cell 3 is sagging").waitFor();
  await page.keyboard.press(" ");
  await eventually(async () => expect(await inspector.innerText()).toMatch(/55%/));
  expect(await api.getTransport()).toMatchObject({ showId: null, state: "stopped" });

  await page.keyboard.press("Backspace");
  await untilBanner(page, /^LIVE/);
  await page.getByRole("button", { name: "Review", exact: true }).click();
  await untilBanner(page, /^REVIEW/);
  await enterWorkspace(page, "Site");
  await untilBanner(page, /^LIVE/);
});
