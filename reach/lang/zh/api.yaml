# How API documents name things in Chinese.

people: 用户 员工 人员 职员
every: 全部
affirmative: 是
negative: 否
currency_units: 元

# What descriptions say, as patterns
means: '表示|代表|为|是(?=[^\s,，;；、)）\d])'
not_a_gloss: '^(?:(?:开始|[到至个位天条页秒元]|小时|分钟)(?:$|[\d内前后起的]|以[上下内])|个(?:字|月|工作日)|位(?:数|小数)|之间|以[上下内])'
unix: '时间戳'
duration: '时长|耗时'
milliseconds: '毫秒'
day_heading: '^[^，,（(：:]{0,8}日期(?:$|[，,（(。])'
event_time: '^(?:创建|更新|修改|开始|结束|支付|下单|提交|完成|到期|过期|发布|登录)时间'
moment_heading: '^[^，,（(：:]{0,8}时间$'
prose_heading: '^[^，,（(：: ]{0,6}(?:描述|说明|内容|原因|事由|备注|意见|现象)(?:$|[，,（(。 ])'
staff_heading: '^[^，,（(：: ]{0,4}(?:(?<![会学成团])员|师傅|(?:负责|责任|经办|经手|处理|维修|操作|创建|审[核批]|跟进|执行|保管|登记|受理)人)(?:id|$|[，,（(。 ])'
stated_dictionary: '字典(?:类型|编码)?[\s：:为是（(`]*([a-z]+(?:_[a-z]+)+)'
all_in_cents: '金额[^。；]{0,8}(?:单位[均都为是：:\s]*分(?!钟)|以分为单位)'
adding_summary: '^(?:添加|追加)'
key_heading: '^[^，,（(：: ]{0,6}(?:id|编号|编码|主键|单号|工号|学号|卡号)(?:$|[，,（(。 ])'
is_required: '必[填传]'
role_of_a_key: '^(?![该本此])[^，,的]{1,3}[长师员人主理问](?=的(?:员工|职工|人员|用户|客户)(?:编号|id|ID))'
ends_as_a_key: '(?:编号|编码|主键)$'
submitting_summary: '^(?:回复|提交|上报)'
fuzzy: '模糊'
widens: '^是否包[含括]|逗号|排序'
exclusive: '不含|不包[含括]'
money_heading: '^[^，,（(：:]{0,8}(?:金额|费用?|价格?|余额|提成|扣款|工资|租金|押金|定金|尾款|罚款|货款|预算|补贴|补助|津贴|[餐房车]补|奖金|成本|月结额度|信用额度)(?:$|[，,（(。 ])'
inclusive: '(?<!不)(?<!不包)含'
partial_update: '部分更新|不传则不|只更新|仅更新|只传需要|不修改'
whole_update: '全量|完整记录|整[条体]覆盖|会被清空'
stated_default: '默认值?[为是：:\s]*([A-Za-z0-9_-]+)'
stated_maximum: '(?:最大|最多|不超过|上限)\D{0,4}(\d{2,4})'
counts_from_zero: '从\s*0'
counts_from_one: '从\s*1'
is_page_numbers: ': (?:当前页|页码|第几页|页号)'
is_page_sizes: ': (?:每页|页大小|分页大小|单页)'
is_offsets: ': (?:偏移|起始位置|跳过)'
is_cursors: ': .{0,10}游标'
is_next_cursors: ': 下一?页.{0,4}(?:游标|标记)'
is_totals: ': (?:总条数|总记录数|总数|记录总数)'
is_page_counts: ': 总页数'
is_more: ': 是否(?:还?有(?:更多|下一页))'
about_me: '当前(?:登录)?(?:用户|账号|人)'
creating_summary: '^(?:新增|新建|创建)(?!或)'
listing_summary: '列表|分页'
updating_summary: '^(?:修改|更新|编辑)'
deleting_summary: '^删除'
trigger: '当|如果|用于|适用|时(?:使用|调用|[，。]|$)'
secret_names: '密码|密钥'
equals: '\s?[：是]\s?'
cursor_words: '游标'
reading_summary: '查询|搜索|检索|^获[取得]|^查看|^查找|列表$|详情$|分页|^统计'
searching_summary: '查询|搜索|检索|^获[取得]|^查看|^查找|列表$|详情$|分页|^统计'
plain_read_summary: '^(?:分页)?查询|(?:列表|分页)查询$|详情$'
acting_summary: '^(?:批量)?(?:删除|新增|新建|创建|添加|修改|更新|取消|作废|发送|重置|清空|清除|启用|停用|禁用|注销|退出|强退|执行|提交|撤销|卸载)(?!.*(?:列表|详情|记录查询)$)'
writing_summary: '^(?:批量)?(?:删除|新增|新建|创建|添加|修改|更新|保存|导入|提交|取消|设置|同步)|[并且或](?:删除|创建|更新|保存|锁定|发送)|验证码|令牌'
limited_range: '(?:不超过|最多|最长|最大)\D{0,4}\d+\s*(?:天|个月)'
currencies:
  亿元: '[（(，,：:\s]亿元|单位[为是]?亿元'
  千元: '[（(，,：:\s]千元|单位[为是]?千元'
  万元: '[（(，,：:\s]万元|单位[为是]?万元'
  元: '[（(，,：:\s]元|单位[为是]?元'
