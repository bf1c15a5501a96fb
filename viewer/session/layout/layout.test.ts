import { beforeEach, expect, test, vi } from "vitest";
import { Layout } from "./layout.ts";

const stored = new Map<string, string>();
beforeEach(() => {
  stored.clear();
  vi.stubGlobal("localStorage", {
    getItem: (key: string) => stored.get(key) ?? null,
    setItem: (key: string, text: string) => stored.set(key, text),
  });
});

function openLayout(widthPx = 1366, dockHeightPx = 640): Layout {
  const layout = new Layout();
  layout.window.value = { widthPx, heightPx: 768 };
  layout.dockHeightPx.value = dockHeightPx;
  return layout;
}

test("Problems, Compare and the Inspector are seen together on a laptop", () => {
  const layout = openLayout();
  layout.show("inspector");
  expect(layout.panelsIn("left")).toEqual(["clock", "glance"]);
  expect(layout.panelsIn("right")).toEqual(["problems", "compare", "inspector"]);
});

test("a tablet has one dock, and the panels that made room for another return when it closes", () => {
  const layout = openLayout(1024, 560);
  const before = layout.panelsIn("right");
  expect(layout.panelsIn("left")).toEqual([]);
  layout.show("inspector");
  expect(layout.panelsIn("right")).toContain("inspector");
  expect(layout.panelsIn("right")).not.toContain("compare");
  layout.close("inspector");
  expect(layout.panelsIn("right")).toEqual(before);
});

test("Live's own panels come back when those that took their room close, even after a reload", () => {
  const first = openLayout();
  const added = ["network", "scenery", "slots"] as const;
  for (const id of added) first.show(id);
  expect(first.shows("problems")).toBe(false);

  const layout = openLayout();
  for (const id of added) layout.close(id);
  expect(layout.panelsIn("right")).toEqual(["problems", "compare"]);
});

test("the panel in use stays when the dock gets shorter", () => {
  const layout = openLayout(1024);
  layout.enter("design");
  layout.show("check");
  layout.dockHeightPx.value = 250;
  expect(layout.panelsIn("right")).toEqual(["check"]);
});

test("a check's findings take the room of the panel below them, unless the dock is tall", () => {
  const layout = openLayout(1366, 415);
  layout.enter("design");
  expect(layout.panelsIn("right")).toEqual(["check", "rehearse"]);
  layout.needRoom("check", 340);
  expect(layout.panelsIn("right")).toEqual(["check"]);
  layout.dockHeightPx.value = 700;
  expect(layout.panelsIn("right")).toEqual(["check", "rehearse"]);
});

test("Pre-flight puts readiness first on every screen, and alone in its dock on a desktop", () => {
  const [desktop, tablet, phone] = [openLayout(), openLayout(1024, 570), openLayout(390)];
  for (const layout of [desktop, tablet, phone]) layout.enter("preflight");
  desktop.show("inspector");
  expect(desktop.panelsIn("left")).toEqual(["readiness"]);
  expect(desktop.panelsIn("right")).toEqual(["clock", "glance", "inspector"]);
  expect(tablet.panelsIn("right")).toEqual(["readiness", "clock"]);
  expect(phone.panelsIn("right")).toEqual(["readiness"]);
});

test("Design opens on its timeline, but not on a phone", () => {
  const layouts = [openLayout(1024), openLayout(390)];
  for (const layout of layouts) layout.enter("design");
  expect(layouts.map((layout) => layout.isTimelineOpen.value)).toEqual([true, false]);
});

test("a phone shows one panel, and closing it leaves none", () => {
  const layout = openLayout(390);
  expect(layout.panelsIn("right")).toEqual(["clock"]);
  layout.toggle("clock");
  expect(layout.panelsIn("right")).toEqual([]);
});

test("each workspace keeps its own arrangement over a reload, until it is reset", () => {
  const first = openLayout();
  first.close("compare");
  first.enter("site");
  first.resize("left", 420);

  const layout = openLayout();
  expect([layout.workspace.value, layout.dockWidthPx("left")]).toEqual(["site", 420]);
  layout.enter("live");
  expect([layout.panelsIn("right"), layout.dockWidthPx("left")]).toEqual([["problems"], 310]);
  layout.reset();
  expect(layout.panelsIn("right")).toEqual(["problems", "compare"]);
});

test("docks that were dragged wide leave room for the stage in a smaller window", () => {
  const layout = openLayout(1200);
  for (const dock of ["left", "right"] as const) layout.resize(dock, 5000);
  expect(1200 - layout.dockWidthPx("left") - layout.dockWidthPx("right")).toBeGreaterThanOrEqual(240);
});

test("Settings take the right dock's place until a panel of it is asked for", () => {
  const layout = openLayout();
  layout.show("system");
  expect([layout.shows("system"), layout.shows("clock"), layout.shows("problems")]).toEqual([true, true, false]);
  layout.toggle("problems");
  expect([layout.shows("system"), layout.shows("compare"), layout.shows("problems")]).toEqual([false, true, true]);
});

test("Esc closes Settings, then what was added, and never what the workspace opens on", () => {
  const layout = openLayout();
  layout.show("network");
  layout.show("log");
  layout.closeLatest();
  expect(layout.panelsIn("right")).toEqual(["problems", "compare", "network"]);
  layout.closeLatest();
  layout.closeLatest();
  expect(layout.panelsIn("right")).toEqual(["problems", "compare"]);
});

test.each(["{", '{"version":1,"workspace":7,"live":{"open":["gone"]}}'])("a stored %s gives the defaults", (text) => {
  stored.set("swarmstage.layout", text);
  expect(openLayout().panelsIn("right")).toEqual(["problems", "compare"]);
});
