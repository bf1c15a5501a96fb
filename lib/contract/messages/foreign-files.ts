import { defineMessages, type Wording } from "./define-messages.ts";

const TO_CSV = { en: "Convert it to CSV first.", zh: "请先转换为 CSV。" };
const TO_GPX = { en: "Export it as GPX.", zh: "请导出为 GPX。" };
const TO_KML = {
  en: "Export the mission as KML. If it holds a geofence, import it under Fences.",
  zh: "请将任务导出为 KML。如果其中是电子围栏，请在“围栏”中导入。",
};
const EXPORT_SHOW = { en: "Export the show from the program that made it.", zh: "请在制作它的软件中导出表演。" };
const SAVE_AS_CSV = { en: "Save it as CSV.", zh: "请另存为 CSV。" };
const REPACK = { en: "Unpack it, or pack it as a ZIP.", zh: "请解压，或改用 ZIP 打包。" };

/** A Chinese name that begins with a Latin letter begins with a space. */
function unreadable(en: string, zh: string, remedy: Wording) {
  const cause = `It is ${en}, which cannot be read here.`;
  const api = remedy.api && { api: `${cause} ${remedy.api}` };
  return { en: `${cause} ${remedy.en}`, zh: `这是${zh}，此处无法读取。${remedy.zh}`, ...api };
}

/** Kinds of file that people try and that no reader takes, each with its remedy. */
export const foreignFileMessages = defineMessages({
  foreignUlog: unreadable("a PX4 ULog", " PX4 ULog 日志", {
    en: "Convert it with ulog2csv, and give its table of global positions.",
    zh: "请用 ulog2csv 转换，并提供其中的全球位置表。",
  }),
  foreignDataFlash: unreadable("an ArduPilot DataFlash log", " ArduPilot DataFlash 日志", {
    en: "Make a GPX of it in Mission Planner.",
    zh: "请在 Mission Planner 中将其转换为 GPX。",
  }),
  foreignBlackbox: unreadable("a Betaflight or INAV blackbox log", " Betaflight 或 INAV 黑匣子日志", TO_CSV),
  foreignDjiLog: unreadable("a DJI aircraft log", "大疆飞行器日志", TO_CSV),
  foreignDjiRecord: unreadable("a DJI flight record", "大疆飞行记录", {
    en: "Convert it to CSV first, as Airdata does.",
    zh: "请先用 Airdata 等工具转换为 CSV。",
  }),
  foreignSubtitles: unreadable("a video's subtitles", "视频字幕", TO_CSV),
  foreignFit: unreadable("a Garmin FIT file", "佳明 FIT 文件", TO_GPX),
  foreignTcx: unreadable("a Garmin TCX file", "佳明 TCX 文件", TO_GPX),
  foreignNmea: unreadable("an NMEA log", " NMEA 日志", TO_GPX),
  foreignIgc: unreadable("an IGC flight log", " IGC 飞行日志", TO_GPX),
  foreignRosBag: unreadable("a ROS bag", " ROS bag 文件", TO_CSV),
  foreignWaypoints: unreadable("a ground station's waypoint list", "地面站的航点列表", TO_KML),
  foreignPlan: unreadable("a QGroundControl plan", " QGroundControl 飞行计划", TO_KML),
  foreignSkyb: unreadable("one drone's compiled Skybrush show", "单架无人机的 Skybrush 已编译表演", {
    en: "Give the .skyc that it was made from.",
    zh: "请提供生成它的 .skyc 文件。",
  }),
  foreignBlender: unreadable("a Blender project", " Blender 工程", EXPORT_SHOW),
  foreignModel: unreadable("a 3D model or animation", "三维模型或动画", EXPORT_SHOW),
  foreignGltf: unreadable("a glTF model", " glTF 模型", {
    en: "Add it under Scenery, or export its show from the program that made it.",
    zh: "请在“场景”中添加，或在制作它的软件中导出表演。",
  }),
  foreignPicture: unreadable("a picture", "图片", {
    en: "Add a map or a height map under Scenery.",
    zh: "地图或高度图请在“场景”中添加。",
  }),
  foreignMusic: unreadable("music", "音乐", {
    en: "Add it to a show with “Music…” on the show's card.",
    zh: "请用表演卡片上的“音乐…”将其添加到表演。",
    api: 'Add it to a show with PUT /shows/:id/audio, or "Music…" on its card in the console.',
  }),
  foreignShapefile: unreadable("an ESRI shapefile", " ESRI Shapefile 文件", {
    en: "Export it as GeoJSON or KML, in WGS 84.",
    zh: "请以 WGS 84 坐标导出为 GeoJSON 或 KML。",
  }),
  foreignSpreadsheet: unreadable("a spreadsheet", "电子表格", SAVE_AS_CSV),
  foreignOldOffice: unreadable("an old Office document", "旧版 Office 文档", SAVE_AS_CSV),
  foreignPdf: unreadable("a PDF", " PDF 文档", {
    en: "Give the data that it was made from.",
    zh: "请提供生成它的原始数据。",
  }),
  foreignRar: unreadable("a RAR archive", " RAR 压缩包", REPACK),
  foreignSevenZip: unreadable("a 7-Zip archive", " 7-Zip 压缩包", REPACK),
  foreignGzip: unreadable("a gzip archive", " gzip 压缩包", REPACK),
  foreignUtf16: {
    en: "It is text in {encoding} without a byte-order mark. Choose that text encoding, or save it as UTF-8.",
    zh: "这是不带字节顺序标记的 {encoding} 文本。请选择该文本编码，或另存为 UTF-8。",
    api: "It is text in {encoding} without a byte-order mark. Set {@encoding} to {encoding}, or save it as UTF-8.",
  },
});
