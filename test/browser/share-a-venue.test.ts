import jsQR from "jsqr";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { afterEach, expect, onTestFinished, test } from "vitest";
import { launchBrowser, openConsole } from "#kit/browser.ts";
import { closeAfterAll, useStage } from "#kit/fixtures.ts";
import { enterWorkspace, openSettings } from "./console.ts";
import { eventually } from "./venue.ts";

const ADMIN_TOKEN = "the-first-admin-token-of-this-venue";
const WINDOW = { viewport: { width: 900, height: 640 } };
const GUEST = "<b>Ana</b> 安娜";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const bar = (page: Page, name: string) => page.locator(".transport-bar").getByRole("button", { name, exact: true });
const answer = (page: Page, name: string) =>
  page.getByRole("dialog").getByRole("button", { name, exact: true }).click();

const stage = await useStage({ token: ADMIN_TOKEN });
const { api } = stage;
const browser = closeAfterAll(await launchBrowser(), (launched) => launched.close());
const sections = [{ droneId: 1, curves: { z: [0, 600].map((timeS) => ({ timeS, value: 500 })) } }];
await api.loadShow((await api.createShow({ name: "Finale", tracks: [{ name: "All", sections }] })).id);

const linkOf = (token: string) => `${stage.url}/#token=${token}`;
const inviteGuest = async () => linkOf((await api.createToken({ name: GUEST, role: "operator" })).token);
const open = (url: string) => openConsole(browser, url, WINDOW);

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  for (const { id, role } of (await api.getTokens()).tokens) if (role !== "admin") await api.deleteToken(id);
  await api.takeHold({ force: true });
  await api.releaseHold();
});

test("an admin signs in by a link, invites a guest by a QR code, and revokes them", async () => {
  const admin = await open(linkOf(ADMIN_TOKEN));
  await bar(admin.page, "Take control").waitFor();
  const kept = "JSON.stringify([location.href, document.cookie, localStorage, sessionStorage, history.state])";
  expect(await admin.page.evaluate(kept)).not.toContain(ADMIN_TOKEN);

  const { page } = admin;
  await openSettings(page, "People");
  await page.getByLabel("Name", { exact: true }).fill(GUEST);
  await page.getByLabel("Role").selectOption("operator");
  await button(page, "Make token").click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  const { data, width, height } = PNG.sync.read(await page.getByRole("img", { name: "QR code" }).screenshot());
  expect(jsQR.default(new Uint8ClampedArray(data), width, height)?.data).toBe(link);
  await button(page, "Copy").first().click();
  await answer(page, "Done");
  await page.getByLabel("Name", { exact: true }).press("ControlOrMeta+v");
  expect(await page.getByLabel("Name", { exact: true }).inputValue()).toBe(link);

  const guest = await open(stage.url);
  const field = guest.page.getByLabel("Token or link");
  await field.fill("not-a-token");
  await field.press("Enter");
  await guest.page.getByText("That token is unknown").waitFor();
  await field.fill(link);
  await field.press("Enter");
  await bar(guest.page, "Take control").waitFor();

  await admin.page.getByRole("article", { name: GUEST }).getByRole("button", { name: "Revoke" }).click();
  await answer(admin.page, "Revoke");
  await guest.page.getByText("This station was signed out").waitFor();
  expect(await guest.page.locator("canvas").count()).toBe(0);
  expect(admin.complaints).toEqual([]);
});

