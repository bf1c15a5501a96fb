import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  {
    name: "Demo",
    add: "Add the demo to the library",
    addWithRig: "Add the demo to the library, and its rig to this site",
    detail: "To edit it, or save it as a video",
  },
  {
    name: "演示",
    add: "将演示添加到表演库",
    addWithRig: "将演示添加到表演库，并将其灯光系统添加到此场地",
    detail: "以便编辑或导出视频",
  },
);