minor_units:
  元: '[（(]分[）)/]|单位[：:为是\s]*分(?!钟)'
units:
  分钟: '[（(：:]分钟'
  小时: '[（(：:]小时'
  天: '[（(：:]天|天数'
  升: '[（(]升'
  吨: '[（(]吨'
  平方米: '平方米|[（(]㎡'
  公里: '公里'
  公斤: '公斤|千克'

# Grammar
read_verbs: 分页 查询 获取 获得 查看 搜索 检索 列出 查找 读取 返回 条件
summary_verbs: 查询 获取 获得 查看 搜索 删除 修改 更新 分页
determiners: 所有 全部 单个 一个 指定 某个 当前登录 当前 我的
noun_fillers: 列表 详情 详细 信息 分页 接口 数据 清单 状态 管理
subset_openings: 只看 只查 只显示 只返回 仅看 仅查 仅显示 仅返回 是否 只 仅 筛选
not_verbs: 单个 逻辑 物理 后台 前台 内部 新版 旧版 废弃 可选 部分 全量 整体 自动
not_verb_endings: 的 到 日 人 员
verb_fillers: 其他 其它 批量 进行 执行 手动
light_verbs: 修改 更新 设置 办理 发起 标记 变更 确认
# States that are also deeds. Any other needs 已 before it, or the write's own summary to use it.
acting_states: 启用 停用 禁用 上架 下架 冻结 锁定 通过 驳回 拒绝 同意 取消 关闭 完成 作废 暂停 离职 休假 请假 注销 报废 发布 归档
review_verbs: 审核 审批
record_endings: 记录 信息 档案 台账 资料
# What is before one of these names the thing as well: 出差申请.
form_endings: 通讯录 工价表 价目表 价格表 一览表 明细表 申请单 申请 任务 计划 登记 花名册 名册 工单
whole_nouns: 黑名单 白名单
weekdays: 周一 周二 周三 周四 周五 周六 周日
# A list of these is also a list of the things themselves.
stock_endings: 库存 目录 清单
write_verbs: 新增 新建 创建 添加 修改 更新 删除 编辑 登记
numerals: 零 一 二 三 四 五 六 七 八 九 十
not_headings: 主键 必填 可选 选填 默认
not_heading_openings: 不传 不填 为空 默认 元/ 须 仅 只能 只可 必须
role_endings: 人 员 师 工 家 长 者 方 主 理 机 医
heading_endings: 金额 名称 姓名 编号
heading_openings: 每期 每周 每月 每日 当前 联系 所属 所在
update_verbs: 修改 更新 编辑 变更
kind_verbs:
  create: 新建
  update: 修改
  delete: 删除
  add: 添加
  remove: 移除
state_verbs:
  正常: 启用 恢复
  有效: 恢复
  在售: 上架
  黑名单: 拉黑
  在黑名单: 拉黑
  在岗: 返岗
  在职: 复职
  正式: 转正
  在住: 入住
  已缴: 缴费 交费
  已交: 交费 缴费
  已付: 付款 支付
  已收: 收款
  已还: 归还
  已借: 借出
  已租: 出租
  已售: 出售 售出
  已结: 结清
  已发: 发放
  已签: 签约
  已完成: 完成 完工
# Things that are made by a verb of their own.
making_verbs:
  预约: 预约 预订 订
  预订: 预订 预约 订
  请假: 请假
  报销: 报销
  报修: 报修
  报名: 报名
  投诉: 投诉
  挂号: 挂号
  借阅: 借阅 借书
opposites:
  启用: 停用 禁用
  禁用: 启用
  停用: 启用 恢复
  暂停: 恢复
  下架: 上架
  上架: 下架
  锁定: 解锁
  冻结: 解冻
  置顶: 取消置顶
  黑名单: 取消拉黑
  在黑名单: 取消拉黑
