import { expect, test } from "vitest";
import { readPasted, shareAddresses, shareLink, splitFragment } from "./share-link.ts";

test("the token leaves a fragment, and the rest stays as it was written", () => {
  expect(splitFragment("#eye=1,2%2C3&token=a+b&kiosk")).toEqual({ token: "a+b", rest: "#eye=1,2%2C3&kiosk" });
  expect(splitFragment("#kiosk")).toEqual({ token: undefined, rest: "#kiosk" });
});

test("a link gives back the token that it was made of", () => {
  expect(readPasted(` ${shareLink("http://10.0.0.2:8080/", "a&b#c%", true)}\n`)).toEqual({
    token: "a&b#c%",
    rest: "#kiosk",
  });
});

test.each(["", "  ", "http://10.0.0.2:8080/", "http://10.0.0.2/#token=", "two\nlines"])(
  "%j holds no token",
  (pasted) => {
    expect(readPasted(pasted).token).toBeUndefined();
  },
);

test("a link is on loopback only when there is no other address", () => {
  const lan = "http://10.0.0.2:8080";
  expect(shareAddresses("http://localhost:8080/", [lan])).toEqual([lan]);
  expect(shareAddresses("https://stage.lan/", [lan])).toEqual(["https://stage.lan", lan]);
  expect(shareAddresses("http://[::1]:8080/", [])).toEqual(["http://[::1]:8080"]);
});
