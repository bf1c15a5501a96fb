import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { testFolder } from "#kit/folder.ts";
import { XmlReader } from "./xml-reader.ts";

/** The text of each element that has any, by its name, and the element in which the file ends. */
function read(source: string) {
  const xml = new XmlReader(source, "a.xml");
  const texts: Record<string, string> = {};
  return xml.read(() => ({
    end: (name) => void (xml.text && Object.assign(texts, { [name]: xml.text })),
    finish: () => ({ ...texts, ...(xml.parent && { cutIn: xml.parent, rest: xml.text }) }),
  }));
}

test.each([
  ["entities and CDATA", "<a>&lt;&#233;<![CDATA[ & <b>]]></a>", { a: "<é & <b>" }],
  ["bare ampersands", '<a><b x="?p&q">R&D</b><c>; &nbsp;</c></a>', { b: "R&D", c: "; &nbsp;" }],
  ["a less-than sign", "<a>1 < 2</a>", { a: "1 < 2" }],
  ["undeclared prefixes", "<k:a><gx:b>1</gx:b></k:a>", { b: "1" }],
  [
    "HTML in a description",
    "<a><description>x<br></p></description><b>1</b></a>",
    { description: "x<br></p>", b: "1" },
  ],
  ["an empty description", "<a><description /><desc/><b>1</b></a>", { b: "1" }],
  ["a description in a comment", "<a><!-- <desc> --><b>1</b></a>", { b: "1" }],
  ["markup in a name", "<a><name><b>No-fly</b> zone</name><c>1</c></a>", { name: "No-fly zone", c: "1" }],
  ["padding around the root", '\n<?xml version="1.0"?><a>1</a>\0\0', { a: "1" }],
  ["a file that is cut short", "<a><b>1</b><c>2 3", { b: "1", cutIn: "c", rest: "2 3" }],
])("it reads %s", (_, source, expected) => expect(read(source)).toEqual(expected));

test("entities that a file declares are never expanded", async () => {
  const folder = await testFolder();
  writeFileSync(join(folder, "other.txt"), "other");
  const entities = `<!ENTITY x SYSTEM "${pathToFileURL(join(folder, "other.txt"))}"><!ENTITY y "inner">`;
  expect(read(`<!DOCTYPE a [${entities}]><a>&x;&y;</a>`)).toEqual({ a: "&x;&y;" });
});

test.each([
  ["<a>\n<b></a>", "line 2: It is not valid XML: <b> is not closed"],
  ["<a></a></b>", "</b> closes nothing"],
  ["<a><b<c></a>", '"<b<c></a>" is no tag'],
  ["<a><b c<d></a>", '"<b c<d></a>" is no tag'],
  ["<a><b>1</b]></a>", '"</b]></a>" is no tag'],
  ["<a>".repeat(201), "<a> is not closed"],
])("broken nesting is refused (%#)", (source, message) => expect(() => read(source)).toThrow(message));

test("damaged CDATA is refused, since a ceiling inside it would pass for an HTML tag and be lost", () => {
  expect(() => read("<a><description><![CDAT[Ceiling: 50 m]]></description></a>")).toThrow(/a\.xml, line 1/);
});