# What a field is, by the end of its description's heading, where its name says nothing.
heading_meanings:
  "no": 编号 单号 编码 卡号 工号
  name: 姓名 名称
  status: 状态
  phone: 电话 手机号
  amount: 金额 费用
  remark: 备注
  type: 类型 类别
  date: 日期
  time: 时间
  quantity: 数量
  price: 单价 价格
  title: 标题
  address: 地址
# For a document in this language, the meanings of codes that it does not explain.
code_glossary:
  pending: 待处理 待审核
  pendingreview: 待审核
  pendingapproval: 待审批
  pendingpayment: 待支付
  waiting: 等待中
  draft: 草稿
  new: 新建
  created: 已创建
  submitted: 已提交
  approved: 已通过
  passed: 已通过
  rejected: 已驳回
  confirmed: 已确认
  accepted: 已接受
  assigned: 已分配
  processing: 处理中
  inprogress: 进行中
  running: 运行中
  done: 已完成
  completed: 已完成
  finished: 已完成
  resolved: 已解决
  open: 未关闭
  closed: 已关闭
  cancelled: 已取消
  canceled: 已取消
  void: 已作废
  expired: 已过期
  overdue: 已逾期
  failed: 失败
  success: 成功
  paid: 已支付
  unpaid: 未支付
  refunded: 已退款
  shipped: 已发货
  delivered: 已送达
  received: 已收货
  returned: 已归还
  booked: 已预约
  reserved: 已预订
  scheduled: 已安排
  checkedin: 已签到
  noshow: 爽约
  active: 正常 启用
  inactive: 停用
  enabled: 启用
  disabled: 停用
  normal: 正常
  abnormal: 异常
  frozen: 已冻结
  locked: 已锁定
  suspended: 已暂停
  paused: 已暂停
  published: 已发布
  archived: 已归档
  deleted: 已删除
  available: 可用
  idle: 空闲
  busy: 忙碌
  occupied: 占用
  inuse: 使用中
  maintenance: 维护中
  online: 在线
  offline: 离线
  onsale: 在售
  offsale: 已下架
  low: 低
  medium: 中
  high: 高
  urgent: 紧急
  male: 男
  female: 女
  cash: 现金
  card: 刷卡
  transfer: 转账
  banktransfer: 银行转账
  wechat: 微信
  alipay: 支付宝
  morning: 上午
  afternoon: 下午
  evening: 晚上
  fulltime: 全职
  parttime: 兼职
  other: 其他
# For a document in this language, the words for fields that it does not describe.
glossary:
  name: 名称 名字
  title: 标题
  status: 状态
  state: 状态
  type: 类型
  category: 分类 类别
  phone: 电话 手机号
  mobile: 手机号 电话
  email: 邮箱
  address: 地址
  remark: 备注
  note: 备注
  description: 描述
  reason: 原因
  amount: 金额
  price: 价格
  quantity: 数量
  date: 日期
  createtime: 创建时间
  createdat: 创建时间
  updatetime: 更新时间
  updatedat: 更新时间
  gender: 性别
  sex: 性别
  age: 年龄
  time: 时间
  start: 开始
  end: 结束
  finish: 完成
  cancel: 取消
  expire: 到期
  pay: 支付
  create: 创建
  update: 更新
  personname: 姓名
  code: 编号 编码
  "no": 编号
  unit: 单位
  location: 位置
  parent: 上级
  year: 年份
  month: 月份
  supplier: 供应商
  customer: 客户
  stock: 库存
  qty: 数量
  count: 数量
  total: 合计
  level: 等级
  priority: 优先级
  source: 来源
  content: 内容
  result: 结果
  method: 方式
  brand: 品牌
  model: 型号
  spec: 规格
  color: 颜色
  weight: 重量
  city: 城市
  contact: 联系人
  owner: 负责人
  operator: 操作人
  dept: 部门
  department: 部门
  role: 角色
  balance: 余额
  fee: 费用
  cost: 费用
  discount: 折扣
  score: 分数
  birthday: 生日
  inspect: 检验
  check: 检查
  audit: 审核
  order: 订单
  plan: 计划
  actual: 实际
  due: 到期
  apply: 申请
  sign: 签约
  deliver: 交付
  delivery: 交付
  hire: 入职
  enabled: 启用
  active: 启用
  parentname: 家长姓名 家长
  parentphone: 家长电话
  parentmobile: 家长电话
