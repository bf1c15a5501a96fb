import { setImmediate as settle } from "node:timers/promises";
import { signal } from "@preact/signals";
import { expect, test } from "vitest";
import type { Readiness } from "#contract/api/readiness-schemas.ts";
import { ReadinessFeed } from "./readiness-feed.ts";

const GO = { tag: "a", verdict: "go" } as Readiness;
const NO_GO = { tag: "b", verdict: "noGo" } as Readiness;

/** A feed that has been told Go, and whose next poll is under way. */
async function openFeed() {
  const polls: { answer(readiness: Readiness | null): void; fail(error: Error): void }[] = [];
  const pollReadiness = () =>
    new Promise<{ readiness: Readiness | null }>((resolve, fail) => {
      polls.push({ answer: (readiness) => resolve({ readiness }), fail });
    });
  const source = { stage: { pollReadiness }, connected: signal(true), visible: signal(true), tick: signal(0) };
  const feed = new ReadinessFeed(source, () => source.tick.peek() * 1000);
  const unsubscribe = feed.current.subscribe(() => {});
  const pass = async (seconds: number) => {
    await settle();
    source.tick.value += seconds;
    return feed.current.value?.verdict;
  };
  polls[0].answer(GO);
  expect(await pass(1)).toBe("go");
  return { feed, source, polls, pass, unsubscribe };
}

test("a verdict lasts while polls confirm it, and not once they go unanswered", async () => {
  const { polls, pass } = await openFeed();
  for (let second = 1; second < 10; second++) {
    polls[second].answer(null);
    expect(await pass(1)).toBe("go");
  }
  expect(await pass(4)).toBeUndefined();
});

test("a failed poll ends the verdict at once, and the next good one brings it back", async () => {
  const { feed, polls, pass } = await openFeed();
  polls[1].fail(new Error("Control is down"));
  expect(await pass(0)).toBeUndefined();
  expect(feed.failure.value).toMatchObject({ message: "Control is down" });
  await pass(3);
  polls[2].answer(NO_GO);
  expect(await pass(0)).toBe("noGo");
});

test.each(["connected", "visible"] as const)("nothing from before the page was last %s is shown", async (name) => {
  const { source, polls, pass } = await openFeed();
  source[name].value = false;
  source[name].value = true;
  polls[1].answer(GO);
  expect(await pass(0)).toBeUndefined();
});

test("a poll that began before a command does not undo the command's answer", async () => {
  const { feed, polls, pass } = await openFeed();
  await feed.adopt(Promise.resolve(NO_GO));
  polls[1].answer(GO);
  expect(await pass(0)).toBe("noGo");
});

test("nothing is asked while nothing shows it", async () => {
  const { polls, pass, unsubscribe } = await openFeed();
  unsubscribe();
  polls[1].answer(null);
  expect(await pass(10)).toBeUndefined();
  expect(polls).toHaveLength(2);
});
