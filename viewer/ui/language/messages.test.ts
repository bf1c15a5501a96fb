import { expect, onTestFinished, test } from "vitest";
import { loadAllMessages, messageText } from "./messages.ts";
import { language } from "./strings.ts";

test("a message whose table is lost is still shown, and Chinese says why it is in English", async () => {
  // Other files share these modules.
  onTestFinished(() => {
    language.value = "en";
    return loadAllMessages();
  });
  const message = { code: "showNotFound", params: {}, detail: "There is no such show." };
  await loadAllMessages(Promise.reject(new Error("the server has gone")));
  language.value = "zh";
  expect(messageText(message)).toBe("There is no such show.（中文说明未能加载，请重新加载页面）");
  language.value = "en";
  expect(messageText(message)).toBe("There is no such show.");
});
