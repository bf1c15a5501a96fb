import { expect, test } from "vitest";
import { broadcastSockets, multicastSockets } from "./group-sockets.ts";

const OWN = [
  { address: "2.0.0.9", netmask: "255.0.0.0", cidr: "2.0.0.9/8" },
  { address: "::1", netmask: "ffff::", cidr: "::1/128" },
];
const GROUPS = ["239.255.0.1", "239.255.0.2"];
const placesOf = (sockets: { host: string; port: number }[]) => sockets.map(({ host, port }) => `${host}:${port}`);

test.each([
  ["win32", "2.0.0.9", ["2.0.0.9:5568"]],
  ["linux", "2.0.0.9", ["239.255.0.1:5568", "239.255.0.2:5568"]],
  ["linux", "0.0.0.0", ["239.255.0.1:0", "239.255.0.2:0"]],
  ["darwin", "0.0.0.0", ["239.255.0.1:5568", "239.255.0.2:5568"]],
  ["linux", "::1", []],
] as const)("on %s, multicast for %s is joined by sockets at %j", (platform, host, places) => {
  expect(placesOf(multicastSockets({ host, port: 5568 }, GROUPS, OWN, platform))).toEqual(places);
});

test("a port on one address also listens on that network's broadcast address, except on Windows", () => {
  const main = { host: "2.0.0.9", port: 6454 };
  expect(placesOf(broadcastSockets(main, OWN, "linux"))).toEqual(["2.255.255.255:6454"]);
  expect(broadcastSockets(main, OWN, "win32")).toEqual([]);
  expect(broadcastSockets({ ...main, host: "0.0.0.0" }, OWN, "linux")).toEqual([]);
});
