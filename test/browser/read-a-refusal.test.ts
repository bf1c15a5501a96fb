import { expect, test } from "vitest";
import { useVenue } from "./venue.ts";

const venue = useVenue();

test.each([
  ["en-US", "Anchor", "Nothing was changed. Latitude: at most 90°."],
  ["zh-CN", "锚点", "未作任何更改。纬度：最大为 90°。"],
])("a refused form is explained by its label and unit (%s)", async (locale, name, refusal) => {
  const page = await venue.open({ locale }, /status of 400/);
  await page.keyboard.press("g");
  const panel = page.getByRole("region", { name, exact: true });
  const answered = page.waitForResponse((response) => response.status() === 400);
  await panel.getByRole("textbox").nth(0).fill("131.23, 121.47");
  await panel.getByRole("textbox").nth(1).fill("4");
  await page.keyboard.press("Enter");

  expect(await (await answered).json()).toMatchObject({
    code: "numberTooLarge",
    field: "latitude",
    params: { maximum: 90 },
    detail: "latitude is 131.23. Give a number from -90 to 90.",
  });
  expect(await panel.getByRole("alert").innerText()).toBe(refusal);
});
