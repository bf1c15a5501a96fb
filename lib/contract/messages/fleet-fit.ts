import { defineMessages } from "./define-messages.ts";

/** Fitting a show to the fleet. */
export const fleetFitMessages = defineMessages({
  fitNeedsPositions: {
    en: "No aircraft has a position. Switch them on and wait for their GPS, then try again.",
    zh: "没有任何飞行器报告位置。请开机并等待定位后重试。",
  },
  fitWhileAirborne: {
    en: "Aircraft in the air: {ids}. Fit the show when all stand on the ground.",
    zh: "以下飞行器在空中：{ids}。请在全部落地后再对齐表演。",
  },
  fitAboveGround: {
    en: "The drones are {heightM} m above the show's ground, and do not say that they have landed. Land them. If they stand on the ground, correct the anchor's altitude or the show's height.",
    zh: "无人机高出表演地面 {heightM} 米，且未报告已落地。请先降落；若已在地面，请修正锚点海拔或表演高度。",
  },
  fitNeedsMoreAircraft: {
    en: "Too few to fit. Aircraft with a position: {aircraft}; slots: {slots}. It takes two of each, and aircraft on a quarter of the slots. Set out more, or place the show by hand.",
    zh: "数量太少，无法对齐：有位置的飞行器 {aircraft} 架，机位 {slots} 个。两者都至少需要两个，且至少四分之一的机位上有飞行器。请增加飞行器，或手动摆放表演。",
  },
  fleetDoesNotFit: {
    en: "The aircraft do not stand as this show's take-off positions do, at any bearing. Check that it is the right show, the grid's spacing, and the aircraft's GPS.",
    zh: "无论方位角如何，飞行器的排布都与该表演的起飞点不符。请检查表演是否选对、网格间距以及飞行器的定位。",
  },
  fleetIsMirrored: {
    en: "The aircraft stand as a mirror image of the take-off positions. Set them out again, or check the axes of the show's file.",
    zh: "飞行器的排布是起飞点的镜像。请重新摆放，或检查表演文件的坐标轴。",
  },
  fitIsAmbiguous: {
    en: "The fleet fits in several ways, and its headings do not settle which. Choose the one that faces the audience as it should.",
    zh: "机群有多种对齐方式，且无法凭朝向确定。请选择正确面向观众的一种。",
    api: 'The fleet fits in several ways, and its headings do not settle which. Ask again with the "choice" of the one that faces the audience as it should: {candidates}.',
  },
  fitChoiceOutdated: {
    en: "The fleet no longer fits as was chosen. Choose again.",
    zh: "机群已不再符合所选的对齐方式。请重新选择。",
    api: 'The fleet does not fit as was chosen. Ask again with the "choice" of one of these: {candidates}.',
  },
  fitCandidate: {
    en: "Bearing {bearingDeg}°, centre {northM} m north and {eastM} m east. Aircraft on slots: {matched}; on the slot of their own id: {ownIds}.",
    zh: "方位角 {bearingDeg}°，中心向北 {northM} 米、向东 {eastM} 米。在机位上的飞行器 {matched} 架，其中 {ownIds} 架与机位编号相同。",
    api: '"{choice}" (bearing {bearingDeg}°, centre {northM} m north and {eastM} m east, {matched} matched, {ownIds} by their own id)',
  },
  fitAgainstHeadings: {
    en: "The aircraft do not face the way that the show has them at this bearing. Check that the grid faces the audience as it should.",
    zh: "飞行器的朝向与表演在此方位角下的朝向不一致。请确认网格正确面向观众。",
  },
  slotsFitBadly: {
    en: "The drones do not stand where the show is placed, so slots would be filled wrongly. Use Fit to the fleet, which finds the position and bearing too.",
    zh: "无人机不在表演当前摆放的位置上，机位会被填错。请使用“对齐到机群”，它会同时求出位置和方位角。",
    api: "The drones do not stand where the show is placed, so slots would be filled wrongly. Fit it to the fleet with POST /shows/:id/placement/fit, which finds the position and bearing too.",
  },
});
