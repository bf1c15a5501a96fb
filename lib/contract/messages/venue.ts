import { defineMessages } from "./define-messages.ts";

/** The venue, and its list of assets. */
export const venueMessages = defineMessages({
  anchorNotHeard: {
    en: "The state service has not told where the anchor is, so fences and scenery cannot be placed. Start it, or read its log.",
    zh: "state 服务尚未告知锚点的位置，因此无法放置围栏和场景。请启动该服务，或查看其日志。",
  },
  venueChangedSince: {
    en: "Someone else changed the scenery first. Look at their change, then try again.",
    zh: "其他人已先修改了场景。请查看对方的更改后重试。",
    api: "Someone else has changed the venue since you loaded it. Load it again.",
  },
  terrainNeedsOneSource: {
    en: "Choose what to take the terrain from.",
    zh: "请选择地形的来源。",
    api: "Give either mapId or heightsM.",
  },
  terrainNeedsAnchor: {
    en: "Terrain from a map or from 3D Tiles needs an anchor. Set it first.",
    zh: "从地图或 3D Tiles 取得地形需要锚点。请先设置锚点。",
  },
  noSuchTerrainMap: {
    en: "That map is gone, or holds no heights. Choose a terrain map.",
    zh: "该地图已不存在，或不含高程。请选择地形地图。",
    api: "mapId names no map with a heightEncoding. GET /venue lists the maps.",
  },
  terrainHasNoHeights: {
    en: "{source} has no heights at this place. Check the anchor, or use a source that covers the site.",
    zh: "{source} 在此处没有高程数据。请检查锚点，或改用覆盖本场地的数据。",
  },
  terrainHeightsImplausible: {
    en: "{source} gives heights from {lowM} to {highM} m, which no ground has. Check its height encoding.",
    zh: "{source} 给出的高度为 {lowM} 至 {highM} m，不可能是真实地面。请检查其高程编码。",
  },
  assetKindModel: { en: "a model", zh: "模型" },
  assetKindImage: { en: "an image", zh: "图像" },
  assetKindHeightMap: { en: "a height map", zh: "高度图" },
  assetKindTileset: { en: "a tileset", zh: "瓦片集" },
  assetKindMap: { en: "a map", zh: "地图" },
  noSuchAsset: {
    en: "That scenery file is no longer there. Upload it again.",
    zh: "该场景文件已不存在。请重新上传。",
    api: "There is no asset {id}. GET /venue lists them.",
  },
  venueNamesNoAsset: {
    en: "The scenery needs a file that is not there. Upload it first.",
    zh: "场景所需的文件不存在。请先上传。",
    api: "{field} names no asset. Upload the file with POST /venue/assets, and give its id.",
  },
  wrongAssetKind: {
    en: "{filename} was uploaded as {given}. Choose {wanted}.",
    zh: "{filename} 是作为{given}上传的。请选择{wanted}。",
    api: "{field} names {filename}, which was uploaded as {given}. Give {wanted}.",
  },
  tilesetNeedsOneSource: {
    en: "3D Tiles need either a file or a web address.",
    zh: "3D Tiles 需要文件或网址，且只能选其一。",
    api: "tileset needs either assetId or url. Give one of them, or null for no tileset.",
  },
  tilesetAddressUnusable: {
    en: "Stations cannot use that web address. Give one like https://example.com/city/tileset.json, without a password or an IPv6 address.",
    zh: "工作站无法使用该网址。请填写 https://example.com/city/tileset.json 这样的网址，不要包含密码或 IPv6 地址。",
    api: "tileset.url is not a web address that stations can use. Give one like https://example.com/city/tileset.json, without a password or an IPv6 address.",
  },
  tooManyAssets: {
    en: "The venue has {most} assets. Delete one that it no longer uses.",
    zh: "场景中已有 {most} 个文件。请删除一个不再使用的文件。",
  },
  assetInUse: {
    en: "The scenery uses {filename}. Remove it there first.",
    zh: "场景正在使用 {filename}。请先将其从场景中移除。",
    api: "The venue uses {filename} as {field}. Remove it there first.",
  },
  assetTooLarge: {
    en: "The file is over {most}, the limit for {kind}. Export it with less detail.",
    zh: "文件超过了{kind}的大小上限 {most}。请降低精细度后导出。",
  },
  assetCopyDamaged: {
    en: "The stored copy of {filename} is missing or damaged. Upload it again.",
    zh: "已保存的 {filename} 丢失或损坏。请重新上传。",
  },
  assetLacksFile: {
    en: "{filename} has no file {path}. Upload it again with all its files.",
    zh: "{filename} 中没有文件 {path}。请连同其所有文件重新上传。",
  },
  assetHasNoHeights: {
    en: "{filename} has no heights. Upload it as a height map.",
    zh: "{filename} 不含高度数据。请将其作为高度图上传。",
  },
});
