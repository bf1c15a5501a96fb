import { expect, test } from "vitest";
import { HUES, photographStage } from "#kit/browser.ts";
import { eventually, LEDS, useVenue } from "./venue.ts";

const venue = useVenue();
const RED = { id: 1, at: [0, 0, 10], color: LEDS.red };
const GREEN = { id: 2, at: [60, 0, 10], color: LEDS.green };

test("a push starts the director, a person cuts, locks and edits its rules, and a drag takes the camera", async () => {
  venue.sender.repeat(() => [RED, GREEN]);
  const page = await venue.open({ viewport: { width: 640, height: 400 } });
  const note = page.locator(".director-note");
  const untilSeen = (red: boolean, green: boolean) =>
    eventually(async () => {
      const find = await photographStage(page);
      expect([find(HUES.red).pixels > 0, find(HUES.green).pixels > 0]).toEqual([red, green]);
    });
  await eventually(async () => {
    await venue.stage.api.pushToStation("all", {
      view: { director: { mode: "manual", shot: "cockpit", subject: "1" } },
    });
    expect(await note.getByText("Cockpit").count()).toBe(1);
  });
  await untilSeen(false, true);

  await page.keyboard.press("3");
  await note.getByText("Overhead").waitFor();
  await untilSeen(true, false);
  await page.mouse.click(200, 200, { button: "middle" });
  await note.getByText("Target lock").waitFor();

  await page.mouse.move(200, 200);
  await page.mouse.down();
  await page.mouse.move(220, 200);
  await page.mouse.up();
  await note.getByText("You have the camera").waitFor();
  await page.keyboard.press("3");
  await page.getByRole("button", { name: "Front", pressed: true }).waitFor();

  // A look without blur, whose picture must go on changing.
  await venue.stage.api.pushToStation("all", {
    view: { director: { mode: "manual", shot: "audience", subject: "1" } },
  });
  await note.getByText("Audience").waitFor();
  for (const hue of ["blue", "red", "blue", "red"] as const) {
    venue.sender.repeat(() => [{ ...RED, color: LEDS[hue] }, GREEN]);
    await eventually(async () => expect((await photographStage(page))(HUES.red).pixels > 0).toBe(hue === "red"));
  }

  await page.keyboard.press("'");
  await page.getByText("Rules", { exact: true }).click();
  const applyRule = async (shot: string) => {
    const table = { minimumStayS: 0.1, personHoldS: 0, rules: [{ name: "always", shots: [{ shot }] }] };
    await page.getByLabel("Rules, as JSON").fill(JSON.stringify(table));
    await page.getByRole("button", { name: "Apply" }).press("Enter");
  };
  await applyRule("crane");
  await page
    .getByRole("alert")
    .getByText(/always.*Use one of: cockpit/)
    .waitFor();
  await applyRule("wing");
  await page.reload();
  await page.getByRole("button", { name: "Cameras" }).press("Enter");
  await page.getByRole("button", { name: "Suggest" }).press("Enter");
  await note.getByText("Cut to Wing?").waitFor();
  await page.keyboard.press("0");
  await page.getByRole("button", { name: "Wing", pressed: true }).waitFor();
});
