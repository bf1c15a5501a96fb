import { expect, test, vi } from "vitest";
import { loadAllMessages, messageText } from "./messages.ts";
import { language } from "./strings.ts";

vi.mock("#contract/messages/catalog.ts", () => Promise.reject(new Error("the server has gone")));

test("a message whose table is late or lost is still shown, and Chinese says why it is in English", async () => {
  const message = { code: "showNotFound", params: {}, detail: "There is no such show." };
  language.value = "zh";
  expect(messageText(message)).toBe("There is no such show.（中文说明正在加载）");
  await loadAllMessages();
  expect(messageText(message)).toBe("There is no such show.（中文说明未能加载，请重新加载页面）");
  language.value = "en";
  expect(messageText(message)).toBe("There is no such show.");
});
