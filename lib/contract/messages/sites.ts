import { defineMessages } from "./define-messages.ts";

/** Named sites, and their files. */
export const siteMessages = defineMessages({
  noSuchSite: {
    en: "That site is no longer there. Choose another.",
    zh: "该场地已不存在。请选择其他场地。",
    api: "There is no site {id}. GET /sites lists them.",
  },
  tooManySites: {
    en: "There are {most} sites. Export and delete one that you no longer use.",
    zh: "已有 {most} 个场地。请导出并删除一个不再使用的场地。",
  },
  siteIsActive: {
    en: "That site is the active one. Switch to another first.",
    zh: "该场地是当前场地。请先切换到其他场地。",
  },
  siteSwitchInFlight: {
    en: "Aircraft are in the air ({flying}), and need this site's fences. Switch once they have landed.",
    zh: "有 {flying} 架无人机在空中，需要当前场地的围栏。请在降落后再切换。",
  },
  siteSwitchedSince: {
    en: "Someone switched to another site first. Check which site is active, then try again.",
    zh: "其他人已先切换了场地。请确认当前场地后重试。",
  },
  assetInOtherSite: {
    en: "The site {site} uses {filename}. Remove it there first, or delete that site.",
    zh: "场地 {site} 正在使用 {filename}。请先在该场地中移除，或删除该场地。",
  },
  siteFileTooLarge: {
    en: "A site's file may hold {most}. Remove a map or a tileset from the site, and upload it separately.",
    zh: "场地文件最大为 {most}。请从场地中移除一个地图或瓦片集，再单独上传。",
  },
  notASiteFile: {
    en: "It is not a site's file. Choose one that Export in the Sites panel made.",
    zh: "这不是场地文件。请选择由“场地库”面板导出的文件。",
  },
  siteFileNewer: {
    en: "A newer version of Swarmstage made it. Update this one.",
    zh: "该文件由更新版本的 Swarmstage 生成。请升级本程序。",
  },
  siteFileInvalid: {
    en: "Its description of the site is damaged at {field}. Export the site again.",
    zh: "其中的场地描述在 {field} 处损坏。请重新导出该场地。",
  },
  siteFileLacksAsset: {
    en: "Its copy of {filename} is missing or damaged. Export the site again, and copy the whole file.",
    zh: "其中的 {filename} 丢失或损坏。请重新导出该场地，并完整复制文件。",
  },
});
