import { expect, onTestFinished, test } from "vitest";
import { HUES, type Patch, photographStage } from "#kit/browser.ts";
import { attitude, heartbeat, localPosition } from "#kit/mavlink.ts";
import { enterWorkspace, stageBox } from "./console.ts";
import { eventually, LEDS, useVenue } from "./venue.ts";

const venue = useVenue();

test("a pilot pins an aircraft, looks where it points, and moves the pin and its light to another drone", async () => {
  venue.sender.repeat(() => [
    { id: 100, at: [0, 12, 3], color: LEDS.red },
    { id: 101, at: [0, -12, 3], color: LEDS.green },
  ]);
  let [sequence, yawDeg] = [0, 90];
  const timer = setInterval(() => {
    const fields = { system: 1, northM: 0, eastM: 0, downM: -3, yawDeg };
    const frames = [heartbeat, localPosition, attitude].map((write) =>
      write({ ...fields, sequence: sequence++ % 256 }),
    );
    void venue.sender.raw(Buffer.concat(frames));
  }, 100);
  onTestFinished(() => clearInterval(timer));
  const page = await venue.open({ viewport: { width: 860, height: 520 } });
  const panel = page.getByRole("region", { name: "Cameras" });
  const enter = async (name: string, text: string) => {
    await panel.getByRole("textbox", { name }).fill(text);
    await page.keyboard.press("Enter");
  };
  const untilStage = (assertions) => eventually(async () => assertions(await photographStage(page)));
  const glow = (r, g, b) => g > 45 && g < 140 && r < g / 2 && b < g * 0.8;

  await enterWorkspace(page, "Present");
  await panel.getByRole("tab", { name: "Tracked" }).click();
  await enter("Drone id", "70000");
  expect(await panel.getByRole("alert").innerText()).toMatch(/0 to 65535/);
  await enter("Drone id", "1");
  await enter("Label text", "<b>Lead</b>");
  await panel.getByRole("checkbox", { name: "Camera" }).check();
  await page.getByRole("figure", { name: "Camera of <b>Lead</b>" }).waitFor();

  await panel.getByRole("button", { name: "Look through" }).click();
  const { middleX } = await stageBox(page);
  const isAhead = ({ x }: Patch) => Math.abs(x - middleX) < 5;
  await untilStage((find) => expect([isAhead(find(HUES.red)), find(HUES.green).pixels]).toEqual([true, 0]));
  yawDeg = -90;
  let unlitPixels = 0;
  await untilStage((find) => {
    expect([isAhead(find(HUES.green)), find(HUES.red).pixels]).toEqual([true, 0]);
    unlitPixels = find(glow).pixels;
  });

  await panel.getByRole("checkbox", { name: "Light" }).check();
  await enter("Another drone's id", "101");
  await panel.getByRole("button", { name: "101 · <b>Lead</b>" }).waitFor();
  await untilStage((find) => expect(find(glow).pixels).toBeGreaterThan(unlitPixels + 20_000));
  await panel.getByRole("button", { name: "Stop tracking drone 101" }).click();
  await page.getByRole("main").getByText("Stopped").waitFor();
  await untilStage((find) => expect(find(glow).pixels).toBeLessThan(unlitPixels + 5000));
});
