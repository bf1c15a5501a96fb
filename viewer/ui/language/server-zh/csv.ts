/** Shows in CSV. */
export const CSV = {
  "The drone {0} is also in {1}": "无人机 {0} 也出现在 {1} 中",
  "Remove or rename one of them": "请删除或重命名其中之一",
  "It has no rows of positions": "其中没有位置数据行",
  "Files with no rows of positions were left out: {0}": "已忽略没有位置数据行的文件：{0}",
  "Files with no rows of positions were left out: {0} and {1} more": "已忽略没有位置数据行的文件：{0}，另有 {1} 个",
  "It has neither a header nor rows of time, x, y and z": "其中既没有表头，也没有由时间、x、y、z 组成的数据行",
  "Export it again, or remove it": "请重新导出，或移除该文件",
  "The columns {0} and {1} both give {2}": "{0} 和 {1} 两列都表示 {2}",
  "Keep one": "请只保留一个",
  "The header {0} has no column for {1}": "表头 {0} 中没有表示 {1} 的列",
  'Name the columns like "drone, time [s], x [m], y [m], z [m], red, green, blue", with times in ms or s and lengths in m, cm or mm':
    "请按“drone, time [s], x [m], y [m], z [m], red, green, blue”命名各列，时间单位用 ms 或 s，长度单位用 m、cm 或 mm",
  "column {0}": "第 {0} 列",
  "The CSV does not give {0}, so {1} was assumed": "CSV 未说明{+0}，已按 {1} 处理",
  "If not, set {0}": "如有不符，请在导入选项中设置 {+0}",
  "The CSV has no header, so its columns were taken as {0}": "CSV 没有表头，各列已依次视为 {0}",
  "These columns of the CSV were left out: {0}": "已忽略 CSV 中的这些列：{0}",
  "its frames a second": "每秒帧数",
  "the unit of time": "时间单位",
  "the unit of length": "长度单位",
  "Columns of the CSV that have no heading were left out": "已忽略 CSV 中没有列名的列",
  "Rows of the CSV are only 1 ms apart, so the show may play far too fast": "CSV 各行仅相隔 1 毫秒，表演可能播放得过快",
  'If the times are seconds, set timeUnit; if they count frames, head their column "frame"':
    "若时间以秒计，请在导入选项中设置“CSV 时间单位”；若以帧计，请将该列命名为“frame”",
  "Colours in the CSV go no higher than 1 of {0}, which is almost dark":
    "CSV 中的颜色值最高只有 1（满值为 {0}），几乎不亮",
  "If they run from 0 to 1, multiply them by {0}": "若其范围为 0 至 1，请乘以 {0}",
  "Drones are numbered as they first appear in the CSV, where {0} comes before {1}":
    "无人机按在 CSV 中首次出现的顺序编号，其中 {0} 排在 {1} 之前",
  "To number them by name, put the rows in that order": "如需按名称编号，请按名称顺序排列各行",
  "This row never ends": "此行没有结束",
  "Close the quote that is left open": "请补上未闭合的引号",
  "a time from 0 to {0} s, counted from the show's start": "从表演开始算起、0 至 {0} 秒的时间",
  "a whole number from 0 to {0}": "0 至 {0} 的整数",
  "By this row, numbers have had both points and commas, so one of them may group thousands":
    "到此行为止，数字中既有小数点又有逗号，其中之一可能是千位分隔符",
  "Save the file with one decimal mark and no thousands separators":
    "保存文件时请只用一种小数符号，且不要使用千位分隔符",
  "A CSV has at most {0} rows": "CSV 最多只能有 {0} 行",
  "a number, within {0} m of the origin": "距原点 {0} 米以内的数值",
  "the drone's name or number": "无人机的名称或编号",
  "A show has at most {0} drones": "一场表演最多有 {0} 架无人机",
  "Split it": "请将其拆分",
  "The column {0} was left out: it does not give each drone one name of its own":
    "已忽略 {0} 列：它没有为每架无人机给出唯一的名称",
  "The cell for {0} is {1}, which may be a decimal or may group thousands":
    "{0} 列的单元格为 {1}，既可能是小数，也可能含有千位分隔符",
  "Save the file without thousands separators or, if these are decimals, with two or four decimal places":
    "保存文件时请不要使用千位分隔符；若确为小数，请保留两位或四位小数",
  "The column {0} differs in every row, as the time does, so it names no drones":
    "{0} 列与时间一样每行都不同，因此无法用来区分无人机",
  "Rename or remove it": "请重命名或删除该列",
  "{0} may or may not be the drone {1} of line {2}": "无法确定 {0} 是否就是第 {2} 行的无人机 {1}",
  "Spell them alike, or tell them clearly apart": "请统一写法，或明确区分两者",
  "This row has {0} cells, and line {1} has {2}": "此行有 {0} 个单元格，而第 {1} 行有 {2} 个",
  "If it has decimal commas, separate its cells by semicolons; otherwise name every column in the header":
    "若小数符号是逗号，请用分号分隔单元格；否则请在表头中为每一列命名",
  "The cell for {0} is missing": "缺少 {0} 列的单元格",
  "Save the file without thousands separators": "保存文件时请不要使用千位分隔符",
  "Give {0}": "请提供 {+0}",
  "The cell for {0} is empty": "{0} 列的单元格为空",
  "The cell for {0} is {1}": "{0} 列的单元格为 {1}",
  "The time is earlier than on line {0}": "此处的时间早于第 {0} 行",
  "Put the rows in order of time": "请按时间顺序排列各行",
  'If the file holds several drones, give it a header with a column called "drone"':
    "若文件中有多架无人机，请添加表头，并包含名为“drone”的列",
  "The time is less than a millisecond after that on line {0}": "此处的时间与第 {0} 行相差不足 1 毫秒",
  'If times are in seconds, head them "time [s]" or set timeUnit; if they group thousands, remove that':
    "若时间以秒计，请将该列命名为“time [s]”或在导入选项中设置“CSV 时间单位”；若含有千位分隔符，请将其去掉",
  "Line {0} gives the drone another position or colour at the same time":
    "第 {0} 行在同一时间为该无人机给出了不同的位置或颜色",
  "Keep one of the rows": "请只保留其中一行",
  "It has no header, and more numbers than a time, a position and a colour":
    "它没有表头，且数字列多于时间、位置和颜色所需的列数",
  'Add a header, like "time [s], x [m], y [m], z [m], yaw, red, green, blue"':
    "请添加表头，如“time [s], x [m], y [m], z [m], yaw, red, green, blue”",
  "The drone {0} has one row": "无人机 {0} 只有一行数据",
  "Check the spelling of its name": "请检查其名称的拼写",
  "These drones have one row each: {0}": "以下无人机各只有一行数据：{0}",
  "Check the spelling of their names": "请检查这些名称的拼写",
};
