import { defineMessages } from "./define-messages.ts";

/** Reading a slot table from CSV. */
export const slotCsvMessages = defineMessages({
  slotCsvNoColumns: {
    en: 'The file has no columns that are plainly slots and aircraft. Save it as CSV, with the columns "slot" and "aircraft".',
    zh: "文件中没有明确表示机位和飞行器的列。请保存为 CSV，并包含“slot”和“aircraft”两列。",
  },
  slotCsvQuoteOpen: {
    en: "Line {line}: a quote is never closed. Close it.",
    zh: "第 {line} 行：引号未闭合。请补上引号。",
  },
  slotCsvNoRows: {
    en: "The file gives no slot an aircraft. Fill in its rows.",
    zh: "文件没有为任何机位分配飞行器。请填写各行。",
  },
  slotCsvBadSlot: {
    en: "Line {line}: the slot is {cell}. Give a whole number from 0 to {most}, in digits alone.",
    zh: "第 {line} 行：机位为 {cell}。请只用数字填写 0 至 {most} 的整数。",
  },
  slotCsvBadAircraft: {
    en: "Line {line}: the aircraft is {cell}. Give a whole number from 0 to {most}, in digits alone.",
    zh: "第 {line} 行：飞行器为 {cell}。请只用数字填写 0 至 {most} 的整数。",
  },
  slotCsvColumnsAssumed: {
    en: "No heading was understood, so the first column was taken for the slot.",
    zh: "无法识别任何列名，已将第一列视为机位。",
  },
  slotCsvUnflownSlots: {
    en: "Slots that the file gives no aircraft: {slots}.",
    zh: "文件中未分配飞行器的机位：{slots}。",
  },
  slotCsvSpareAircraft: {
    en: "Aircraft that the file gives no slot: {aircraft}.",
    zh: "文件中未分配机位的飞行器：{aircraft}。",
  },
});
