/** Without it, Excel reads UTF-8 as the computer's own code page. */
export const BYTE_ORDER_MARK = "\ufeff";
/** What a spreadsheet would take for a formula, a number, a date or a time. */
const NOT_READ_AS_TEXT = /^\s*[=+\-@＝＋－＠]|^[\t\r]|^\d[\d\s.,:/%eE+-]*$/;

export function textCell(text = ""): string {
  const inert = NOT_READ_AS_TEXT.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
