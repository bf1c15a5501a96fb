import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { isProse, serverSentences } from "../../../test/kit/server-sentences.ts";
import { CATALOGUE, translator } from "./catalogue.ts";

/** Names of formats and columns, names that are stored as data, and text that only a programmer meets. */
const LEFT_IN_ENGLISH = new Set([
  ...["Drotek JSON", "Drone Show Software PATH", "Drone Show Software PATH3", "Skybrush .skyc", "Vimdrones text"],
  ...["time [msec]", "time (s)", "altitude (m)", "{0} (to port {1})", "All interfaces"],
  ...["Cue {0}", "Waypoint {0}", "{0} (baked)", "First admin", "First admin {0}", "Local user", "Not signed in"],
  ...["{0} ended without a result", "Stop, and give the drones back"],
]);
/** An entry may go on past its source's sentence, with what another part of the server adds to it. */
const ADDED = /( and \{1\} more|(?<=^Line \{0\}): \{1\})$/;

const sentences = serverSentences(fileURLToPath(new URL("../../..", import.meta.url)));
const placeholdersOf = (text: string) => [...text.matchAll(/\{[+#]?(\d)\}/g)].map(([, index]) => index).sort();

test("every sentence that the server can send to the console has its Chinese", () => {
  const missing = [...sentences]
    .filter(([english]) => isProse(english) && !Object.hasOwn(CATALOGUE, english) && !LEFT_IN_ENGLISH.has(english))
    .map(([english, path]) => `${path}: ${english}`);
  const remedy = "Add each to a file in viewer/language/server-zh or, if no user reads it, to LEFT_IN_ENGLISH";
  expect(missing, remedy).toEqual([]);
});

test("every entry is of a sentence that the server has", () => {
  const stale = [...Object.keys(CATALOGUE), ...LEFT_IN_ENGLISH].filter(
    (english) => !sentences.has(english) && !sentences.has(english.replace(ADDED, "")),
  );
  expect(stale, "Reword each as its source now does, in viewer/language/server-zh, or remove it").toEqual([]);
});

test("the Chinese has each placeholder of the English once", () => {
  const unequal = Object.entries(CATALOGUE).filter(
    ([english, chinese]) => placeholdersOf(english).join() !== placeholdersOf(chinese).join(),
  );
  expect(unequal, "Write each {n} of the English in the Chinese, as {n}, {#n} or {+n}").toEqual([]);
});

test("no entry is hidden by another that fits its sentence too", () => {
  const filled = (text: string) => text.replace(/\{[+#]?(\d)\}/g, "7$1");
  const hidden = Object.entries(CATALOGUE).filter(
    ([english, chinese]) => translator.translate(filled(english)) !== filled(chinese),
  );
  expect(hidden, "Word each differently in the source").toEqual([]);
});
