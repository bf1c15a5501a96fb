import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { untilEntered } from "#kit/browser.ts";
import { enterWorkspace, openPanel, SCREENS } from "./console.ts";
import { eventually, LEDS, useVenue } from "./venue.ts";

const venue = useVenue();

const panelsOf = (page: Page) => page.locator(".dock h2:first-child").allInnerTexts();
const workspaceOf = (page: Page) => page.locator("nav [aria-current]").innerText();

async function search(page: Page, query: string): Promise<void> {
  await page.keyboard.press("Control+k");
  await page.getByRole("combobox", { name: "Search" }).fill(query);
}

async function pick(page: Page, query: string, result: string | RegExp): Promise<void> {
  await search(page, query);
  await page.getByRole("option", { name: result, selected: true }).waitFor();
  await page.keyboard.press("Enter");
  await page.getByRole("dialog", { name: "Command palette" }).waitFor({ state: "detached" });
}

test.each(SCREENS)(
  "an operator on %s goes through every workspace, and finds each as it was left",
  async (_, screen) => {
    const page = await venue.open(screen);
    const editor = page.getByRole("button", { name: "Add track" });
    const sections = [{ droneId: 1, curves: { z: [0, 60].map((timeS) => ({ timeS, value: 1000 })) } }];
    const { id } = await venue.stage.api.createShow({ name: "Hover", tracks: [{ name: "One", sections }] });
    await venue.stage.api.loadShow(id);
    await page.getByRole("region", { name: "Timeline" }).waitFor();
    const scripts = () => page.evaluate('performance.getEntriesByType("resource").map(({ name }) => name).join()');
    expect(await scripts()).not.toMatch(/show-editor|scenery-panel/);

    for (const name of ["Design", "Site", "Pre-flight", "Review", "Present", "Live"]) {
      await enterWorkspace(page, name);
      // This lane loads late, and takes height from the docks.
      if (name === "Present") await page.getByRole("button", { name: "Key this view here" }).waitFor();
      await eventually(async () => {
        expect(await workspaceOf(page)).toBe(name);
        expect(await editor.count()).toBe(name === "Design" ? 1 : 0);
        const panels = await page.locator(".dock > .panel").all();
        expect(panels.length, name).toBeGreaterThan(1);
        for (const panel of panels) expect(await panel.locator("> :not(header, hr)").count()).toBeGreaterThan(0);
        const stage = await page.locator("canvas.stage").boundingBox();
        expect(stage).toEqual(await page.getByRole("main").boundingBox());
        expect(await page.evaluate("document.documentElement.scrollWidth <= innerWidth")).toBe(true);
      });
    }
    expect(await scripts()).toMatch(/show-editor/);

    await enterWorkspace(page, "Site");
    const network = await openPanel(page, "Network");
    const width = Number((await network.boundingBox())?.width);
    await page.getByRole("separator", { name: "Width of the right panels" }).press("ArrowLeft");
    await eventually(async () => expect((await network.boundingBox())?.width).toBe(width + 30));
    const panels = await panelsOf(page);
    await page.reload();
    await untilEntered(page);
    await eventually(async () => {
      expect(await panelsOf(page)).toEqual(panels);
      expect((await network.boundingBox())?.width).toBe(width + 30);
    });

    await page.goto(`${venue.stage.url}/#workspace=pre-flight`);
    await eventually(async () => expect(await workspaceOf(page)).toBe("Pre-flight"));
    await venue.stage.api.loadShow(null);
    await venue.stage.api.deleteShow(id);
  },
);

test("an operator finds timecode, a workspace, a drone and a show by typing", async () => {
  venue.sender.repeat(() => [317, 318].map((id) => ({ id, at: [0, (id - 317) * 5, 10], color: LEDS.green })), {
    rateHz: 10,
  });
  const sections = [{ droneId: 4, curves: { z: [0, 60].map((timeS) => ({ timeS, value: 1000 })) } }];
  const { id } = await venue.stage.api.createShow({
    name: "Phoenix",
    names: [{ id: 4, name: "Tail light" }],
    tracks: [{ name: "One", sections }],
  });
  const page = await venue.open();
  const inspector = page.getByRole("region", { name: "Inspector" });

  await pick(page, "timecode", /^Show control/);
  await page.getByRole("tabpanel", { name: "Show control" }).waitFor();
  await pick(page, "review", /^Review/);
  expect(await workspaceOf(page)).toBe("Review");
  await pick(page, "３１７", /^Drone 317/);
  await inspector.getByRole("heading", { name: "Drone 317" }).waitFor();

  await pick(page, "phoenix", /Phoenix/);
  await page.getByRole("region", { name: "Timeline" }).getByRole("heading", { name: "Phoenix" }).waitFor();
  await pick(page, "tail light", /^Drone 4/);
  await inspector.getByRole("heading", { name: "Drone 4" }).waitFor();

  await search(page, "no such thing");
  await page.getByText("Nothing has that name").waitFor();
  await venue.stage.api.loadShow(null);
  await venue.stage.api.deleteShow(id);
});
