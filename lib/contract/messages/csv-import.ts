import { defineMessages } from "./define-messages.ts";

function badCell<Remedy extends string>(en: Remedy, zh: string) {
  return { en: `The cell for {column} is {cell}. ${en}`, zh: `{column} 列的单元格为 {cell}。${zh}` } as const;
}

/** `zhLabel` is the option's label in the console. */
function optionAssumed(option: string, en: string, zh: string, zhLabel: string) {
  const assumption = `The CSV does not give ${en}, so {assumed} was assumed.` as const;
  return {
    en: `${assumption} If not, set it in the import's options.`,
    zh: `CSV 未说明${zh}，已按 {assumed} 处理。如有不符，请在导入选项中设置“${zhLabel}”。`,
    api: `${assumption} If not, set {@${option}}.`,
  } as const;
}

/** Importing a show from CSV. */
export const csvMessages = defineMessages({
  csvNoRows: { en: "It has no rows of positions. Export the show again.", zh: "其中没有位置数据行。请重新导出表演。" },
  csvNoTable: {
    en: "It has neither a header nor rows of time, x, y and z. Export it again, or remove it.",
    zh: "其中既没有表头，也没有由时间、x、y、z 组成的数据行。请重新导出，或移除该文件。",
  },
  csvDroneInTwoFiles: {
    en: "The drone {drone} is also in {other}. Remove or rename one of them.",
    zh: "无人机 {drone} 也出现在 {other} 中。请删除或重命名其中之一。",
  },
  csvNeedsHeader: {
    en: 'It has no header, and more numbers than a time, a position and a colour. Add a header, like "time [s], x [m], y [m], z [m], yaw, red, green, blue".',
    zh: "它没有表头，且数字列多于时间、位置和颜色所需的列数。请添加表头，如“time [s], x [m], y [m], z [m], yaw, red, green, blue”。",
  },
  csvColumnTwice: {
    en: "The columns {first} and {second} both give {column}. Keep one.",
    zh: "{first} 和 {second} 两列都表示 {column}。请只保留一个。",
  },
  csvColumnMissing: {
    en: 'The header {header} has no column for {column}. Name the columns like "drone, time [s], x [m], y [m], z [m], red, green, blue", with times in ms or s and lengths in m, cm or mm.',
    zh: "表头 {header} 中没有表示 {column} 的列。请按“drone, time [s], x [m], y [m], z [m], red, green, blue”命名各列，时间单位用 ms 或 s，长度单位用 m、cm 或 mm。",
  },
  csvQuoteOpen: {
    en: "This row never ends. Close the quote that is left open.",
    zh: "此行没有结束。请补上未闭合的引号。",
  },
  csvTooManyCells: {
    en: "This row has {count} cells, and line {line} has {expected}. If it has decimal commas, separate its cells by semicolons; otherwise name every column in the header.",
    zh: "此行有 {count} 个单元格，而第 {line} 行有 {expected} 个。若小数符号是逗号，请用分号分隔单元格；否则请在表头中为每一列命名。",
  },
  csvTooManyRows: {
    en: "A CSV has at most {most} rows. Export it at a lower rate.",
    zh: "CSV 最多只能有 {most} 行。请以较低的帧率导出。",
  },
  csvTooManyDrones: {
    en: "A show has at most {most} drones. Split it.",
    zh: "一场表演最多有 {most} 架无人机。请将其拆分。",
  },
  csvMixedDecimalMarks: {
    en: "By this row, numbers have had both points and commas, so one of them may group thousands. Save the file with one decimal mark and no thousands separators.",
    zh: "到此行为止，数字中既有小数点又有逗号，其中之一可能是千位分隔符。保存文件时请只用一种小数符号，且不要使用千位分隔符。",
  },
  csvAmbiguousNumber: {
    en: "The cell for {column} is {cell}, which may be a decimal or may group thousands. Save the file without thousands separators or, if these are decimals, with two or four decimal places.",
    zh: "{column} 列的单元格为 {cell}，既可能是小数，也可能含有千位分隔符。保存文件时请不要使用千位分隔符；若确为小数，请保留两位或四位小数。",
  },
  csvRowNumbersAsDrones: {
    en: "The column {column} differs in every row, as the time does, so it names no drones. Rename or remove it.",
    zh: "{column} 列与时间一样每行都不同，因此无法用来区分无人机。请重命名或删除该列。",
  },
  csvSimilarNames: {
    en: "{drone} may or may not be the drone {other} of line {line}. Spell them alike, or tell them clearly apart.",
    zh: "无法确定 {drone} 是否就是第 {line} 行的无人机 {other}。请统一写法，或明确区分两者。",
  },
  csvTimeGoesBack: {
    en: 'The time is earlier than on line {line}. Put the rows in order of time. If the file holds several drones, give it a header with a column called "drone".',
    zh: "此处的时间早于第 {line} 行。请按时间顺序排列各行。若文件中有多架无人机，请添加表头，并包含名为“drone”的列。",
  },
  csvRowsTooClose: {
    en: 'The time is less than a millisecond after that on line {line}. If times are in seconds, head them "time [s]" or set the unit of time in the import\'s options; if they group thousands, remove that.',
    zh: "此处的时间与第 {line} 行相差不足 1 毫秒。若时间以秒计，请将该列命名为“time [s]”或在导入选项中设置“CSV 时间单位”；若含有千位分隔符，请将其去掉。",
    api: 'The time is less than a millisecond after that on line {line}. If times are in seconds, head them "time [s]" or set {@timeUnit}; if they group thousands, remove that.',
  },
  csvRowsConflict: {
    en: "Line {line} gives the drone another position or colour at the same time. Keep one of the rows.",
    zh: "第 {line} 行在同一时间为该无人机给出了不同的位置或颜色。请只保留其中一行。",
  },
  csvRowsConflictWithoutDrone: {
    en: 'Line {line} gives the drone another position or colour at the same time. Keep one of the rows. If the file holds several drones, give it a header with a column called "drone".',
    zh: "第 {line} 行在同一时间为该无人机给出了不同的位置或颜色。请只保留其中一行。若文件中有多架无人机，请添加表头，并包含名为“drone”的列。",
  },

  csvCellGrouped: badCell("Save the file without thousands separators.", "保存文件时请不要使用千位分隔符。"),
  csvCellNotTime: badCell(
    "Give a time from 0 to {most} s, counted from the show's start.",
    "请提供从表演开始算起、0 至 {most} 秒的时间。",
  ),
  csvCellNotPosition: badCell("Give a number, within {most} m of the origin.", "请提供距原点 {most} 米以内的数值。"),
  csvCellNotColor: badCell("Give a whole number from 0 to {most}.", "请提供 0 至 {most} 的整数。"),
  csvCellNotDrone: badCell("Give the drone's name or number.", "请提供无人机的名称或编号。"),
  // Values of `cell`.
  csvMissingCell: { en: "missing", zh: "（缺失）" },
  csvEmptyCell: { en: "empty", zh: "（空）" },

  csvFilesWithoutRows: {
    en: "Files with no rows of positions were left out: {names}.",
    zh: "已忽略没有位置数据行的文件：{names}。",
  },
  csvColumnsAssumed: {
    en: "The CSV has no header, so its columns were taken as {columns}.",
    zh: "CSV 没有表头，各列已依次视为 {columns}。",
  },
  csvColumnsUnused: {
    en: "These columns of the CSV were left out: {columns}.",
    zh: "已忽略 CSV 中的这些列：{columns}。",
  },
  csvColumnsUnnamed: {
    en: "Columns of the CSV that have no heading were left out.",
    zh: "已忽略 CSV 中没有列名的列。",
  },
  csvNamesUnused: {
    en: "The column {column} was left out: it does not give each drone one name of its own.",
    zh: "已忽略 {column} 列：它没有为每架无人机给出唯一的名称。",
  },
  csvTimeUnitAssumed: optionAssumed("timeUnit", "the unit of time", "时间单位", "CSV 时间单位"),
  csvLengthUnitAssumed: optionAssumed("lengthUnit", "the unit of length", "长度单位", "CSV 长度单位"),
  csvFrameRateAssumed: optionAssumed("frameRateHz", "its frames a second", "每秒帧数", "每秒帧数"),
  csvMayPlayTooFast: {
    en: 'Rows of the CSV are only 1 ms apart, so the show may play far too fast. If the times are seconds, set the unit of time in the import\'s options; if they count frames, head their column "frame".',
    zh: "CSV 各行仅相隔 1 毫秒，表演可能播放得过快。若时间以秒计，请在导入选项中设置“CSV 时间单位”；若以帧计，请将该列命名为“frame”。",
    api: 'Rows of the CSV are only 1 ms apart, so the show may play far too fast. If the times are seconds, set {@timeUnit}; if they count frames, head their column "frame".',
  },
  csvColorsDim: {
    en: "Colours in the CSV go no higher than 1 of {most}, which is almost dark. If they run from 0 to 1, multiply them by {most}.",
    zh: "CSV 中的颜色值最高只有 1（满值为 {most}），几乎不亮。若其范围为 0 至 1，请乘以 {most}。",
  },
  csvDronesUnsorted: {
    en: "Drones are numbered as they first appear in the CSV, where {first} comes before {second}. To number them by name, put the rows in that order.",
    zh: "无人机按在 CSV 中首次出现的顺序编号，其中 {first} 排在 {second} 之前。如需按名称编号，请按名称顺序排列各行。",
  },
  csvDroneHasOneRow: {
    en: "The drone {names} has one row. Check the spelling of its name.",
    zh: "无人机 {names} 只有一行数据。请检查其名称的拼写。",
  },
  csvDronesHaveOneRow: {
    en: "These drones have one row each: {names}. Check the spelling of their names.",
    zh: "以下无人机各只有一行数据：{names}。请检查这些名称的拼写。",
  },
});
