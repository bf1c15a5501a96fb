import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  {
    fleet: "Fleet",
    search: "Search the fleet",
    searchExample: "Search: 7, 20-29, lost",
    columns: {
      id: "ID",
      status: "Status",
      led: "LED",
      height: "Height",
      age: "Age",
      owner: "Owner",
    },
    live: "Live",
    statuses: { connected: "Connected", connecting: "Connecting", stale: "Stale", lost: "Lost" },
    showInFleet: "Show in the fleet table",
    total: (count: string) => `${count} in all`,
    matching: (count: string, total: string) => `${count} of ${total}`,
    empty: "No drones yet. Each appears here as soon as it is heard.",
    noMatch: "No drone matches. Change or empty the search.",
    notUnderstood: (term: string) =>
      `“${term}” is no id, range, status or owner. Write ids from 0 to 65535 like 1,5-9, or a word such as lost or live.`,
    clear: "Clear drones",
    clearQuestion: "Clear all drones?",
    clearConsequence: "They leave every station, lost ones too. Those that are still sending come back at once.",
  },
  {
    fleet: "机群",
    search: "搜索机群",
    searchExample: "搜索：7, 20-29, 失联",
    columns: {
      id: "编号",
      status: "状态",
      led: "灯光",
      height: "高度",
      age: "时效",
      owner: "驱动来源",
    },
    live: "实时",
    statuses: { connected: "已连接", connecting: "连接中", stale: "位置过期", lost: "失联" },
    showInFleet: "在机群列表中查看",
    total: (count) => `共 ${count} 架`,
    matching: (count, total) => `${count} / ${total} 架`,
    empty: "暂无无人机。收到信号后会立即显示在这里。",
    noMatch: "没有符合条件的无人机。请修改或清空搜索内容。",
    notUnderstood: (term) =>
      `“${term}”不是编号、范围、状态或驱动来源。请输入 0 至 65535 的编号（如 1,5-9），或“失联”“实时”等词。`,
    clear: "清除无人机",
    clearQuestion: "清除所有无人机？",
    clearConsequence: "所有工作站上的无人机（包括失联的）都将被清除。仍在发送数据的无人机会立即重新出现。",
  },
);
