import type { ShowApproval } from "#client/index.ts";
import { displayName } from "#contract/messages/built-in-names.ts";
import { formatDateTime } from "#ui/language/date-time.ts";
import { defineStrings, language } from "#ui/language/strings.ts";

const strings = defineStrings(
  {
    none: "No version is approved.",
    approved: (version: number, name: string, time: string) => `Version ${version} was approved by ${name}, ${time}. `,
    status: {
      current: "It is loaded, unchanged.",
      otherVersion: "Another version is loaded.",
      edited: "It has been edited since.",
      moved: "The show or the anchor has been moved since, or the site switched.",
    },
  },
  {
    none: "尚无获批准的版本。",
    approved: (version, name, time) => `版本 ${version} 由 ${name} 于 ${time} 批准。`,
    status: {
      current: "当前载入的正是该版本，且未改动。",
      otherVersion: "当前载入的是其他版本。",
      edited: "此后已被编辑。",
      moved: "此后表演或锚点已被移动，或场地已切换。",
    },
  },
);

export function approvalText(approval: ShowApproval | null): string {
  const text = strings();
  if (!approval) return text.none;
  const name = displayName("person", approval.name, language.value);
  return text.approved(approval.version, name, formatDateTime(approval.time)) + text.status[approval.status];
}
