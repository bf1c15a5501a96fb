import { expect, test } from "vitest";
import { patchesOf } from "#kit/browser.ts";
import { useVenue } from "./venue.ts";

const venue = useVenue();

test("anyone finds the benchmark in the help, measures every size and quality with no sender, and copies the result", async () => {
  const page = await venue.open({ viewport: { width: 480, height: 320 }, permissions: ["clipboard-read"] });
  await page.locator(".console").waitFor();
  await page.keyboard.press("?");
  const address = await page.getByRole("link", { name: "Measure this machine's frame rate" }).getAttribute("href");
  await page.goto(new URL(`${address}?seconds=0.1`, page.url()).href);
  await page.getByRole("button", { name: "Measure" }).click();
  // In software, a frame of the last trial's beams and sparks takes seconds. `npm run bench -- picture` runs it.
  await page.evaluate(`new MutationObserver(() => {
    const progress = document.querySelector("progress");
    if (progress && progress.value === progress.max - 1) document.querySelector("button").click();
  }).observe(document.body, { attributes: true, subtree: true })`);
  await page.getByRole("button", { name: "Copy the result" }).click({ timeout: 0 });
  await page.getByRole("button", { name: "Copied" }).waitFor();

  const copied = await page.evaluate<string>("navigator.clipboard.readText()");
  for (const [drones, published] of Object.entries({ "1,000": 120, "5,000": 90, "10,000": 60, "65,536": "—" })) {
    expect(copied).toMatch(
      new RegExp(`\\| ${drones} \\| [\\d.]+ fps\\*? \\| ${published}[^|]*(\\| [\\d./ ]+ms ){3}\\|`),
    );
  }
  for (const level of ["Low", "Medium", "High"]) expect(copied).toMatch(new RegExp(`\\| ${level} \\| [\\d.]+ fps`));
  expect(copied).toMatch(/SwiftShader.*\n.*480 × 320\n.*\d+ Hz/);
  await page.getByRole("button", { name: "中文" }).click();
  expect(await page.getByRole("alert").innerText()).toContain("软件渲染");

  const shown = patchesOf(await page.screenshot({ style: "main { visibility: hidden }" }));
  expect(shown((red, green, blue) => Math.max(red, green, blue) > 150).pixels).toBeGreaterThan(10_000);
}, 120_000);
