import { defineMessages } from "./define-messages.ts";

/** What a safety check, a simulation or a replay assumed, left out or refused. */
export const checkMessages = defineMessages({
  withinRounding: {
    en: "A worst value passes its limit by no more than the rounding of positions in the file can explain.",
    zh: "有极值略超限值，但未超出文件中位置取整所能解释的范围。",
  },
  withinTiming: {
    en: "A worst value passes its limit by no more than the rounding and uneven arrival of positions can explain.",
    zh: "有极值超出限值，但未超出位置取整和到达时间不均所能解释的范围。",
  },
  withinUncertainty: {
    en: "A worst value passes its limit where the positions are too uncertain to tell. That time is listed as not checked.",
    zh: "有极值超出限值，但当时的位置不够确定，无法判断。该时段已列为未检查。",
  },
  withinOtherLimits: {
    en: "A worst value passes the limit shown, but another limit was in force at that time.",
    zh: "有极值超出所列限值，但当时生效的是另一限值。",
  },
  clusterNotMeasured: {
    en: "Drones in a crowd are one finding, and not every pair of them was measured. Spread them out and check again.",
    zh: "挤在一起的无人机记为一处问题，未逐对测量。请拉开间距后重新检查。",
  },
  limitsChangedForCheck: {
    en: "Limits were changed for this check: they are not all those that were in force during the flight.",
    zh: "本次检查更改了限值：它们并非都是飞行时生效的限值。",
  },
  showClockCorrected: {
    en: "Until {timeS} s the show clock was out of step. That time is compared by the clock as it was corrected.",
    zh: "{timeS} 秒之前，表演时钟尚未对准。该时段按校正后的时钟对比。",
  },
  anchorDisagreesWithTerrain: {
    en: "At the anchor the terrain's height is {heightM} m, not 0. Unless the anchor is off the ground, correct its altitude.",
    zh: "锚点处的地形高度为 {heightM} m，而不是 0。除非锚点不在地面上，否则请修正其海拔。",
  },
  dropZoneUnfenced: {
    en: "The show has no fences to hold the drop zone against. Add some to its limits.",
    zh: "该表演没有可供核对坠落区的围栏。请在其限值中添加围栏。",
  },
  unknownOmission: {
    en: "A newer version noted that something is missing ({code}). Update Swarmstage.",
    zh: "更新的版本记录了一项缺失（{code}）。请升级 Swarmstage。",
  },
  lowestAboveHighest: {
    en: "The lowest altitude, {lowestM} m, is above the highest, {highestM} m. Lower the one, or raise the other.",
    zh: "最低高度（{lowestM} 米）高于最大高度（{highestM} 米）。请调低前者，或调高后者。",
    api: "{@minAltitudeM}, {lowestM} m, is above {@maxAltitudeM}, {highestM} m. Lower the one, or raise the other.",
  },
  // Only the command line gives these. They are coded, since a report may list them.
  fencesPlacedByFileOrigin: {
    en: "Fences are placed by the file's own origin, {latitude},{longitude}.",
    zh: "围栏按文件自带的原点（{latitude},{longitude}）定位。",
  },
  gpsOriginNotSent: {
    en: "Its GPS origin is left out, since LDLink has only local coordinates.",
    zh: "LDLink 只有本地坐标，因此未发送其 GPS 原点。",
  },
});
