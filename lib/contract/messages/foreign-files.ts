import { defineMessages } from "./define-messages.ts";

/** Kinds of file that people try and that no reader takes, each with its remedy. */
export const foreignFileMessages = defineMessages({
  foreignUlog: {
    en: "It is a PX4 ULog, which cannot be read here. Convert it with ulog2csv, and give its table of global positions.",
    zh: "这是 PX4 ULog 日志，此处无法读取。请用 ulog2csv 转换，并提供其中的全球位置表。",
  },
  foreignDataFlash: {
    en: "It is an ArduPilot DataFlash log, which cannot be read here. Make a GPX of it in Mission Planner.",
    zh: "这是 ArduPilot DataFlash 日志，此处无法读取。请在 Mission Planner 中将其转换为 GPX。",
  },
  foreignBlackbox: {
    en: "It is a Betaflight or INAV blackbox log, which cannot be read here. Convert it to CSV first.",
    zh: "这是 Betaflight 或 INAV 黑匣子日志，此处无法读取。请先转换为 CSV。",
  },
  foreignDjiLog: {
    en: "It is a DJI aircraft log, which cannot be read here. Convert it to CSV first.",
    zh: "这是大疆飞行器日志，此处无法读取。请先转换为 CSV。",
  },
  foreignDjiRecord: {
    en: "It is a DJI flight record, which cannot be read here. Convert it to CSV first, as Airdata does.",
    zh: "这是大疆飞行记录，此处无法读取。请先用 Airdata 等工具转换为 CSV。",
  },
  foreignSubtitles: {
    en: "It is a video's subtitles, which cannot be read here. Convert it to CSV first.",
    zh: "这是视频字幕，此处无法读取。请先转换为 CSV。",
  },
  foreignFit: {
    en: "It is a Garmin FIT file, which cannot be read here. Export it as GPX.",
    zh: "这是佳明 FIT 文件，此处无法读取。请导出为 GPX。",
  },
  foreignTcx: {
    en: "It is a Garmin TCX file, which cannot be read here. Export it as GPX.",
    zh: "这是佳明 TCX 文件，此处无法读取。请导出为 GPX。",
  },
  foreignNmea: {
    en: "It is an NMEA log, which cannot be read here. Export it as GPX.",
    zh: "这是 NMEA 日志，此处无法读取。请导出为 GPX。",
  },
  foreignIgc: {
    en: "It is an IGC flight log, which cannot be read here. Export it as GPX.",
    zh: "这是 IGC 飞行日志，此处无法读取。请导出为 GPX。",
  },
  foreignRosBag: {
    en: "It is a ROS bag, which cannot be read here. Convert it to CSV first.",
    zh: "这是 ROS bag 文件，此处无法读取。请先转换为 CSV。",
  },
  foreignWaypoints: {
    en: "It is a ground station's waypoint list, which cannot be read here. Export the mission as KML.",
    zh: "这是地面站的航点列表，此处无法读取。请将任务导出为 KML。",
  },
  foreignPlan: {
    en: "It is a QGroundControl plan, which cannot be read here. Export the mission as KML.",
    zh: "这是 QGroundControl 飞行计划，此处无法读取。请将任务导出为 KML。",
  },
  foreignSkyb: {
    en: "It is one drone's compiled Skybrush show, which cannot be read here. Give the .skyc that it was made from.",
    zh: "这是单架无人机的 Skybrush 已编译表演，此处无法读取。请提供生成它的 .skyc 文件。",
  },
  foreignBlender: {
    en: "It is a Blender project, which cannot be read here. Export the show from the program that made it.",
    zh: "这是 Blender 工程，此处无法读取。请在制作它的软件中导出表演。",
  },
  foreignModel: {
    en: "It is a 3D model or animation, which cannot be read here. Export the show from the program that made it.",
    zh: "这是三维模型或动画，此处无法读取。请在制作它的软件中导出表演。",
  },
  foreignShapefile: {
    en: "It is an ESRI shapefile, which cannot be read here. Export it as GeoJSON or KML, in WGS 84.",
    zh: "这是 ESRI Shapefile 文件，此处无法读取。请以 WGS 84 坐标导出为 GeoJSON 或 KML。",
  },
  foreignSpreadsheet: {
    en: "It is a spreadsheet, which cannot be read here. Save it as CSV.",
    zh: "这是电子表格，此处无法读取。请另存为 CSV。",
  },
  foreignOldOffice: {
    en: "It is an old Office document, which cannot be read here. Save it as CSV.",
    zh: "这是旧版 Office 文档，此处无法读取。请另存为 CSV。",
  },
  foreignPdf: {
    en: "It is a PDF, which cannot be read here. Give the data that it was made from.",
    zh: "这是 PDF 文档，此处无法读取。请提供生成它的原始数据。",
  },
  foreignRar: {
    en: "It is a RAR archive, which cannot be read here. Unpack it, or pack it as a ZIP.",
    zh: "这是 RAR 压缩包，此处无法读取。请解压，或改用 ZIP 打包。",
  },
  foreignSevenZip: {
    en: "It is a 7-Zip archive, which cannot be read here. Unpack it, or pack it as a ZIP.",
    zh: "这是 7-Zip 压缩包，此处无法读取。请解压，或改用 ZIP 打包。",
  },
  foreignGzip: {
    en: "It is a gzip archive, which cannot be read here. Unpack it, or pack it as a ZIP.",
    zh: "这是 gzip 压缩包，此处无法读取。请解压，或改用 ZIP 打包。",
  },
  foreignUtf16: {
    en: "It is text in {encoding} without a byte-order mark. Choose that text encoding, or save it as UTF-8.",
    zh: "这是不带字节顺序标记的 {encoding} 文本。请选择该文本编码，或另存为 UTF-8。",
    api: "It is text in {encoding} without a byte-order mark. Set {@encoding} to {encoding}, or save it as UTF-8.",
  },
});
