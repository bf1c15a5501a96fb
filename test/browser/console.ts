import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { slowVariants } from "#kit/variants.ts";

/** For `test.each`. Half-size pixels keep software WebGL cheap, and leave the layout as it is. */
export const SCREENS: [name: string, options: BrowserContextOptions][] = [
  ["a desktop", { viewport: { width: 1366, height: 768 }, deviceScaleFactor: 0.5 }],
  ["a tablet", { viewport: { width: 1024, height: 768 }, deviceScaleFactor: 0.5, hasTouch: true, isMobile: true }],
];

/** For a slow test that takes the same steps on each screen. */
export const FEW_SCREENS = slowVariants(SCREENS);

export function enterWorkspace(page: Page, name: string): Promise<void> {
  return page.getByRole("navigation", { name: "Workspaces" }).getByRole("link", { name }).click();
}

/** Opens a panel in the present workspace, by its button or from the menu, unless it is open. */
export async function openPanel(page: Page, title: string): Promise<Locator> {
  const bar = page.getByRole("toolbar", { name: "Panels" });
  const menu = bar.getByRole("combobox");
  await menu.waitFor();
  const button = bar.getByRole("button", { name: new RegExp(`^${title}`) });
  if ((await button.count()) === 0) {
    await menu.selectOption(await menu.locator("option", { hasText: title }).getAttribute("value"));
  } else if ((await button.getAttribute("aria-pressed")) === "false") {
    await button.click();
  }
  return page.getByRole("region", { name: title, exact: true });
}

export async function openSettings(page: Page, title: string): Promise<Locator> {
  const settings = page.getByRole("region", { name: "Settings", exact: true });
  if (!(await settings.isVisible())) await page.getByRole("button", { name: "Settings", exact: true }).click();
  await settings.getByRole("tab", { name: title, exact: true }).click();
  return settings.getByRole("tabpanel", { name: title, exact: true });
}

/** Where the canvas is in the window, and its middle. */
export async function stageBox(page: Page) {
  const box = await page.getByRole("main").boundingBox();
  if (!box) throw new Error("The stage is not on the screen.");
  return { ...box, middleX: box.x + box.width / 2, middleY: box.y + box.height / 2 };
}
