import { defineMessages } from "./define-messages.ts";

/** Why an uploaded model, picture, height map or tileset is refused, and what it lacks. Each follows the file's name. */
export const assetMessages = defineMessages({
  assetEmpty: { en: "It is empty. Copy or export it again.", zh: "文件为空。请重新复制或导出。" },
  assetUnpacksTooLarge: {
    en: "It unpacks to over {most}. Export it with less detail.",
    zh: "解压后超过 {most}。请降低精细度后导出。",
  },
  notGltf: {
    en: "It is not a glTF 2.0 model, or it is cut short. Export it as .glb.",
    zh: "这不是 glTF 2.0 模型，或文件不完整。请导出为 .glb。",
  },
  modelLacksTextures: {
    en: "It is drawn without textures that it lacks: {names}. Zip them with it, or export it as .glb.",
    zh: "缺少以下纹理，绘制时将不使用它们：{names}。请将它们与模型一起压缩为 ZIP，或导出为 .glb。",
  },
  zipHasNoModel: {
    en: "The ZIP holds no .glb or .gltf. Export the model as one of those.",
    zh: "该 ZIP 中没有 .glb 或 .gltf。请将模型导出为这两种格式之一。",
  },
  zipHasSeveralModels: {
    en: "The ZIP holds several models: {names}. Upload each alone.",
    zh: "该 ZIP 中有多个模型：{names}。请分别上传。",
  },
  modelHasKtx2: {
    en: "Its textures are KTX2, which cannot be shown. Export them as PNG, JPEG or WebP.",
    zh: "它的纹理是 KTX2 格式，无法显示。请将纹理导出为 PNG、JPEG 或 WebP。",
  },
  modelHasNoMesh: {
    en: "It has no mesh, so nothing would show. Export it again with its objects selected.",
    zh: "其中没有网格，不会显示任何内容。请选中其中的对象后重新导出。",
  },
  modelLacksFile: {
    en: "It needs {name}. Zip them together, or export it as .glb.",
    zh: "它还需要 {name}。请将它们一起压缩为 ZIP，或导出为 .glb。",
  },
  modelLacksBuffer: {
    en: "It needs a buffer. Zip them together, or export it as .glb.",
    zh: "它还需要一个缓冲区文件。请将它们一起压缩为 ZIP，或导出为 .glb。",
  },
  modelDataCutShort: { en: "Its data is cut short. Copy or export it again.", zh: "其数据不完整。请重新复制或导出。" },
  modelDataDamaged: { en: "Its data is damaged. Export it again.", zh: "其数据已损坏。请重新导出。" },
  notAPicture: {
    en: "It is not a PNG, JPEG or WebP picture. Save it as one of those.",
    zh: "这不是 PNG、JPEG 或 WebP 图像。请保存为这些格式之一。",
  },
  pictureCutShort: { en: "The picture is cut short. Copy or export it again.", zh: "图像不完整。请重新复制或导出。" },
  heightMapNotPng: {
    en: "It is not a PNG. Save the height map as a grey PNG of 8 or 16 bits.",
    zh: "这不是 PNG。请将高度图保存为 8 位或 16 位灰度 PNG。",
  },
  heightMapWrongSize: {
    en: "It is {columns} by {rows} pixels. Resize it to between 2 and {most} on each side.",
    zh: "其尺寸为 {columns} × {rows} 像素。请将每边调整到 2 至 {most} 像素。",
  },
  heightMapDamaged: {
    en: "The PNG is cut short or damaged. Copy or export it again.",
    zh: "该 PNG 不完整或已损坏。请重新复制或导出。",
  },
  heightMapIsLevel: {
    en: "All its pixels are the same grey, so the terrain is level.",
    zh: "所有像素的灰度都相同，因此地形是平的。",
  },
  tilesetNotZip: {
    en: "It is not a ZIP or .3tz. Zip the folder that holds tileset.json and its tiles.",
    zh: "这不是 ZIP 或 .3tz。请将含有 tileset.json 及其瓦片的文件夹压缩为 ZIP。",
  },
  tilesetLacksAllTiles: {
    en: "It lacks its tiles: {names}. Zip the whole folder that holds tileset.json.",
    zh: "缺少瓦片：{names}。请将含有 tileset.json 的整个文件夹压缩为 ZIP。",
  },
  tilesetHasNoTiles: {
    en: "It has no tiles. Zip the whole folder that holds tileset.json.",
    zh: "其中没有瓦片。请将含有 tileset.json 的整个文件夹压缩为 ZIP。",
  },
  tilesUnreadable: {
    en: "None of its tiles can be read. Copy or export it again.",
    zh: "其中的瓦片均无法读取。请重新复制或导出。",
  },
  tilesetLacksSomeTiles: {
    en: "It lacks some tiles, which leave holes: {names}.",
    zh: "缺少部分瓦片，会留下空洞：{names}。",
  },
  tilesetHasNoRoot: {
    en: "It holds no tileset.json. Export the scenery as 3D Tiles, and zip that folder.",
    zh: "其中没有 tileset.json。请将场景导出为 3D Tiles，再将该文件夹压缩为 ZIP。",
  },
  notATileset: {
    en: "It is not a 3D Tiles tileset, or it is damaged. Export it again.",
    zh: "这不是 3D Tiles 瓦片集，或已损坏。请重新导出。",
  },
  tileOutsideZip: {
    en: "Its tile {uri} lies outside the ZIP. Export it with relative paths, or give the tileset by its address.",
    zh: "其瓦片 {uri} 位于 ZIP 之外。请使用相对路径导出，或通过网址添加瓦片集。",
  },
  tileGzipDamaged: {
    en: "It is gzipped, and damaged. Export the tileset again.",
    zh: "它经过 gzip 压缩，且已损坏。请重新导出瓦片集。",
  },
});
