import { defineMessages } from "./define-messages.ts";

/** Map files and tile addresses. */
export const mapMessages = defineMessages({
  notAMap: {
    en: "This is not a PMTiles, MBTiles or GeoTIFF map. Export it as one of those.",
    zh: "这不是 PMTiles、MBTiles 或 GeoTIFF 地图。请导出为其中一种格式。",
  },
  mapDamaged: {
    en: "This {format} file is damaged or cut short. Copy or export it again.",
    zh: "该 {format} 文件已损坏或不完整。请重新复制或导出。",
  },
  mapIsVector: {
    en: "This map has vector tiles, which cannot be drawn. Use one with raster tiles: PNG, JPEG or WebP.",
    zh: "该地图是矢量瓦片，无法绘制。请使用 PNG、JPEG 或 WebP 栅格瓦片地图。",
  },
  mapFormatUnsupported: {
    en: "This map uses {format}, which cannot be read. Export PMTiles 3 or MBTiles with PNG, JPEG or WebP tiles, or a GeoTIFF with Deflate, LZW or JPEG compression.",
    zh: "该地图使用了无法读取的 {format}。请导出为含 PNG、JPEG 或 WebP 瓦片的 PMTiles 3 或 MBTiles，或采用 Deflate、LZW、JPEG 压缩的 GeoTIFF。",
  },
  mapHasNoTiles: {
    en: "This map has no tiles for the area. Check its area and zoom levels.",
    zh: "该地图在此区域没有瓦片。请检查其范围和缩放级别。",
  },
  mapNotGeoreferenced: {
    en: "This TIFF does not say where on Earth it lies, or in what projection. Export it as a GeoTIFF, in WGS 84 or its UTM zone.",
    zh: "该 TIFF 未说明其地理位置或投影。请导出为 WGS 84 或其 UTM 分带的 GeoTIFF。",
  },
  mapProjectionUnknown: {
    en: "The map's projection, {projection}, is unknown. Export it in WGS 84 (EPSG:4326), its UTM zone, or Web Mercator.",
    zh: "无法识别地图的投影 {projection}。请导出为 WGS 84（EPSG:4326）、其 UTM 分带或 Web 墨卡托。",
  },
  mapOffTheEarth: {
    en: "The map's coordinates do not fit its projection, {projection}. Export it again with the right one.",
    zh: "地图的坐标与其投影 {projection} 不符。请使用正确的投影重新导出。",
  },
  mapDatumNear: {
    en: "The map is in {datum}, which is taken as WGS 84. They may differ by up to 2 m.",
    zh: "该地图采用 {datum}，已按 WGS 84 处理。两者最多可相差 2 m。",
  },
  mapBandsUnsupported: {
    en: "This GeoTIFF's bands are neither colours nor heights. Export it as RGB, or as one band of heights.",
    zh: "该 GeoTIFF 的波段既不是颜色也不是高度。请导出为 RGB 或单波段高度。",
  },
  mapNeedsTiling: {
    en: "This GeoTIFF is too large to read as it is laid out. Export it as a Cloud Optimized GeoTIFF.",
    zh: "该 GeoTIFF 过大，按现有的存储方式无法读取。请导出为云优化 GeoTIFF（COG）。",
  },
  mapFarFromAnchor: {
    en: "The map lies {distanceKm:grouped} km from the anchor, so the stage is not on it. Move the anchor, or use a map of this site.",
    zh: "该地图距锚点 {distanceKm:grouped} km，舞台不在其范围内。请移动锚点，或使用本场地的地图。",
  },
  mapNeedsOneSource: {
    en: "A map needs either a file or a tile address.",
    zh: "地图需要文件或瓦片地址，且只能选其一。",
    api: "A map needs either assetId or url. Give one of them to POST /venue/maps.",
  },
  mapRangeReversed: {
    en: "The lowest zoom of {name} is above its highest, or its south lies north of its north. Swap them.",
    zh: "{name} 的最小缩放级别大于最大级别，或南北边界颠倒。请对调。",
  },
  mapIdTwice: {
    en: "Two maps have the id {id}. Give each its own.",
    zh: "两张地图的编号均为 {id}。请使用不同的编号。",
  },
  noSuchMap: { en: "That map is no longer in this site. Add it again.", zh: "该地图已不在本场地中。请重新添加。" },
  mapAddressUnusable: {
    en: "That is not a tile address. Give one that starts with https:// or http://, with {example} in place of a tile's numbers.",
    zh: "这不是瓦片地址。请填写以 https:// 或 http:// 开头、用 {example} 代替瓦片编号的地址。",
  },
  mapAddressHasBlank: {
    en: "The address still has {blank} in it. Put your own value there.",
    zh: "地址中仍含有 {blank}。请替换为您自己的值。",
  },
  mapAddressLinkLocal: {
    en: "{host} is a link-local address, from which no tiles are fetched. Give the tile server's ordinary address.",
    zh: "{host} 是链路本地地址，不会从中获取瓦片。请填写瓦片服务器的常规地址。",
  },
  mapAddressMissing: {
    en: "This server does not have the tile address of {name}. Remove the map, and add it by its address.",
    zh: "本服务器没有 {name} 的瓦片地址。请移除该地图，再通过地址添加。",
  },
  tileServerUnreachable: {
    en: "{host} does not answer ({reason}). Check the address and the internet connection.",
    zh: "{host} 没有响应（{reason}）。请检查地址和互联网连接。",
  },
  tileServerRefused: {
    en: "{host} refused a tile, with status {status}. Check the address and its key.",
    zh: "{host} 拒绝提供瓦片，状态码 {status}。请检查地址及其密钥。",
  },
  tileServerRedirects: {
    en: "{host} sends its tiles' requests elsewhere. Give the address that they end at.",
    zh: "{host} 将瓦片请求转到了别处。请填写最终的地址。",
  },
  tileNotAPicture: {
    en: "{host} answered with something other than a PNG, JPEG or WebP tile. Check the address and its key.",
    zh: "{host} 返回的不是 PNG、JPEG 或 WebP 瓦片。请检查地址及其密钥。",
  },
  mapHasNoHeights: {
    en: "The tiles of {name} hold no heights that can be read. Terrain needs PNG or WebP tiles, and their height encoding.",
    zh: "{name} 的瓦片不含可读取的高度。地形需要 PNG 或 WebP 瓦片及其高度编码。",
  },
  mapAreaTooLarge: {
    en: "The area takes {count:grouped} tiles of {name}, and the limit is {most:grouped}. Choose a smaller area or a lower zoom.",
    zh: "该区域需要 {name} 的 {count:grouped} 张瓦片，上限为 {most:grouped}。请缩小区域或降低缩放级别。",
  },
  offlineAreaTooLarge: {
    en: "The area's tiles are over {most}. Choose a smaller area or a lower zoom.",
    zh: "该区域的瓦片超过了 {most}。请缩小区域或降低缩放级别。",
  },
  offlineNeedsAnchor: {
    en: "The area lies around the anchor, and there is none. Set the anchor first.",
    zh: "离线区域以锚点为中心，但尚未设置锚点。请先设置锚点。",
  },
  offlineUnderWay: {
    en: "{name} is being stored already. Wait for that, or cancel it.",
    zh: "{name} 正在保存。请等待完成或将其取消。",
  },
});
