import { expect, test } from "vitest";
import { LastPicture } from "./last-picture.ts";

const HOUR_MS = 3_600_000;
const feedsAt = (sampledAtMs: number) => [{ mode: "live" as const, sampledAtMs, intervalMs: 100 }];

function pictureOfTwoDrones(): LastPicture {
  const picture = new LastPicture();
  picture.see({ count: 2, feeds: feedsAt(1000), timeMs: 1010 });
  return picture;
}

test("it is kept from when its sender stops, while the drones are lost, until fresh data comes", () => {
  const picture = pictureOfTwoDrones();
  picture.review(1500);
  expect(picture.isKept).toBe(false);
  picture.see({ count: 0, feeds: feedsAt(1000), timeMs: 6000 });
  picture.review(HOUR_MS);
  expect(picture.isKept).toBe(true);
  picture.see({ count: 1, feeds: feedsAt(HOUR_MS), timeMs: HOUR_MS });
  expect(picture.isKept).toBe(false);
});

test("it outlasts a server that returns empty, even with an earlier clock", () => {
  const picture = pictureOfTwoDrones();
  picture.noteDisconnection();
  picture.see({ count: 0, feeds: [], timeMs: 0 });
  picture.review(HOUR_MS);
  expect(picture.isKept).toBe(true);
});

test("a show that is stopped leaves no picture", () => {
  const picture = pictureOfTwoDrones();
  picture.see({ count: 0, feeds: [], timeMs: 1100 });
  picture.review(HOUR_MS);
  expect(picture.isKept).toBe(false);
});

test.each([
  ["goes when the drones are cleared", { problems: [], epoch: "first" }, false],
  ["stays if a service is then found to be down", { problems: [{ code: "serviceDown" }], epoch: "first" }, true],
  ["stays if state has restarted before anything missed it", { problems: [], epoch: "second" }, true],
])("a kept picture %s", (_, status, isKept) => {
  const picture = pictureOfTwoDrones();
  picture.seeStatus({ problems: [], epoch: "first" });
  picture.see({ count: 0, feeds: [], timeMs: 3000 });
  picture.review(4000);
  picture.seeStatus(status);
  picture.review(HOUR_MS);
  expect(picture.isKept).toBe(isKept);
});

test("one sender that goes on keeps the picture live", () => {
  const picture = pictureOfTwoDrones();
  picture.see({ count: 1, feeds: [...feedsAt(1000), ...feedsAt(9000)], timeMs: 9000 });
  picture.review(9100);
  expect(picture.isKept).toBe(false);
});
