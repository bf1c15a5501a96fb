import { launchBrowser } from "#kit/browser.ts";
import { startStage } from "#kit/stage.ts";
import { atMost, type Benchmark, noted } from "./report.ts";

/** Runs the benchmark page, and judges the figures that do not depend on a GPU. */
export const pictureCost: Benchmark = async function* () {
  const stage = await startStage();
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage({ viewport: { width: 480, height: 270 }, locale: "en" });
    await page.goto(`${stage.url}/benchmark.html?seconds=1`);
    await page.getByRole("button", { name: "Measure" }).click();
    await page.getByRole("button", { name: "Copy the result" }).waitFor({ timeout: 300_000 });
    const rowOf = async (name: RegExp): Promise<number[]> =>
      (await page.getByRole("row", { name }).getByRole("cell").allInnerTexts()).map(Number.parseFloat);
    const figures = [];
    for (const level of ["Low", "Medium", "High"]) {
      const [, , , , drawMs] = await rowOf(new RegExp(`^${level} `));
      figures.push(noted(`drawing at ${level}`, drawMs, " ms", 1));
    }
    yield { title: "Picture, 10,000 drones in software, 480 × 270", figures };
    const [, , addedMs, drawCalls, tenthDrawCalls] = await rowOf(/fixtures/);
    yield {
      title: "Picture, 500 moving fixtures and 1,000 burning effects",
      figures: [
        atMost("main thread, time added to a frame", addedMs, 1, " ms"),
        atMost("draw calls, at most those of a tenth as many", drawCalls, tenthDrawCalls, "", 0),
      ],
    };
  } finally {
    await Promise.all([browser.close(), stage.stop()]);
  }
};
