import { expect, test } from "vitest";
import { HUES, photographStage } from "#kit/browser.ts";
import { keysFrom } from "#kit/curves.ts";
import { enterWorkspace, stageBox } from "./console.ts";
import { eventually, LEDS, useVenue } from "./venue.ts";

const venue = useVenue();
const RED = { id: 1, at: [0, 0, 10], color: LEDS.red };
const GREEN = { id: 2, at: [60, 0, 10], color: LEDS.green };

test("a push starts the director, a person cuts, locks and edits its rules, and a drag takes the camera", async () => {
  venue.sender.repeat(() => [RED, GREEN]);
  const page = await venue.open({ viewport: { width: 720, height: 480 } });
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
  const { middleX, middleY } = await stageBox(page);
  await page.mouse.click(middleX - 80, middleY, { button: "middle" });
  await note.getByText("Target lock").waitFor();

  await page.mouse.move(middleX, middleY);
  await page.mouse.down();
  await page.mouse.move(middleX + 20, middleY);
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

  await enterWorkspace(page, "Present");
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
  await page.getByRole("button", { name: "Suggest" }).press("Enter");
  await note.getByText("Cut to Wing?").waitFor();
  await page.keyboard.press("0");
  await page.getByRole("button", { name: "Wing", pressed: true }).waitFor();
});

test("on a phone, a person locks onto a point, resumes after steering, and loses the point", async () => {
  const { api } = venue.stage;
  await api.patchVenue({
    points: ["Tower", "Mast"].map((name, at) => ({ name, positionCm: { x: 2000 + at * 900, y: 0, z: 0 } })),
  });
  venue.sender.repeat(() => [RED, GREEN]);
  const page = await venue.open({
    viewport: { width: 390, height: 844 },
    deviceScaleFactor: 0.5,
    hasTouch: true,
    isMobile: true,
  });
  const note = page.locator(".director-note");
  const panel = page.getByRole("region", { name: "Cameras" });
  const target = panel.getByLabel("Target", { exact: true }).locator("option:checked");
  await enterWorkspace(page, "Present");
  await target.waitFor({ state: "attached" });
  const overflowsPx = await panel
    .getByRole("tabpanel")
    .evaluate((body) => [body.scrollWidth - body.clientWidth, body.getBoundingClientRect().right - 390]);
  expect(overflowsPx).toEqual([0, 0]);

  // The palette lists what there is when it opens.
  await panel.locator("option", { hasText: "Mast" }).waitFor({ state: "attached" });
  await page.keyboard.press("Control+k");
  await page.getByRole("dialog").getByRole("combobox").fill("lock mast");
  await page.getByRole("option", { name: /^Target lock: Mast/ }).click();
  await note.getByText("Target lock").waitFor();
  await page.keyboard.press("2");
  await note.getByText("Follow").waitFor();
  await page.keyboard.press("6");
  await note.getByText("Target lock").waitFor();
  await page.keyboard.press("ArrowLeft");
  await note.getByRole("button", { name: "Resume director" }).click();
  await note.getByText("Target lock").waitFor();
  expect(await target.textContent()).toBe("Mast");

  await api.patchVenue({ points: [] });
  await note.getByText("The target is gone").waitFor();
  await note.getByText("Audience").waitFor();
  expect(await target.textContent()).toBe("Nearest waypoint or point");

  // A close-up lasts as long as the show that it was taken in, even if the camera is turned.
  const curves = { x: keysFrom([0, 0]), y: keysFrom([0, 0]), z: keysFrom([0, 1000], [5, 1000]) };
  const show = await api.createShow({ name: "Hover", tracks: [{ name: "All", sections: [{ droneId: 9, curves }] }] });
  await api.loadShow(show.id);
  await page.getByText("Hover").first().waitFor({ state: "attached" });
  await page.keyboard.press("Control+k");
  await page.getByRole("dialog").getByRole("combobox").fill("drone 2");
  await page.getByRole("option", { name: /^Drone 2/ }).click();
  await note.getByText("You have the camera").waitFor();
  await page.keyboard.press("ArrowLeft");
  await api.loadShow(null);
  await page.getByRole("button", { name: "Overview", pressed: true }).waitFor();
});
