import { defineMessages } from "./define-messages.ts";

/** Reading fences from a map or a ground station's file, and placing them on Earth. */
export const fenceFileMessages = defineMessages({
  fenceFileEmpty: {
    en: "It is empty. Give a GeoJSON, KML or KMZ file, or a ground station's .plan, .fen, .poly or waypoint list.",
    zh: "文件为空。请提供 GeoJSON、KML、KMZ 文件，或地面站的 .plan、.fen、.poly 文件或航点列表。",
  },
  fenceFileUnknownFormat: {
    en: "It is not a map that can be read. Give a GeoJSON, KML or KMZ file, or a ground station's .plan, .fen, .poly or waypoint list.",
    zh: "这不是可读取的地图。请提供 GeoJSON、KML、KMZ 文件，或地面站的 .plan、.fen、.poly 文件或航点列表。",
  },
  fenceFileOtherXml: {
    en: "It is XML, but not KML. Give a GeoJSON, KML or KMZ file.",
    zh: "这是 XML，但不是 KML。请提供 GeoJSON、KML 或 KMZ 文件。",
  },
  fenceZipAmbiguous: {
    en: "It holds {count} KML or GeoJSON files. Give one.",
    zh: "其中有 {count} 个 KML 或 GeoJSON 文件。请只提供一个。",
  },
  fenceZipTooLarge: {
    en: "It inflates to over {most}. Export less of the map.",
    zh: "解压后超过 {most}。请缩小导出的地图范围。",
  },
  fenceKmlBadPoint: {
    en: "{text} is not a point. Write longitude,latitude and a space after each.",
    zh: "{text} 不是坐标点。请按“经度,纬度”书写，各点之间用空格分隔。",
  },
  fenceFeatureInvalid: {
    en: "Feature {feature} is not valid GeoJSON. Export it again.",
    zh: "第 {feature} 个要素不是有效的 GeoJSON。请重新导出。",
    api: "In feature {feature}, {issue}",
  },
  fencePlanInvalid: {
    en: "Its geofence is malformed. Export it again.",
    zh: "其中的地理围栏格式有误。请重新导出。",
    api: "{issue}",
  },
  fenceListNotClosed: {
    en: "Its outline is not closed, so the first line may be a corner or a return point. Repeat the first corner on the last line.",
    zh: "其轮廓未闭合，第一行可能是顶点，也可能是返航点。请在最后一行重复第一个顶点。",
  },
  fenceListCornerCount: {
    en: "The polygon that starts here does not have the {count} corners that it states. Export it again.",
    zh: "从这里开始的多边形没有它所声明的 {count} 个顶点。请重新导出。",
  },
  fenceListBadRow: {
    en: "{text} is not {count} numbers. Export it again.",
    zh: "{text} 不是 {count} 个数字。请重新导出。",
  },
  fenceKindUnknown: {
    en: 'It does not say clearly whether drones must stay in or out of these polygons: {names}. Name each like "Flight area" or "No-fly zone".',
    zh: "文件未明确注明以下多边形是飞行区还是禁飞区：{names}。请将它们命名为“飞行区”“禁飞区”等。",
    api: 'It does not say clearly whether drones must stay in or out of these polygons: {names}. Name each like "Flight area" or "No-fly zone", or give keepIn or keepOut as kind (--fence-kind in the command).',
  },
  fenceKindsMiscounted: {
    en: "There are {answers} answers for {polygons} polygons of unknown kind. Give one for each.",
    zh: "给出了 {answers} 个类型，而类型未知的多边形有 {polygons} 个。请为每个多边形各给一个。",
    api: "kinds has {answers} answers for {polygons} polygons of unknown kind. Give one for each.",
  },
  fenceFileTooManyFences: {
    en: "It has over {most} fences. Keep those near the show.",
    zh: "其中的围栏超过 {most} 个。请只保留表演附近的围栏。",
  },
  fenceFileAllLeftOut: {
    en: "Every polygon was left out. Keep at least one.",
    zh: "所有多边形都选择了不导入。请至少保留一个。",
  },
  fencePolygonNumber: { en: "polygon {number}", zh: "第 {number} 个多边形" },
  fenceCornerCount: {
    en: "In {polygon}, the outline has {count} points. Give 3 to {most}.",
    zh: "{polygon}：轮廓有 {count} 个顶点。应为 3 至 {most} 个。",
  },
  fenceCornerTooFar: {
    en: "In {polygon}, a point is over {mostKm} km from the anchor. Trim it.",
    zh: "{polygon}：有顶点距锚点超过 {mostKm} km。请将其裁小。",
  },
  fencePolygonInvalid: { en: "In {polygon}: {issue}", zh: "{polygon}：{issue}", api: "In {polygon}, {issue}" },
  fenceFileUnrestricted: {
    en: "None of its zones restricts flight. Give a file with the site's fences.",
    zh: "其中没有限制飞行的区域。请提供含有场地围栏的文件。",
  },
  fenceFileNoPolygon: {
    en: "It has no polygon or circle. Draw the fence as a polygon, or as a line that ends where it starts.",
    zh: "其中没有多边形或圆。请将围栏画成多边形，或首尾相接的线。",
  },
  fenceFileOnlyOtherShapes: {
    en: "It has no polygon or circle, only {shapes}. Draw the fence as a polygon, or as a line that ends where it starts.",
    zh: "其中没有多边形或圆，只有 {shapes}。请将围栏画成多边形，或首尾相接的线。",
  },
  fenceLongitudeFirst: {
    en: "Its points, such as {first}, {second}, have the longitude first. Put the latitude first.",
    zh: "其坐标点（如 {first}, {second}）是经度在前。请将纬度放在前面。",
  },
  fenceLatitudeFirst: {
    en: "Its points, such as {first}, {second}, have the latitude first. Put the longitude first.",
    zh: "其坐标点（如 {first}, {second}）是纬度在前。请将经度放在前面。",
  },
  fenceNotDegrees: {
    en: "{first}, {second} is not a longitude and a latitude. Export it in WGS 84 degrees (EPSG:4326).",
    zh: "{first}, {second} 不是经纬度。请按 WGS 84 经纬度（EPSG:4326）导出。",
  },
  fenceFileElsewhere: {
    en: "It lies {km} km from the anchor (latitude {latitude}, longitude {longitude}). Move the anchor to the site, or give this site's file.",
    zh: "它距锚点（纬度 {latitude}，经度 {longitude}）{km} km。请将锚点移到该场地，或提供本场地的文件。",
  },
  fenceGeoNeedsAnchor: {
    en: "A fence that is given in degrees is placed by the stage's anchor, and there is none. Set the anchor first.",
    zh: "以经纬度给出的围栏按舞台锚点定位，但目前没有锚点。请先设置锚点。",
    api: "A fence that has only pointsGeo is placed by the stage's anchor, and there is none. Set the anchor first.",
  },
  fenceCornerOffEarth: {
    en: "A corner of a fence is not on Earth. Move it nearer to the anchor.",
    zh: "围栏的某个顶点不在地球上。请将其移近锚点。",
  },

  // Warnings
  fenceUnrestrictedLeftOut: {
    en: "Zones that the file marks as having no restriction are left out.",
    zh: "已忽略文件中标为无限制的区域。",
  },
  fenceShapesLeftOut: {
    en: "Open lines, zones without a radius and other shapes that make no fence are left out.",
    zh: "已忽略首尾不相接的线、没有半径的区域及其他无法构成围栏的图形。",
  },
  fencePointsLeftOut: { en: "Points without a radius are left out.", zh: "已忽略没有半径的点。" },
  fenceFarPolygonsLeftOut: {
    en: "Polygons over {km} km from the anchor are left out ({count}).",
    zh: "已忽略 {count} 个距锚点超过 {km} km 的多边形。",
  },
  fenceKeepInsOverlap: {
    en: "Its keep-ins overlap. Here a drone may be in any of them, but an autopilot may want it in all.",
    zh: "其中的飞行区相互重叠。这里只要求无人机位于其中之一，而飞控可能要求它同时位于所有飞行区内。",
  },
  fenceKeepInAssumed: {
    en: "The polygon does not give its kind, and is taken as a keep-in fence.",
    zh: "该多边形未注明类型，已视为飞行区。",
  },
  fenceFilePartsNotUnderstood: {
    en: "Parts of the file were not understood, so no check can pass. Correct the file, or edit the fence.",
    zh: "文件中有无法识别的内容，因此检查无法通过。请修正文件，或编辑该围栏。",
  },
  fencePointHeightsUnused: {
    en: "The heights of a polygon's points are not used. Give the fence a floor and a ceiling.",
    zh: "未使用多边形顶点的高度。请为围栏设置高度下限和上限。",
  },
  fenceHolesFilled: {
    en: "Holes in keep-out polygons are filled: drones must stay out of them too.",
    zh: "禁飞区多边形中的空洞已填实，无人机同样不得进入。",
  },
  fenceNeedsAnchorAltitude: {
    en: "Heights above sea level need the anchor's altitude, which is 0. Give it, and read the file again.",
    zh: "海拔高度需按锚点的海拔换算，而锚点的海拔为 0。请设置锚点的海拔后重新读取文件。",
  },
});
