// An aircraft's own log, recognised by its content: `.bin` and `.log` are common endings.
import { onboardLogMessages } from "#contract/messages/onboard-logs.ts";
import { isDataFlash, readDataFlash } from "./dataflash/binary.ts";
import { isDataFlashText, readDataFlashText } from "./dataflash/text.ts";
import type { OnboardFormat, OnboardLog } from "./log/onboard-log.ts";
import { isULog, readULog } from "./ulog/container.ts";

/** `detectOnboardLog` looks no further. */
export const ONBOARD_HEAD_BYTES = 16_384;

const READERS = { dataflash: readDataFlash, dataflashText: readDataFlashText, ulog: readULog };

export function detectOnboardLog(bytes: Uint8Array): OnboardFormat | null {
  const head = bytes.subarray(0, ONBOARD_HEAD_BYTES);
  // An archive may hold a log uncompressed.
  if (head[0] === 0x50 && head[1] === 0x4b) return null;
  if (isULog(head)) return "ulog";
  if (isDataFlash(head)) return "dataflash";
  return isDataFlashText(head) ? "dataflashText" : null;
}

/** Gives what the file has, and says the rest in `notes`. No content makes it throw, and it keeps none of `bytes`. */
export function readOnboardLog(bytes: Uint8Array): OnboardLog {
  const format = detectOnboardLog(bytes);
  if (format) return { format, ...READERS[format](bytes) };
  const { onboardEmpty, onboardUnrecognised } = onboardLogMessages;
  return { format, boots: [], notes: [bytes.length === 0 ? onboardEmpty() : onboardUnrecognised()] };
}