# More such words, for a name that no other resource explains either.
further_glossary:
  guardian: 监护人
  employment: 用工类型
  channel: 渠道
  submit: 提交
  submitted: 提交
  created: 创建
  updated: 更新
  paid: 支付
  payment: 支付
  entry: 进场
  enter: 进入
  exit: 离场
  leave: 离开
  depart: 出发
  departure: 出发
  arrive: 到达
  arrival: 到达
  record: 记录
  lesson: 上课
  class: 班级
  course: 课程
  student: 学员
  teacher: 老师
  employee: 员工
  staff: 员工
  user: 用户
  member: 会员
  patient: 患者
  doctor: 医生
  driver: 司机
  vehicle: 车辆
  plate: 车牌
  plateno: 车牌号
  product: 商品
  goods: 商品
  item: 项目
  project: 项目
  material: 物料
  shop: 门店
  store: 门店
  warehouse: 仓库
  room: 房间
  floor: 楼层
  building: 楼栋
  area: 区域
  region: 地区
  district: 所在区
  province: 省份
  company: 公司
  team: 团队
  group: 分组
  position: 职位
  post: 岗位
  job: 岗位
  manager: 负责人
  leader: 负责人
  handler: 处理人
  creator: 创建人
  applicant: 申请人
  approver: 审批人
  approve: 审批
  approval: 审批
  review: 审核
  reject: 驳回
  refund: 退款
  return: 归还
  borrow: 借出
  receive: 接收
  send: 发送
  ship: 发货
  purchase: 采购
  sale: 销售
  sales: 销量
  visit: 到访
  register: 注册
  join: 加入
  open: 开始
  close: 关闭
  begin: 开始
  complete: 完成
  completed: 完成
  finished: 完成
  done: 完成
  handle: 处理
  repair: 维修
  report: 上报
  publish: 发布
  issue: 签发
  book: 预约
  booking: 预约
  appointment: 预约
  checkin: 入住
  checkout: 退房
  expiry: 到期
  expires: 到期
  valid: 有效
  effective: 生效
  deadline: 截止日期
  last: 最近
  next: 下次
  first: 首次
  max: 最大
  min: 最小
  remaining: 剩余
  used: 已用
  available: 可用
  daily: 每日
  monthly: 每月
  days: 天数
  hours: 小时数
  minutes: 分钟数
  duration: 时长
  capacity: 容量
  points: 积分
  rating: 评分
  grade: 等级
  salary: 工资
  wage: 工资
  rent: 租金
  deposit: 押金
  budget: 预算
  tax: 税额
  rate: 费率
  limit: 上限
  num: 数量
  number: 编号
  size: 尺寸
  height: 高度
  length: 长度
  width: 宽度
  volume: 体积
  distance: 距离
  mileage: 里程
  progress: 进度
  summary: 摘要
  subject: 主题
  comment: 备注
  notes: 备注
  memo: 备注
  desc: 描述
  opinion: 意见
  reply: 回复
  feedback: 反馈
  tag: 标签
  tags: 标签
  kind: 类型
  mode: 方式
  nickname: 昵称
  realname: 姓名
  username: 用户名
  idcard: 身份证号
  tel: 电话
  birth: 出生
  invoice: 发票
  contract: 合同
  bill: 账单
  batch: 批次
  version: 版本
  urgent: 加急
  period: 时段
  onsale: 在售
  meters: 米数
  nights: 晚数
  urgency: 紧急程度
  campus: 校区
  text: 内容
  body: 内容
  log: 记录
  work: 工作
  replied: 已回复
  emergency: 紧急
  by: 人
  at: 时间

describes_a_person: '^[^，,（(：: ]{1,4}(?:人|员|师傅?)\s?(?:id|编号|$)'
sum_heading: '^[^，,（(：:]{0,8}(?:欠款|保额|货值|佣金|利润|营业额|销售额|应收|应付|实收|实付)(?:合计|总额)?(?:$|[，,（(。 ])'
minor_unit: '[，,（(：:\s]分(?:$|[/）)，,；;。])'
stated_unit: '[，,（(]\s*(?:单位[为是：:]?)?(度|亩|斤|克|米|厘米|毫米|毫升|千瓦|立方米|方|秒|分钟|小时|天|个月|kwh?|cm)(?:$|[）)，,；;。])'
month_names: '月份|年月|账期'
awaits: '^待'
lists_vacancies: '空[闲房位]'
vacancy_words: 空位 空闲 空房 有空 空着
owed_if_negative: '负[数值]?(?:为|表示|即|是|代表|则)(?:客户|用户|已)?(?:欠|透支)'
