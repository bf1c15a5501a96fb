export const LOGS = {
  "No vehicle in this log gives a position, by GPS or in local coordinates, so there is nothing to show":
    "此日志中没有飞行器上报 GPS 或本地坐标位置，因此没有可显示的内容",
  "Import the log of a flight that had a position": "请导入带有位置的飞行日志",
  "Its {0} vehicles do not fit from id {1} on": "从编号 {1} 开始容纳不下其中的 {0} 架飞行器",
  "Give a first id of at most {0}": "起始无人机编号不能超过 {0}",
  "It is longer than the {0} hours that a show can last": "其时长超过了表演的上限 {0} 小时",
  "Drones are numbered in the order of their MAVLink ids: {0} became {1}":
    "无人机按 MAVLink 编号的顺序重新编号：{0} 变为 {1}",
  "Local coordinates are taken to start at the stage's origin (vehicles placed by them: {0})":
    "本地坐标以舞台原点为起点（有 {0} 架飞行器据此定位）",
  "Vehicles that report no LED colour are white ({0})": "有 {0} 架飞行器未上报 LED 颜色，显示为白色",
  "The origin is the log's first GPS fix, lowered to its take-off point: {0}°, {1}°, {2} m above sea level":
    "原点取日志中的第一个 GPS 定位点，并下移至其起飞点：{0}°, {1}°，海拔 {2} 米",
  "The origin is the log's first GPS fix, whose height above the ground it does not give: {0}°, {1}°, {2} m above sea level":
    "原点取日志中的第一个 GPS 定位点，但日志未给出其离地高度：{0}°, {1}°，海拔 {2} 米",
  "It starts at the first position, {0} s into the log": "从第一个位置开始，即日志的第 {0} 秒",
  "Vehicles that never give a position are left out ({0})": "已忽略 {0} 架从未上报位置的飞行器",
  "Damaged records are left out ({0})": "已忽略 {0} 条损坏的记录",
  "Bytes outside any whole record are left out ({0})": "已忽略不属于任何完整记录的 {0} 个字节",
  "Messages with an impossible id or value are left out ({0})": "已忽略 {0} 条编号或数值不合理的消息",
  "The origin is the log's first GPS fix, at the median height of the take-off points: {0}°, {1}°, {2} m above sea level":
    "原点取日志中的第一个 GPS 定位点，高度取各起飞点的中位数：{0}°, {1}°，海拔 {2} 米",
  "Where the log's clock jumps, the vehicles' own clocks give the time (places: {0})":
    "日志时钟有 {0} 处跳变，已按飞行器自身的时钟确定时间",
  "Where the log's clock jumps and no vehicle's clock tells by how much, no time passes (places: {0})":
    "日志时钟有 {0} 处跳变且无法根据飞行器的时钟确定时长，这些地方不计时间",
};
