import { defineStrings } from "../language/strings.ts";

export const strings = defineStrings(
  {
    title: "Station settings",
    droneScale: "Drone scale",
    smoothing: "Smoothing",
    smoothingHint: "0 jumps to each position. 1 is the smoothest, and shows it latest.",
    hideAfter: "Hide silent drones after",
    followHeartbeat: "Use the heartbeat time-out",
    showUnlit: "Show unlit drones",
    language: "Language",
    startSync: "Start sync",
    stopSync: "Stop sync",
    toggleSync: "Stop or start sync",
    refresh: "Refresh",
    scope: "These settings are kept in this browser, and change no other station.",
    damaged: "Some stored settings could not be read, so their defaults are in use. Set them again here.",
    unsaved:
      "This browser refuses to store settings, so they last until the page closes. Allow site data to keep them.",
  },
  {
    title: "工作站设置",
    droneScale: "无人机尺寸",
    smoothing: "平滑度",
    smoothingHint: "0 表示直接跳到新位置；1 最平滑，但显示最滞后。",
    hideAfter: "无信号多久后隐藏",
    followHeartbeat: "使用心跳超时时间",
    showUnlit: "显示未亮灯的无人机",
    language: "语言",
    startSync: "开始同步",
    stopSync: "停止同步",
    toggleSync: "停止或开始同步",
    refresh: "刷新",
    scope: "这些设置保存在本浏览器中，不影响其他工作站。",
    damaged: "部分已保存的设置无法读取，现使用默认值。请在此重新设置。",
    unsaved: "此浏览器不允许保存设置，关闭页面后设置将丢失。允许网站数据即可保存。",
  },
);
