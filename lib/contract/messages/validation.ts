import { defineMessages } from "./define-messages.ts";

/**
 * What is wrong with one field of a request or a file. `field` is its path, which the console shows as a label, and
 * `minimum` and `maximum` are in the field's unit. The API's `detail` is the schema's own sentence: see `issueMessage`.
 */
export const validationMessages = defineMessages({
  /** For a message of another table that names a field. */
  namedField: { en: "{field}", zh: "{field}" },
  fieldMissing: { en: "{field}: give a value.", zh: "{field}：请填写此项。" },
  fieldUnknown: {
    en: "{field}: there is no setting {keys}. Check the spelling, or leave it out.",
    zh: "{field}：没有 {keys} 这一项。请检查拼写，或将其去掉。",
  },
  fieldInvalid: { en: "{field}: this value cannot be used.", zh: "{field}：该值无效。" },
  notNumber: { en: "{field}: give a number.", zh: "{field}：请输入数字。" },
  notWholeNumber: { en: "{field}: give a whole number.", zh: "{field}：请输入整数。" },
  notAnOption: { en: "{field}: choose one of {options}.", zh: "{field}：请从 {options} 中选择。" },
  numberTooLarge: { en: "{field}: at most {maximum}.", zh: "{field}：最大为 {maximum}。" },
  numberTooSmall: { en: "{field}: at least {minimum}.", zh: "{field}：最小为 {minimum}。" },
  numberNotBelow: { en: "{field}: less than {maximum}.", zh: "{field}：须小于 {maximum}。" },
  numberNotAbove: { en: "{field}: more than {minimum}.", zh: "{field}：须大于 {minimum}。" },
  textTooLong: { en: "{field}: at most {most:grouped} characters.", zh: "{field}：最多 {most:grouped} 个字符。" },
  listTooLong: { en: "{field}: at most {most:grouped}.", zh: "{field}：最多 {most:grouped} 项。" },
  listTooShort: { en: "{field}: at least {least:grouped}.", zh: "{field}：至少 {least:grouped} 项。" },
  listedTwice: { en: "{field}: it is in the list already.", zh: "{field}：列表中已有该项。" },
  notIdRanges: {
    en: "{field}: give ids from 0 to 65535, like 1,5-9.",
    zh: "{field}：请输入 0 到 65535 的编号，例如 1,5-9。",
  },
  notEncoding: {
    en: "{field}: give a name such as utf-8, utf-16le, gbk or windows-1252.",
    zh: "{field}：请输入编码名称，例如 utf-8、utf-16le、gbk 或 windows-1252。",
  },
  notOwnAddress: {
    en: "{field}: give an IP address of the machine, or 0.0.0.0 for all its networks.",
    zh: "{field}：请输入该主机的 IP 地址，或用 0.0.0.0 表示所有网络。",
  },
  notAddressOrRange: {
    en: "{field}: give an IP address, like 192.168.1.20, or a range, like 192.168.1.0/24.",
    zh: "{field}：请输入 IP 地址（如 192.168.1.20）或网段（如 192.168.1.0/24）。",
  },
  notHost: {
    en: "{field}: give the IP address or the name of one machine.",
    zh: "{field}：请输入一台设备的 IP 地址或名称。",
  },
  notHostAndPort: {
    en: "{field}: give an address and a port from 1 to 65535, like 192.168.1.30:14555.",
    zh: "{field}：请输入地址和 1 到 65535 的端口，例如 192.168.1.30:14555。",
  },
  notPlace: {
    en: "{field}: give degrees north and east, and perhaps metres above sea level, like 39.9042,116.4074,50.",
    zh: "{field}：请输入北纬和东经的度数，可再加海拔米数，例如 39.9042,116.4074,50。",
  },
  timeTaken: {
    en: "{field}: another is at this time. Give each its own.",
    zh: "{field}：该时刻已有另一项。请为每一项设置不同的时间。",
  },
  cameraIdTaken: {
    en: "{field}: another camera has this id. Give each its own.",
    zh: "{field}：另一个机位已使用该标识。请为每个机位设置不同的标识。",
  },
  notCameraId: {
    en: "{field}: the track has no such camera. Choose one of its own.",
    zh: "{field}：镜头轨道中没有该机位。请选择已有的机位。",
  },
  aimedAtItself: {
    en: "{field}: a camera cannot aim at its own place. Move one of the two.",
    zh: "{field}：机位不能对准自身所在的位置。请移动机位或目标点。",
  },
  ceilingNotAboveFloor: { en: "{field}: it must be above the floor.", zh: "{field}：须高于下限。" },
});

/**
 * The options of a refinement, which zod's own issue codes cannot tell from any other. `error` is the API's remedy.
 *
 *     z.string().refine(isHost, refusedAs("notHost", "Give the IP address or the name of one machine"))
 */
export function refusedAs(code: keyof typeof validationMessages, error: string) {
  return { error, params: { code } };
}
