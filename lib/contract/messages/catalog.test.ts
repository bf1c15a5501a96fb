import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { auditSentence } from "../endpoints/audit-sentence.ts";
import { problemOf } from "../problems/board.ts";
import { PROBLEMS } from "../problems/catalog.ts";
import { describeProblem } from "../problems/describe-problem.ts";
import { problemFromWire } from "../wire/status-from-wire.ts";
import { describeMessage, detailWithOptionNames, MESSAGE_TABLES } from "./catalog.ts";
import { controlMessages } from "./control.ts";
import { defineMessages, listParams, located } from "./define-messages.ts";
import { flightPathMessages } from "./flight-paths.ts";
import { generalMessages } from "./general.ts";
import { runtimeMessages } from "./runtime.ts";
import { bindingMessages } from "./state.ts";

const entriesOf = (tables) => tables.flatMap(Object.entries).map(([code, { wording }]) => ({ code, ...wording }));
const CODES = entriesOf(MESSAGE_TABLES).map(({ code }) => code);
const ALL = entriesOf([...MESSAGE_TABLES, PROBLEMS]).flatMap((entry) => [entry, ...Object.values(entry.cases ?? {})]);
const namesIn = (template) => [...new Set([...template.matchAll(/\{(\w+)[:}]/g)].map(([, name]) => name))].sort();

test("every table of messages is in the catalog, and no code is in two", async () => {
  const files = readdirSync(import.meta.dirname).filter((name) => !name.endsWith(".test.ts"));
  const modules = await Promise.all(files.map((name) => import(/* @vite-ignore */ `${import.meta.dirname}/${name}`)));
  const tables = modules.flatMap(Object.entries).filter(([name]) => /^(?!define)\w+Messages$/.test(name));
  expect(tables.filter(([, table]) => !MESSAGE_TABLES.includes(table)).map(([name]) => name)).toEqual([]);
  expect(CODES.filter((code, index, codes) => codes.indexOf(code) !== index)).toEqual([]);
});

test("the Chinese has the parameters of the English, and is Chinese", () => {
  expect(ALL.filter(({ en, zh }) => `${namesIn(en)}` !== `${namesIn(zh)}`)).toEqual([]);
  const hasWords = (template) => /\b[a-z]{3,} [a-z]{2,}/.test(template.replace(/\{[^}]*\}/g, ""));
  expect(ALL.filter(({ en, zh }) => hasWords(en) && !/\p{Script=Han}/u.test(zh))).toEqual([]);
});

test("the console's wordings name no route", () => {
  expect(ALL.filter(({ en, zh }) => /\b(GET|PUT|POST|PATCH|DELETE) \//.test(en + zh))).toEqual([]);
});

test("numbers are grouped and counted, lists are joined, and a user's braces stay as they are", () => {
  const { lost } = defineMessages({ lost: { en: "{n:grouped} {n:drone|drones} of {names}.", zh: "" } });
  expect(lost({ n: 1, names: ["a", "{n}"] }).detail).toBe("1 drone of a, {n}.");
  expect(lost({ n: 1234567.1234, names: "$&" }).detail).toBe("1,234,567.1234 drones of $&.");
});

test("nested messages and places follow the language, and an unknown code keeps its sentence", () => {
  const line = generalMessages.fileLine({ file: "a.csv", line: 1200 });
  const message = located("show.zip", located(line, generalMessages.andMore({ first: ["x", "y"], count: 3 })));
  expect(message).toMatchObject({ code: "andMore", detail: "show.zip: a.csv, line 1200: x, y and 3 more" });
  expect(describeMessage(message, "en")).toBe(message.detail);
  expect(describeMessage(message, "zh")).toBe("show.zip：a.csv 第 1200 行：x、y（另有 3 个）");
  expect(describeMessage({ code: "constructor", params: {}, detail: "As it came." }, "zh")).toBe("As it came.");
});

test("an option has the API's name in the detail and its flag on the command line, and a file's name stays", () => {
  const message = located("speedMps.gpx", flightPathMessages.flightPathNeedsSpeed());
  expect(message.detail).toMatch(/^speedMps.gpx: .* Give speedMps,/);
  expect(detailWithOptionNames(message, { speedMps: "--speed" })).toMatch(/^speedMps.gpx: .* Give --speed,/);
});

test("a problem keeps texts for its parameters, and is wholly in its language", () => {
  const reason = runtimeMessages.serviceNotAnswering({ service: "state" });
  const problem = problemFromWire(problemOf("playbackFailed", { count: 1, params: { reason } }));
  expect(problem).toMatchObject({
    message: `Playback has stopped. ${reason.detail}`,
    params: { reason: reason.detail },
  });
  expect(describeProblem(problem, "zh")).toContain("state 服务没有响应");

  const unplaced = problemFromWire(
    problemOf("fencesUnplaced", { count: 3, params: listParams("names", ["a", "b", "c"], 2) }),
  );
  expect(unplaced.message).toContain("a, b and 1 more.");
  expect(describeProblem(unplaced, "zh")).toContain("a, b（另有 1 个）。");
});

test("the names that the program gives are Chinese in Chinese, and a user's own stay", () => {
  const zh = (message) => describeMessage(message, "zh");
  const awaited = bindingMessages.backendAwaited({ backend: "sequencer" });
  expect([awaited.detail, zh(awaited)]).toEqual(["Waiting for sequencer.", "正在等待序列器。"]);
  expect(zh(bindingMessages.backendAwaited({ backend: "orbit" }))).toBe("正在等待 orbit。");
  const holders = ["First admin", "First admin 2", "sequencer", "Local user 2"];
  const shown = holders.map((holder) => zh(controlMessages.holdTaken({ holder })).split("持有")[0]);
  expect(shown).toEqual(["首位管理员", "首位管理员 2", "sequencer ", "Local user 2 "]);
  const unnamed = located("The file", located(generalMessages.fileLine({ file: "Track", line: 3 }), awaited));
  expect(zh(unnamed)).toBe("该文件：轨迹文件第 3 行：正在等待序列器。");
  const entry = { actor: "First admin", code: "bind", params: { drones: "1", backend: "sequencer" }, status: 200 };
  expect(auditSentence(entry, "zh")).toMatch(/^首位管理员[^a-z]+序列器。$/);
});
