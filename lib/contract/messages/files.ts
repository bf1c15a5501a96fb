import { defineMessages } from "./define-messages.ts";

const ZIP_DAMAGED = {
  en: "The ZIP is cut short or damaged. Copy or export it again.",
  zh: "该 ZIP 不完整或已损坏。请重新复制或导出。",
} as const;

function entryDamaged<Cause extends string>(cause: Cause) {
  return {
    en: "It is damaged in the ZIP. Copy or export the ZIP again.",
    zh: "它在 ZIP 中已损坏。请重新复制或导出该 ZIP。",
    api: `It is damaged in the ZIP (${cause}). Copy or export the ZIP again.`,
  } as const;
}

/** Opening files, folders and ZIPs, whatever they hold. The file's name is put before each. */
export const fileMessages = defineMessages({
  noFileGiven: {
    en: "There is no file. Give a show's file, folder or ZIP.",
    zh: "没有文件。请提供表演的文件、文件夹或 ZIP。",
  },
  fileNotFound: { en: "There is no such file or folder. Check the path.", zh: "该文件或文件夹不存在。请检查路径。" },
  fileUnreadable: {
    en: "It cannot be read. Check its path and its permissions.",
    zh: "无法读取。请检查其路径和权限。",
    api: "It cannot be read ({reason}). Check its path and its permissions.",
  },
  notFileOrFolder: {
    en: "It is neither a file nor a folder. Save it as a file first.",
    zh: "这既不是文件，也不是文件夹。请先保存为文件。",
  },
  filesEmpty: {
    en: "It is empty. Give a show's file, folder or ZIP.",
    zh: "内容为空。请提供表演的文件、文件夹或 ZIP。",
  },
  fileListedTwice: { en: "It is in {container} twice. Keep one.", zh: "它在 {container} 中出现了两次。请只保留一个。" },
  tooManyFiles: {
    en: "It holds over {most} files. Give only the show's.",
    zh: "其中的文件超过 {most} 个。请只提供表演的文件。",
  },
  fileTooLargeForMemory: {
    en: "It is {size}, and such a file may be {most}. Unpack it if it is a ZIP, or export it in smaller files.",
    zh: "文件大小为 {size}，而此类文件最大为 {most}。若是 ZIP，请先解压；否则请分成较小的文件导出。",
  },
  encodingGuessed: {
    en: "The text is not UTF-8, and was read as {encoding}. If names look wrong, choose another text encoding.",
    zh: "文本不是 UTF-8，已按 {encoding} 读取。若名称显示有误，请另选文本编码。",
    api: "The text is not UTF-8, and was read as {encoding}. If names look wrong, set {@encoding} to another.",
  },
  fileNotJson: {
    en: "It is not valid JSON. Export it again.",
    zh: "不是有效的 JSON。请重新导出。",
    api: "It is not valid JSON ({reason}). Export it again.",
  },

  severalZips: {
    en: "It holds {count} archives, such as {first} and {second}. Import one at a time.",
    zh: "其中有 {count} 个压缩包，如 {first} 和 {second}。请逐个导入。",
  },
  zipsTooDeep: {
    en: "It has ZIPs over {most} deep. Give the innermost.",
    zh: "ZIP 嵌套超过 {most} 层。请提供最内层的那个。",
  },
  zipTooLarge: {
    en: "It inflates to over {most}. Export the show at a lower rate, or in parts.",
    zh: "解压后超过 {most}。请以较低的帧率导出表演，或分段导出。",
  },
  zipEncrypted: { en: "The ZIP is encrypted. Save it without a password.", zh: "该 ZIP 已加密。请不设密码重新保存。" },
  zipEntryOutside: {
    en: "Its entry {name} leaves the archive. Make the ZIP again from the show's folder.",
    zh: "其中的条目 {name} 指向压缩包之外。请用表演的文件夹重新制作 ZIP。",
  },
  zipEndMissing: {
    ...ZIP_DAMAGED,
    api: "The ZIP is cut short or damaged (End of central directory record signature not found). Copy or export it again.",
  },
  zipDirectoryCutShort: {
    ...ZIP_DAMAGED,
    api: "The ZIP is cut short or damaged (its directory runs past its end). Copy or export it again.",
  },
  zipDirectoryDamaged: ZIP_DAMAGED,
  zipSplit: {
    en: "The ZIP is one part of a split archive. Make it again as one file.",
    zh: "该 ZIP 是分卷压缩包的一部分。请重新压缩为单个文件。",
  },
  zipMethodUnknown: {
    en: "It is compressed by method {method}, which cannot be read. Make the ZIP again with Deflate, or give the unpacked folder.",
    zh: "它使用压缩方法 {method}，无法读取。请用 Deflate 重新制作 ZIP，或提供解压后的文件夹。",
  },
  zipEntryOverflows: {
    en: "It inflates past the {bytes} bytes that the ZIP declares. Make the ZIP again.",
    zh: "解压后超过了 ZIP 声明的 {bytes} 字节。请重新制作 ZIP。",
  },
  zipEntryCutShort: entryDamaged("it is cut short"),
  zipEntryHeaderMissing: entryDamaged("its header is missing"),
  zipEntryChecksumWrong: entryDamaged("its checksum is wrong"),
  zipEntryNotDeflate: entryDamaged("{zlibError}"),
});
