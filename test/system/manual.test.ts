import { existsSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { Stage } from "#client/index.ts";
import { PROBLEMS } from "#contract/problems/catalog.ts";
import { anchorsOf, linksOf, readManual } from "#kit/manual.ts";
import { swarmstage } from "#kit/program.ts";

const pages = readManual();
const pageAt = (path) => pages.find((page) => page.path === path);
const manual = pages.map(({ text }) => text).join("\n");

test("every link leads to a file, and to a heading that it has", () => {
  const links = pages.flatMap((page) => linksOf(page).map((link) => ({ from: page.path, link })));
  const broken = links.filter(({ from, link }) => {
    const [file, anchor] = link.split("#");
    const path = file ? posix.join(posix.dirname(from), file) : from;
    return !existsSync(path) || (anchor && !anchorsOf(pageAt(path)).includes(anchor));
  });
  expect(links.length).toBeGreaterThan(100);
  expect(broken).toEqual([]);
});

test("the README leads to every page", () => {
  const linked = linksOf(pageAt("README.md"));
  expect(pages.map(({ path }) => path).filter((path) => !linked.includes(path))).toEqual(["README.md"]);
});

test("every flag of start is in the manual, and every problem in its troubleshooting", async () => {
  const help = swarmstage(["start", "--help"]);
  await help.exited;
  const flags = help.stdout.match(/^ {2}--[\w-]+/gm).map((flag) => flag.trim());
  expect(flags.filter((flag) => !manual.includes(`\`${flag}`))).toEqual([]);
  const { text } = pageAt("docs/troubleshooting.md");
  expect(Object.keys(PROBLEMS).filter((code) => !text.includes(`\`${code}\``))).toEqual([]);
});

test("the client has every method that stands in for a Blueprint node", () => {
  const methods = [...pageAt("docs/superdronelink.md").text.matchAll(/`(\w+)\(\)`/g)].map(([, name]) => name);
  expect(methods.length).toBeGreaterThan(20);
  expect(methods.filter((name) => typeof Stage.prototype[name] !== "function")).toEqual([]);
});
