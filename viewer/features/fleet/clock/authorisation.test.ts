import { expect, test } from "vitest";
import { describeAuthorisation } from "./authorisation.ts";

test.each([
  [{ live: 500 }, "Start authorised: 500 of 500"],
  [{ none: 500 }, "Start not authorised"],
  [{ rehearsal: 500 }, "Authorised for a rehearsal only"],
  [{ lights: 500 }, "Lights only: no take-off"],
  [{ unknown: 500 }, "Authorisation unknown"],
  [{ live: 499, unknown: 1 }, "499 of 500 authorised · 1 unknown"],
  [{ live: 490, none: 8, lights: 2 }, "490 of 500 authorised · 8 not · 2 lights only"],
])("%j reads %j", (counts, line) => {
  const authorisation = { live: 0, rehearsal: 0, lights: 0, none: 0, unknown: 0, ...counts };
  expect(describeAuthorisation({ aircraft: 500, authorisation })).toEqual({ line, isLive: counts.live === 500 });
});
