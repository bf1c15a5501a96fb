import { wording } from "./wording.ts";

/** What the import of a show or a map left out. */
export const IMPORT_REASONS = {
  limitsNotApplied: wording<"names">({
    en: ({ names }) => `Limits of the show's file are unknown or out of range, and were not applied: ${names}.`,
    zh: ({ names }) => `表演文件中的以下限值未知或超出范围，未予应用：${names}。`,
  }),
  fenceNotUnderstood: wording<"name" | "parts">({
    en: ({ name, parts }) =>
      `Part of the file of the fence "${name}" was not understood: ${parts}. Correct the file, or edit the fence.`,
    zh: ({ name, parts }) => `围栏“${name}”的文件中有无法识别的内容：${parts}。请修正文件，或编辑该围栏。`,
  }),
};
