import { validateHeaderValue } from "node:http";
import fc from "fast-check";
import { expect, test } from "vitest";
import { contentDisposition } from "./content-disposition.ts";

test("a Chinese name is kept, with a plain one for old clients", () => {
  expect(contentDisposition("演出 1", "json")).toBe(
    `attachment; filename="__ 1.json"; filename*=UTF-8''%E6%BC%94%E5%87%BA%201.json`,
  );
});

test("no name can break the header or leave the download folder", () => {
  const name = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom('"; x="', "../..\\a", "a\r\nb: c", "\ud800"));
  fc.assert(
    fc.property(name, (text) => {
      const header = contentDisposition(text, "json");
      validateHeaderValue("content-disposition", header);
      expect(header).toMatch(/^attachment; filename="[^"/\\.][^"/\\]*"; filename\*=UTF-8''[^\s"/;']+$/);
    }),
  );
});
