// SORA's terms, which the console and the permit pack must word alike.
import type { Language } from "./define-messages.ts";

const en = {
  flightGeography: "Flight geography",
  contingencyVolume: "Contingency volume",
  groundRiskBuffer: "Ground risk buffer",
  geographyHeight: "Flight geography height",
  contingencyWidthM: "Contingency width",
  contingencyTopM: "Contingency top",
  bufferWidthM: "Buffer width",
  lineOfSightM: "Limit of line of sight",
  methods: { oneToOne: "1:1 rule", ballistic: "Ballistic", parachute: "Parachute" },
  advice:
    "These are drawings and numbers for an application. They are no claim of compliance and no authorisation. Your authority's edition and defaults may differ, and the operator remains responsible for the flight.",
};

export const PERMIT_TERMS: Record<Language, typeof en> = {
  en,
  zh: {
    flightGeography: "飞行区域",
    contingencyVolume: "应急空域",
    groundRiskBuffer: "地面风险缓冲区",
    geographyHeight: "飞行区域高度",
    contingencyWidthM: "应急空域宽度",
    contingencyTopM: "应急空域顶高",
    bufferWidthM: "缓冲区宽度",
    lineOfSightM: "视距上限",
    methods: { oneToOne: "1:1 规则", ballistic: "弹道", parachute: "降落伞" },
    advice:
      "这些图纸和数据仅供申请使用，不构成合规声明或飞行许可。主管部门采用的版本和默认值可能不同，飞行责任仍由运营人承担。",
  },
};
