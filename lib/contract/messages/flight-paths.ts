import { defineMessages } from "./define-messages.ts";

/** Turning a GPS track into a one-drone show, which users know as a route. */
export const flightPathMessages = defineMessages({
  flightPathGap: {
    en: "The log has a gap of {lengthS} s, from {startS} s. The path there is a guess.",
    zh: "日志从 {startS} 秒起中断了 {lengthS} 秒。该处的路径是推测的。",
  },
  flightPathGaps: {
    en: "The log has {count} gaps, the longest of {lengthS} s, from {startS} s. The path there is a guess.",
    zh: "日志有 {count} 处中断，最长的一处从 {startS} 秒起，持续 {lengthS} 秒。该处的路径是推测的。",
  },
  flightPathTooFewFixes: {
    en: "The track has fewer than two usable fixes. Choose another track.",
    zh: "该轨迹的可用定位点不足两个。请另选一条轨迹。",
  },
  flightPathFarFromAnchor: {
    en: "Fix {fix} is {km} km from the origin, and a show reaches {mostKm} km. Give an origin near the track, latitude first.",
    zh: "第 {fix} 个定位点距原点 {km} km，而表演的范围为 {mostKm} km。请填写靠近轨迹的原点，纬度在前。",
    api: "Fix {fix} is {km} km from the origin, and a show reaches {mostKm} km. Give an anchor near the track, latitude first.",
  },
  flightPathFarFromSite: {
    en: "The track is {km} km from this site, so the site's terrain is not under it. Make a site there.",
    zh: "该轨迹距本场地 {km} km，本场地的地形不在其下方。请在该处新建场地。",
    api: "The track is {km} km from this site, so the site's terrain is not under it. Make a site at trackStart with POST /sites.",
  },
  flightPathFarFix: {
    en: "Fix {fix} is {km} km from the origin, and a show reaches {mostKm} km. Remove stray fixes, or split the track.",
    zh: "第 {fix} 个定位点距原点 {km} km，而表演的范围为 {mostKm} km。请删除离群的定位点，或拆分轨迹。",
  },
  flightPathNeedsSpeed: {
    en: "The track has no times, so it needs a speed. Give a constant speed, in metres a second.",
    zh: "该轨迹没有时间，必须指定速度。请以米/秒为单位填写飞行速度。",
    api: "The track has no times, so it needs a speed. Give {@speedMps}, in metres a second.",
  },
  flightPathStartsAtZero: {
    en: "Its heights are above sea level, so its first point was put at height 0. If that point is in the air, give the origin with the ground's altitude.",
    zh: "其高度为海拔，因此第一个点被放在高度 0 处。若该点在空中，请填写带有地面海拔的原点。",
    api: "Its heights are above sea level, so its first point was put at height 0. If that point is in the air, give the anchor with the ground's altitude.",
  },
  flightPathNoTerrain: {
    en: "There is no terrain, so the ground is taken to be level with the origin.",
    zh: "没有地形，因此地面按与原点等高处理。",
  },
  flightPathLeavesTerrain: {
    en: "The route leaves the terrain, or crosses a gap in it. There, the height of its edge is used.",
    zh: "航线超出了地形范围，或经过地形无数据处。该处使用地形边缘的高度。",
  },
  flightPathStationary: {
    en: "The track stays in one place, so it cannot be flown at a speed. Choose another track.",
    zh: "该轨迹停在原地，无法按指定速度飞行。请另选一条轨迹。",
  },
  flightPathTooManyWaypoints: {
    en: "Only the first {most} waypoints are cues.",
    zh: "只有前 {most} 个航点成为提示点。",
  },
  flightPathTooLong: {
    en: "The route takes {hours} hours, and a show may last {mostHours}. {remedy}, or split the track.",
    zh: "该航线需要 {hours} 小时，而表演最长为 {mostHours} 小时。{remedy}，或拆分轨迹。",
  },
  flightPathGiveSpeed: { en: "Give a constant speed", zh: "请指定飞行速度", api: "Give {@speedMps}" },
  flightPathRaiseSpeed: { en: "Give a higher speed", zh: "请提高飞行速度", api: "Give a higher {@speedMps}" },
  flightPathRaiseLimits: { en: "Raise the limits", zh: "请放宽限制" },
  flightPathTooManyKeys: {
    en: "The route needs over {most:grouped} keys a curve. Denoise it, or simplify it with a larger tolerance.",
    zh: "该航线每条曲线所需的关键帧超过 {most:grouped} 个。请开启降噪，或增大容差。",
    api: "The route needs over {most:grouped} keys a curve. Denoise it, or give a larger {@toleranceM}.",
  },
  flightPathOutOfReach: {
    en: "The route swings beyond the {mostKm} km that a show reaches. Split the track.",
    zh: "该航线超出了表演 {mostKm} km 的范围。请拆分轨迹。",
  },
  flightPathJumps: {
    en: "The track jumps at {timeS} s. Check its times, or give a constant speed.",
    zh: "轨迹在 {timeS} 秒处发生跳变。请检查其时间，或指定飞行速度。",
    api: "The track jumps at {timeS} s. Check its times, or give {@speedMps}.",
  },
});
