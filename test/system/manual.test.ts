import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { PROBLEMS } from "../../lib/problems/catalog.ts";
import { Program, swarmstage } from "../kit/program.ts";
import { startStage } from "../kit/stage.ts";

const pages = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []))];
const read = (page) => readFileSync(page, "utf8");
const manual = pages.map(read).join("\n");

test("every link leads to a file", () => {
  const targets = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!http|#)([^)#]+)/g)].map(([, target]) => join(dirname(page), target)),
  );
  expect(targets.length).toBeGreaterThan(5);
  expect(targets.filter((target) => !existsSync(target))).toEqual([]);
});

test("every flag of start and every problem is in the manual", async () => {
  const help = swarmstage(["start", "--help"]);
  await help.exited;
  const flags = help.stdout.match(/^ {2}--[\w-]+/gm).map((flag) => flag.trim());
  expect([...flags, ...Object.keys(PROBLEMS)].filter((name) => !manual.includes(`\`${name}`))).toEqual([]);
});

test("every route is in the manual, and its client example runs", async () => {
  const stage = await startStage({ flags: ["--demo", "--demo-drones", "12"] });
  onTestFinished(stage.stop);
  const { paths } = await (await fetch(`${stage.url}/api/v1/openapi.json`)).json();
  const routes = Object.keys(paths).map((path) =>
    path
      .replace("/api/v1", "")
      .replace(/{(\w+)}/g, ":$1")
      .replace("{*}", "*"),
  );
  expect(routes.filter((route) => !manual.includes(route))).toEqual([]);

  const [, example] = /```js\n([^\0]*?)```/.exec(read("docs/api.md"));
  const code = example.replace("http://127.0.0.1:8080", stage.url);
  const program = new Program(process.execPath, ["--input-type=module", "--eval", code]);
  expect(await program.exited).toBe(0);
  expect(program.stdout).toMatch(/12 drones; drone 0 is [\d.]+ m up/);
});
