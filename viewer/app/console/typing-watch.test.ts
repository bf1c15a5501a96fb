import { expect, test } from "vitest";
import { TypingWatch } from "./typing-watch.ts";

function typing() {
  const field = { isConnected: true, isDisabled: false, matches: () => field.isDisabled };
  const watch = new TypingWatch();
  watch.typedIn(field as unknown as Element, 0);
  return { field, watch };
}

test.each([{ isConnected: false }, { isDisabled: true }])("keys are strays until a pause, after %o", (change) => {
  const { field, watch } = typing();
  expect(watch.hearKey("a", 100)).toBe(false);
  Object.assign(field, change);
  expect([200, 4000, 8000, 14_000, 14_100].map((atMs) => watch.hearKey(" ", atMs))).toEqual([
    true,
    true,
    true,
    false,
    false,
  ]);
});

test.each(["Enter", "Escape", "Tab"])("shortcuts work at once in a field's place if %s closed it", (key) => {
  const { field, watch } = typing();
  watch.hearKey(key, 100);
  field.isConnected = false;
  expect(watch.hearKey(" ", 200)).toBe(false);
});
