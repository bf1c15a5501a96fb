// Generates the manual's route tables. After changing an entry, run `npx vitest run lib/contract/endpoints --update`.
// A table stands between `<!-- routes: /a /b -->` and `<!-- /routes -->`. A route goes where its longest prefix is.
import { readdirSync, readFileSync } from "node:fs";
import { posix, resolve, sep } from "node:path";
import { expect, test } from "vitest";
import * as schemas from "../api/schemas.ts";
import { splitRoute } from "./define-endpoints.ts";
import { ENDPOINT_LIST } from "./table.ts";

const TABLE = /(<!-- routes: (.+?) -->\n).*?(<!-- \/routes -->)/gs;
const HEAD = "| Route | Client method | Least role | What it does |\n|---|---|---|---|\n";
/** More fields than this are left to OpenAPI. */
const MOST_FIELDS = 4;

const pages = readdirSync("docs", { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".md"))
  .map((name) => ({ name: name.replaceAll(sep, "/"), text: readFileSync(resolve("docs", name), "utf8") }))
  .filter(({ text }) => text.match(TABLE));
const prefixes = pages.flatMap(({ text }) => [...text.matchAll(TABLE)].flatMap(([, , list]) => list.split(" ")));

function prefixOf(endpoint) {
  const matching = prefixes.filter(
    (prefix) => prefix === "/" || `${splitRoute(endpoint).path}/`.startsWith(`${prefix}/`),
  );
  return matching.sort((a, b) => b.length - a.length)[0];
}

/** Each field's name, and whether it may be left out. */
function fieldsOf(schema) {
  if (!schema) return [];
  if (!schema.shape) return fieldsOf(schema.unwrap?.());
  return Object.entries(schema.shape).map(([name, field]) => ({
    name,
    isOptional: field.safeParse(undefined).success,
  }));
}

function rowOf([name, endpoint], page) {
  const { route, summary, details, role, barredBy, status, isWebSocket } = endpoint;
  const { query, body } = endpoint.schemas?.(schemas) ?? {};
  const asked = fieldsOf(query).map((field, index) => (index < MOST_FIELDS ? `${field.name}=` : "…"));
  const sent = fieldsOf(body).map((field) => (field.isOptional ? `${field.name}?` : field.name));
  const request = [
    `\`${route}${asked.length > 0 ? "?" : ""}${[...new Set(asked)].join("&")}\``,
    ...(sent.length > 0 && sent.length <= MOST_FIELDS ? [`with \`{ ${sent.join(", ")} }\``] : []),
  ];
  const linked = details?.replace(/(?<=\]\()[^)#]+/g, (target) => posix.relative(posix.dirname(page), target));
  const cells = [
    request.join(" "),
    `\`${isWebSocket ? "connect" : name}\``,
    barredBy ? `${role}; barred by ${barredBy === "hold" ? "another's control" : "the lock"}` : role,
    [status ? `${summary} (${status})` : summary, ...(linked ? [linked] : [])].join(". "),
  ];
  return `| ${cells.join(" | ")} |\n`;
}

test.each(pages)("the route tables of $name are up to date", async ({ name, text }) => {
  const current = text.replace(TABLE, (_, opening, list, closing) => {
    const listed = ENDPOINT_LIST.filter(([, endpoint]) => list.split(" ").includes(prefixOf(endpoint)));
    return `${opening}${HEAD}${listed.map((entry) => rowOf(entry, name)).join("")}\n${closing}`;
  });
  await expect(current).toMatchFileSnapshot(resolve("docs", name));
});

test("every route is in one table of the manual, and every prefix has a route", () => {
  expect([...new Set(ENDPOINT_LIST.map(([, endpoint]) => prefixOf(endpoint)))].sort()).toEqual(prefixes.toSorted());
});
