import { expect, test } from "vitest";
import { freePort } from "#kit/ports.ts";
import { until } from "#kit/until.ts";

test("a wait outlasts a server that is not there, but a mistake in the test ends it at once", async () => {
  const url = `http://127.0.0.1:${await freePort()}`;
  const tries = [() => fetch(url), () => "there", () => undefined.field];
  expect(await until("the server", () => tries.shift()())).toBe("there");
  await expect(until("nothing", tries[0])).rejects.toThrow(TypeError);
});
