import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { keysFrom } from "#kit/curves.ts";
import { SCREENS } from "./console.ts";
import { useVenue } from "./venue.ts";

const venue = useVenue();
const tracks = [{ sections: [{ droneId: 1, curves: { z: keysFrom([0, 0], [2, 100]) } }] }];

test.each([
  ["en-US", SCREENS[0][1], "More", "Export VVIZ", /not in the library/, /VVIZ leaves out: .*limits, fences, slots/],
  ["zh-CN", SCREENS[1][1], "更多", "导出 VVIZ", /未作任何更改/, /VVIZ 不包含：.*限值、围栏、机位/],
])(
  "an export says why it failed and saves nothing, or says what it leaves out (%s)",
  async (locale, screen, more, label, refusal, note) => {
    const { id } = await venue.stage.api.createShow({ name: locale, tracks });
    const page = await venue.open({ ...screen, locale }, /status of 404/);
    const savedNames: string[] = [];
    page.on("download", (download) => savedNames.push(download.suggestedFilename()));
    await page.keyboard.press("b");
    const card = page.getByRole("listitem", { name: locale });
    await card.getByRole("button", { name: more }).click();
    const exportIt = () => card.getByRole("button", { name: label }).click();

    // As if a colleague had just deleted the show.
    await page.route("**/export?*", (route) => route.continue({ url: route.request().url().replace(id, "gone") }), {
      times: 1,
    });
    await exportIt();
    await card.getByRole("alert").getByText(refusal).waitFor();

    const [download] = await Promise.all([page.waitForEvent("download"), exportIt()]);
    expect(JSON.parse(await readFile(await download.path(), "utf8")).performances).toHaveLength(1);
    expect(savedNames).toEqual([`${locale}.vviz`]);
    await card.getByText(note).waitFor();
  },
);
