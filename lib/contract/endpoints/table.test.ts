import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { fillPath } from "./define-endpoints.ts";
import { ENDPOINT_LIST } from "./table.ts";

test("every area is in the table, and no name is in two", async () => {
  const files = readdirSync(import.meta.dirname).filter((name) => !name.endsWith(".test.ts"));
  const modules = await Promise.all(files.map((name) => import(/* @vite-ignore */ `${import.meta.dirname}/${name}`)));
  const areas = modules.flatMap(Object.entries).filter(([name]) => /^(?!define)\w+Endpoints$/.test(name));
  expect(areas.flatMap(([, area]) => Object.keys(area)).sort()).toEqual(ENDPOINT_LIST.map(([name]) => name).sort());
});

test("only the commands that store nothing are left out of the audit log", () => {
  const unlogged = ENDPOINT_LIST.filter(([, { route, audit }]) => !route.startsWith("GET ") && !audit);
  expect(unlogged.map(([, { route }]) => route).sort()).toEqual([
    "POST /fences/read",
    "POST /routes/preview",
    "POST /shows/:id/incident-report",
    "POST /timecode-feed",
  ]);
});

test("a parameter cannot add to its path, and a wildcard keeps its slashes", () => {
  expect(fillPath("/assets/:id/*", { id: "a/b?", "*": "c d/%2F*.glb" })).toBe("/assets/a%2Fb%3F/c%20d/%252F*.glb");
});
