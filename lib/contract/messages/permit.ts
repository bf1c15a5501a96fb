import { defineMessages } from "./define-messages.ts";

/** A show's volumes and its permit pack. */
export const permitMessages = defineMessages({
  permitNeedsPlan: {
    en: "This is for a planned show. Choose the show that was flown, or bake the recording into one.",
    zh: "此功能仅适用于计划的表演。请选择所飞的表演，或先将录制烘焙为表演。",
  },
  permitNeedsDrones: {
    en: "No drone flies in this show, so it takes up no space. Add keys, or import a show.",
    zh: "该表演中没有无人机飞行，因此不占用空域。请添加关键帧或导入表演。",
  },
  permitNeedsPlace: {
    en: "This show has no place on Earth. Set the anchor in the Site workspace, and place the show there.",
    zh: "该表演尚无地理位置。请在“场地”工作区设置锚点，并摆放表演。",
    api: "This show has no place on Earth. Set the anchor with PUT /anchor, and place the show with its placement.",
  },
  permitOffEarth: {
    en: "These volumes would reach past a pole. Check the anchor, the show's placement and the inputs.",
    zh: "这些空域将越过地极。请检查锚点、表演的摆放和各项参数。",
  },
  permitNeedsParachute: {
    en: "A parachute has no defaults. Give its opening time, its rate of descent and the wind.",
    zh: "降落伞没有默认值。请填写开伞时间、下降速度和风速。",
    api: "A parachute has no defaults. Give parachuteOpeningS, parachuteDescentMps and windMps.",
  },
  permitTerrainUnknown: {
    en: "The terrain could not be read, so the height above the ground is not known. Try again, or remove the terrain.",
    zh: "无法读取地形，因此离地高度未知。请重试，或移除地形。",
  },
  permitShowChanged: {
    en: "The show or its place changed while the pack was being made. Download it again.",
    zh: "生成材料包期间，表演或其位置发生了变化。请重新下载。",
  },
  permitSpeedTooLow: {
    en: "The speed given, {givenMps} m/s, is below the {flownMps} m/s that the show flies, so the volumes are too small.",
    zh: "填写的速度 {givenMps} m/s 低于表演实际的 {flownMps} m/s，因此各空域偏小。",
  },
  permitHeightTooLow: {
    en: "The height given, {givenM} m, is below the {flownM} m that the show reaches, so it leaves its flight geography.",
    zh: "填写的高度 {givenM} m 低于表演实际达到的 {flownM} m，因此表演会飞出飞行区域。",
  },
  permitSpeedUnrealistic: {
    en: "The Annex does not accept a speed below {leastMps} m/s as realistic.",
    zh: "附件 A 认为低于 {leastMps} m/s 的速度不切实际。",
  },
  permitGeographyTooLow: {
    en: "The Annex asks for a flight geography at least three drones high, which is {leastM} m.",
    zh: "附件 A 要求飞行区域的高度至少为机体尺寸的三倍，即 {leastM} m。",
  },
  permitShowJumps: {
    en: "A drone jumps from one place to another, so the show's true speed is not known. Check the show.",
    zh: "有无人机的位置发生跳变，因此表演的真实速度未知。请检查表演。",
  },
  permitFenceTooWide: {
    en: "The geofence lies outside the contingency volume, so it would act too late. Give a margin below {mostM} m.",
    zh: "地理围栏位于应急空域之外，触发时已为时过晚。请将余量设为小于 {mostM} m。",
  },
  permitOutOfSight: {
    en: "The contingency volume reaches {farM} m from the pilot, beyond the line of sight of {sightM} m.",
    zh: "应急空域距飞手最远 {farM} m，超出了 {sightM} m 的视距。",
  },
  audienceInBuffer: {
    en: "The audience area “{name}” is inside the ground risk buffer, {distanceM} m from the flight geography.",
    zh: "观众区“{name}”位于地面风险缓冲区内，距飞行区域 {distanceM} m。",
  },
  audienceInDropZone: {
    en: "The audience area “{name}” is inside the drop zone: a failed drone could land in it.",
    zh: "观众区“{name}”位于坠落区内：故障无人机可能落入其中。",
  },
  permitAudienceUnknown: {
    en: "No audience area is drawn, so it is not known whether people stand in the buffer or the drop zone.",
    zh: "尚未绘制观众区，因此不知道缓冲区或坠落区内是否有人。",
  },
  permitDropZoneUnknown: {
    en: "No drop zone is computed, so it is not known whether a failed drone could land on the audience.",
    zh: "尚未计算坠落区，因此不知道故障无人机是否可能落入观众区。",
  },
  permitDimensionAssumed: {
    en: "The drone's size is assumed to be {dimensionM} m. Give the real one, from rotor tip to rotor tip.",
    zh: "机体尺寸暂按 {dimensionM} m 计算。请填写实际的桨尖到桨尖尺寸。",
  },
  permitGroundFlat: {
    en: "The site has no terrain under the whole flight, so the ground is taken to be level where there is none.",
    zh: "场地的地形未覆盖整个飞行范围，无地形处按水平地面计算。",
  },
});