test("control is handed over and taken, and the lock shows on every station and in the log", async () => {
  const [admin, guest] = [await open(linkOf(ADMIN_TOKEN)), await open(await inviteGuest())];
  await bar(admin.page, "Take control").click();
  await bar(guest.page, "Ask for control").click();
  expect(await bar(guest.page, "Play").isDisabled()).toBe(true);
  await enterWorkspace(guest.page, "Design");
  await guest.page.getByRole("listitem", { name: "Finale" }).getByRole("button", { name: "More" }).click();
  await guest.page.locator(".show-card").getByText("Ask for control").waitFor();
  for (const name of ["Add track", "Rename", "Delete"]) {
    expect(await button(guest.page, name).isDisabled(), name).toBe(true);
  }
  await guest.page.keyboard.press("k");
  await guest.page.locator(".timeline-trouble").getByText("Ask for control").waitFor();
  await admin.page.getByRole("alert").filter({ hasText: GUEST }).getByRole("button", { name: "Hand over" }).click();
  await bar(guest.page, "Release control").waitFor();
  expect(await bar(guest.page, "Play").isEnabled()).toBe(true);
  expect(await button(guest.page, "Add track").isEnabled()).toBe(true);
  await bar(admin.page, "Take over").click();
  await answer(admin.page, "Take over");
  await bar(guest.page, "Ask for control").waitFor();

  const { page } = admin;
  await openSettings(page, "People");
  onTestFinished(() => api.unlock());
  await button(page, "Lock the show").click();
  await button(guest.page, "Locked").waitFor();
  expect(await button(guest.page, "Add track").isDisabled()).toBe(true);
  await page.getByRole("tab", { name: "Log" }).click();
  await page.getByLabel("Filter").fill("anchor");
  await expect(api.resetAnchor()).rejects.toMatchObject({ status: 409 });
  await eventually(async () => {
    expect(await page.locator(".log > li").allInnerTexts()).toEqual([
      expect.stringMatching(/Refused · .* tried to reset the anchor/),
    ]);
  });
  expect(admin.complaints).toEqual([]);
});

test("a link asks before it replaces a sign-in, and every tab follows it in and out", async () => {
  const { token } = await api.createToken({ name: "Bo", role: "operator" });
  const context = await browser.newContext({ ...WINDOW, locale: "en-US" });
  const [first, second] = [await context.newPage(), await context.newPage()];
  await first.goto(await inviteGuest());
  await bar(first, "Play").waitFor();
  const nameIn = (page: Page) => page.evaluate("fetch('api/v1/session').then((r) => r.json()).then((s) => s.name)");
  await second.goto(linkOf(token));
  await button(second, "Stay signed in").click();
  await bar(second, "Play").waitFor();
  expect(await nameIn(first)).toBe(GUEST);

  await second.goto(linkOf(token));
  await Promise.all([first.waitForEvent("load"), button(second, "Switch").click()]);
  await bar(first, "Take control").click();
  await bar(second, "Release control").waitFor();
  expect((await api.getHold()).hold?.name).toBe("Bo");
  await first.keyboard.press("Control+k");
  await first.getByRole("dialog").getByRole("combobox").fill("sign out");
  await first.getByRole("option", { name: /^Sign out/ }).click();
  await answer(first, "Sign out");
  await second.getByRole("heading", { name: "Sign in" }).waitFor();
  expect((await api.getHold()).hold).toBeNull();
});

test("a viewer is offered no command, and signs out", async () => {
  const guest = await open(linkOf((await api.createToken({ name: "Client", role: "viewer" })).token));
  const { page } = guest;
  await bar(page, "Play").waitFor();
  await enterWorkspace(page, "Design");
  for (const key of [" ", "m"]) await page.keyboard.press(key);
  for (const name of ["Play", "Record", "New show", "Add track"]) {
    expect(await button(page, name).isDisabled(), name).toBe(true);
  }
  await openSettings(page, "People");
  expect(guest.complaints).toEqual([]);
  await button(page, "Sign out").click();
  await answer(page, "Sign out");
  await page.getByRole("heading", { name: "Sign in" }).waitFor();
  expect(guest.complaints).toEqual([]);
});

test("a screen of the programme is blank until its link signs it in, and again once that is revoked", async () => {
  const { id, token } = await api.createToken({ name: "Wall", role: "viewer" });
  const page = await browser.newPage({ viewport: { width: 160, height: 90 } });
  await Promise.all([page.waitForResponse("**/entrance"), page.goto(`${stage.url}/programme`)]);
  expect(await page.locator("body *").count()).toBe(0);
  await page.goto(`${stage.url}/programme#token=${token}`);
  await eventually(async () => expect((await api.getProgramme()).screens).toHaveLength(1));
  expect(page.url()).not.toContain(token);
  await Promise.all([page.waitForResponse("**/entrance"), api.deleteToken(id)]);
  await page.waitForLoadState("load");
  expect(await page.locator("body *").count()).toBe(0);
});
