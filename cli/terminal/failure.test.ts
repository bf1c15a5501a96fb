import { expect, test } from "vitest";
import { flightPathMessages } from "#contract/messages/flight-paths.ts";
import { foreignFileMessages } from "#contract/messages/foreign-files.ts";
import { importMessages } from "#contract/messages/show-import.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { describeFailure } from "./failure.ts";

test.each([
  ["Give --speed,", flightPathMessages.flightPathNeedsSpeed()],
  ["Set --encoding to utf-16le", foreignFileMessages.foreignUtf16({ encoding: "utf-16le" })],
  ["Give a lower --first-id.", importMessages.tooFewIdsAfterFirst({ count: 1, first: 9, last: 9 })],
])("a refusal names the flag for an option: %s", (remedy, reason) => {
  expect(describeFailure(new RequestFailure(400, reason))).toContain(remedy);
});
