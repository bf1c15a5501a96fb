import { hostname } from "node:os";
import { expect, test } from "vitest";
import { SiteGuard } from "./site-guard.ts";

const guard = new SiteGuard(["Stage.Example:8443"]);
const refusal = (headers, url = "/api/v1/stats") => guard.refusal({ method: "GET", url, headers })?.detail;

test.each(["localhost:8080", "127.0.0.1", "[::1]:80", `${hostname()}:8080`, "stage.example"])("%s is ours", (host) => {
  expect(refusal({ host })).toBeUndefined();
  expect(refusal({ host, origin: `http://${host}` })).toBeUndefined();
});

test.each(["evil.example", "127.0.0.1.evil.example", "evil.example@localhost", "localhost/x", ""])(
  "Host %j is refused, naming the flag",
  (host) => expect(refusal({ host })).toMatch(/--allowed-host/),
);

test.each(["http://evil.example", "http://localhost:3000", "null", "file://"])("a page at %s is refused", (origin) => {
  expect(refusal({ host: "localhost:8080", origin })).toMatch(/another site/);
});

test("another site may link to the page, but not load the API or frame the page", () => {
  const from = (dest) => ({ host: "localhost", "sec-fetch-site": "cross-site", "sec-fetch-dest": dest });
  expect(refusal(from("document"), "/")).toBeUndefined();
  expect(refusal(from("iframe"), "/")).toMatch(/another site/);
  expect(refusal(from("script"))).toMatch(/another site/);
});
