import { defineMessages, withRemedy } from "./define-messages.ts";

const WRITE_DECIMAL = { en: "Write it like 47.3769.", zh: "请按 47.3769 的格式书写。" };
const GIVE_LOG = {
  en: 'Give GPX, KML, KMZ, GeoJSON, or a CSV with columns named "latitude" and "longitude".',
  zh: "请提供 GPX、KML、KMZ、GeoJSON，或含有“latitude”和“longitude”两列的 CSV。",
};

/** Reading a GPS log: the file, and then each format. */
export const gpsLogMessages = defineMessages({
  ...withRemedy(GIVE_LOG, {
    gpsLogEmpty: { en: "It is empty.", zh: "文件为空。" },
    gpsLogUnknownFormat: { en: "It is not a GPS track that can be read.", zh: "这不是可读取的 GPS 轨迹。" },
    gpsLogOtherXml: { en: "It is XML, but neither GPX nor KML.", zh: "这是 XML，但既不是 GPX，也不是 KML。" },
  }),
  gpsLogBinary: {
    en: 'It is not a GPS track that can be read. Give GPX, KML, KMZ, GeoJSON, or a CSV with columns named "latitude" and "longitude". Convert a DJI log or a spreadsheet to CSV first.',
    zh: "这不是可读取的 GPS 轨迹。请提供 GPX、KML、KMZ、GeoJSON，或含有“latitude”和“longitude”两列的 CSV。大疆日志或电子表格请先转换为 CSV。",
  },
  gpsLogTooLarge: {
    en: "It is {size}, and a track may be {most}. Export one flight.",
    zh: "文件大小为 {size}，而轨迹最大为 {most}。请只导出一次飞行。",
  },

  gpsLogTooManyPoints: {
    en: "It has over {most:grouped} points. Export one flight.",
    zh: "其中超过 {most:grouped} 个点。请只导出一次飞行。",
  },
  gpsLogZipAmbiguous: {
    en: "The ZIP holds {count} GPS tracks. Unpack it, and give one.",
    zh: "该 ZIP 中有 {count} 条 GPS 轨迹。请解压后提供其中一条。",
  },
  gpsLogCutShort: {
    en: "The file is cut short. It was read up to its last whole point.",
    zh: "文件不完整。已读取到最后一个完整的点。",
  },
  gpsLogCutBeforeTrack: {
    en: "It is cut short before its track begins. Export the flight's path again.",
    zh: "文件在轨迹开始之前就中断了。请重新导出飞行轨迹。",
  },
  gpsLogNoTrack: {
    en: "It holds no track or line. Export the flight's path again.",
    zh: "其中没有轨迹或线。请重新导出飞行轨迹。",
  },
  gpsLogPlacesJoined: {
    en: "The file has no line, so its {count} places were joined in their order.",
    zh: "文件中没有线，因此已将其 {count} 个地点依次相连。",
  },
  gpsLogNoSuchTrack: {
    en: "It has no track {track}. Choose from {tracks}.",
    zh: "其中没有轨迹 {track}。请从以下各项中选择：{tracks}。",
  },
  gpsLogLongestTrackRead: {
    en: "The file has {count} tracks: {tracks}. The longest, {track}, was read.",
    zh: "文件中有 {count} 条轨迹：{tracks}。已读取最长的一条，即第 {track} 条。",
  },
  gpsTrackListed: { en: "{label} ({count:grouped} {count:point|points})", zh: "{label}（{count:grouped} 个点）" },
  gpsTracksUpTo: { en: "{tracks} and so on to {last}", zh: "{tracks}，直至第 {last} 条" },

  // GPX and KML
  ...withRemedy(WRITE_DECIMAL, {
    gpsBadLatitude: { en: "The latitude {text} is not a number.", zh: "纬度 {text} 不是数字。" },
    gpsBadLongitude: { en: "The longitude {text} is not a number.", zh: "经度 {text} 不是数字。" },
    gpsBadHeight: { en: "The height {text} is not a number.", zh: "高度 {text} 不是数字。" },
  }),
  gpsBadTime: {
    en: "{text} is not a time. Write it like 2024-05-17T20:30:00Z.",
    zh: "{text} 不是时间。请按 2024-05-17T20:30:00Z 的格式书写。",
  },
  gpxPointUnclosed: {
    en: "The <{element}> before this one is not closed. Add </{element}>.",
    zh: "前一个 <{element}> 未闭合。请补上 </{element}>。",
  },
  kmlTrackTimesMismatch: {
    en: "The track has {times} <when> and {points} <gx:coord>. Give one of each a point.",
    zh: "该轨迹有 {times} 个 <when> 和 {points} 个 <gx:coord>。每个点应各有一个。",
  },
  kmlTrackBadPoint: {
    en: "{text} is not a point. Give longitude, latitude and height, with decimal points.",
    zh: "{text} 不是坐标点。请提供经度、纬度和高度，小数符号用小数点。",
  },
  kmlMixedAltitudeModes: {
    en: "Its parts measure height differently. All were read as the first: {mode}.",
    zh: "各部分的高度基准不一致。已全部按第一部分的基准读取：{mode}。",
  },
  kmlClampedHeightsKept: {
    en: "The file lays the track on the ground. Its heights were kept, as above sea level.",
    zh: "文件将轨迹设为贴地。其高度已保留，并视为海拔。",
  },

  // GeoJSON
  geoJsonBadPoint: {
    en: "In feature {feature}, point {point} is {value}. Give [longitude, latitude, height].",
    zh: "第 {feature} 个要素：第 {point} 个点为 {value}。请提供 [经度, 纬度, 高度]。",
  },
  geoJsonBadTime: {
    en: "In feature {feature}, the time of point {point} is {value}. Write it like 2024-05-17T20:30:00Z.",
    zh: "第 {feature} 个要素：第 {point} 个点的时间为 {value}。请按 2024-05-17T20:30:00Z 的格式书写。",
  },
  geoJsonBadType: {
    en: 'In feature {feature}, the type {type} is not GeoJSON\'s. Write "LineString".',
    zh: "第 {feature} 个要素：{type} 不是 GeoJSON 的类型。请写成“LineString”。",
  },
  geoJsonNoCoordinates: {
    en: "In feature {feature}, the {type} has no coordinates. Give a list of points.",
    zh: "第 {feature} 个要素：{type} 没有坐标。请提供点的列表。",
  },
  geoJsonTimesMismatch: {
    en: "In feature {feature}, there are {times} times for {points} points. Give one for each.",
    zh: "第 {feature} 个要素：有 {points} 个点，却有 {times} 个时间。请为每个点提供一个时间。",
  },

  // CSV
  gpsCsvNoPosition: {
    en: "No row has a position. Export a flight during which the aircraft had a GPS fix.",
    zh: "没有任何一行含有位置。请导出飞行器有 GPS 定位的一次飞行。",
  },
  gpsCsvBadCell: {
    en: "{cell} under {heading} cannot be read. Write it like {example}.",
    zh: "无法读取 {heading} 列中的 {cell}。请按 {example} 的格式书写。",
  },
  gpsCsvTimeExample: { en: "12.5 or 2024-05-17T20:30:00Z", zh: "12.5 或 2024-05-17T20:30:00Z" },
  gpsCsvQuoteUnclosed: {
    en: "A quotation mark is opened here and never closed. Close it, or delete the row.",
    zh: "此处的引号未闭合。请补上引号，或删除该行。",
  },
  gpsCsvPairOrderAssumed: {
    en: "{heading} was read as a latitude and then a longitude.",
    zh: "{heading} 已按先纬度、后经度读取。",
  },
  gpsCsvZeroHeightsPassedOver: {
    en: "{heading} is 0 throughout, so the heights were read from {used}.",
    zh: "{heading} 全部为 0，因此高度取自 {used}。",
  },
  gpsCsvMetresAssumed: {
    en: '{heading} names no unit, and was read as metres. For feet, add "(ft)" to it.',
    zh: "{heading} 未注明单位，已按米读取。若为英尺，请在列名后加上“(ft)”。",
  },
  gpsCsvColumnNotRead: {
    en: 'The column {heading} was not read. To use it, name it like "{example}".',
    zh: "未读取 {heading} 列。如需使用，请将其命名为“{example}”之类。",
  },
});
