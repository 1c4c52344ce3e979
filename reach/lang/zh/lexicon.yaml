# Everyday Chinese, for reading requests about resources. Nothing here belongs to one system.

function_words: >
  子
  的 了 吗 呢 吧 啊 呀 哦 嗯 哈 嘛 啦 呗 么 我 你 您 他 她 它 们 咱 这 那 个 些 在 是 有 要 想 请 帮 给 把 将 被 让 跟 和 与 及 或
  就 都 也 还 再 又 才 先 下 一 上 里 中 内 着 过 得 地 到 从 对 向 为 以 于 之 其 所 该 各 每 来 去 家 边 儿 好 行 很 挺 太 已 刚
  张 条 笔 位 名 台 件 份 只 辆 间 套 本 门 项 批 次 单 号 种 类 款 盒 箱 卷 根 桶 包 瓶 顶 人 按 当 会 能 可 共 正

# They are small words only after a number or a question word.
classifiers: 道 票 趟 堂 宗 桌 袋 封 篇 部 处 枚 段 头 匹 棵 株 座 栋 架 艘 册 支 块 例 场 节 期 轮 副 束 枝 扎 盆 朵 筒 罐

articles: 我

types_of_value: 日期 时间 数量 金额

not_of_the_word: '^(?:是否|已|今日是否)(?=..)|(?<=..)(?:记录|信息|台账|档案)$'

# One to nine, which names may have as figures.
digits: 一 二 三 四 五 六 七 八 九

staff_words: 员工
customer_words: 客户 顾客 客人

key_words: 编号

diary_words: 日程 安排表

label_words: 名称 名字 姓名

generic_verbs: 登记 录入 变更 新建 创建 新增 添加 修改 更新 编辑 删除 移除

amount_words:
  weight: 重 重量
  price: 贵 便宜
  rating: 分
  money: 钱 费 花 花费 花销 开销 支出 金额 费用 款

negators: 不 未 非

conjunctions: 和 跟 与 及 或

titles: 阿姨 叔 店长 主管 院长 队长 先生 女士 小姐 老师 师傅 经理 总 主任 医生 大夫 同学 工 哥 姐 教练 律师

# They stand before a surname.
name_prefixes: 小 老 姓

light_words: >
  米 历次 购买 详细信息
  回来 回家
  怎么 怎样 干嘛 干什么 来着 最后 是什么 用户都 卖得 啥的
  一并 一同 一块儿
  俩 卖 买 数 问问 花名册 介绍 历史 标准 尾号 其他 其余 还剩 重新 全公司 发生 公斤 千克 斤 吨 公里 小时 分钟 全场 这次 跑 趟 行程 这趟 坐 能坐 单子 一起 一下 帮我 帮忙 麻烦 请问 谢谢 你好 您好 现在 目前 当前 已经 刚才 刚刚 马上 立刻 立即 赶紧 尽快 直接 顺便 一起 一块 咱们 我们 这边 那边
  情况 信息 资料 详情 详细 明细 记录 纪录 数据 名单 清单 列表 东西 内容 档案 具体 分别 各自 到底 究竟 大概 实际 其中 里面 当中 一直 正在
  可以 能否 需要 应该 知道 看到 告诉 的话 这个 那个 这些 那些 一个 系统 相关 对应 所属 属于 负责 合作 名下 手上 手里 自己 本人 进行 办理
  处理 操作 安排 过去 过来 出来 起来 下来 上去 没问题 好的 等下 等等 不对 说错了 不好意思 对了 另外 还有 然后 接着 并且 而且 以及 但是 不过
  公司 我看看 孩子 左右 整个 到现在 为止 至今 以来 期间 时候 时间 放 管 用 做 搞 弄 办 带 提 建 送 拿 叫 算 开 收 写 住 剩 走 完 掉 成 等 说 出

synonyms:
  - 电话 手机 手机号 电话号码 联系电话 号码 联系方式 手机号码 phone
  - 邮箱 邮件 电子邮件 email
  - 生日 出生日期
  - 客户 顾客 买家 customer client
  - 员工 职工 同事 人员
  - 用户 账号 user
  - 供应商 厂家 供货商 厂商
  - 老师 教师 讲师
  - 学员 学生
  - 商品 产品 货品 物料 货物 新品
  - 订单 单子 order
  - 发票 账单 invoice
  - 工单 问题 issue ticket
  - 任务 待办 task
  - 项目 project
  - 预约 appointment booking
  - 仓库 库房 仓
  - 代码库 仓库 repository
  - 评论 留言 comment
  - 标签 label
  - 类别 分类 类型 种类
  - 状态 进度 status
  - 名称 名字 姓名 name
  - 备注 理由 原因 说明 事由
  - 价格 单价 价钱 售价 price
  - 金额 费用 钱 总价 总额 amount
  - 数量 个数 quantity
  - 地址 位置 地点
  - 负责人 经办人 管理员
  - 创建人 制单人 申请人 提交人
  - 截止日期 到期日 期限 到期
  - 缴费 交费 付款 支付 收款 收费
  - 家长 妈妈 爸爸 监护人
  - 记录 纪录 流水
  - 驾驶证 驾照
  - 司机 驾驶员
  - 车辆 车子 车
  - 车牌号 车牌 牌照
  - 设备 机器 仪器 资产
  - 会员 会员卡 顾客
  - 患者 病人
  - 医生 大夫 医师
  - 房间 客房 房
  - 房源 房子 房屋
  - 租客 租户 承租人
  - 业主 住户 房东
  - 合同 协议 合约
  - 预约 预订 预定
  - 课程 课
  - 快递 包裹 运单 快件
  - 门店 店铺 分店 店
  - 报修 维修 维修单 报修单
  - 请假 假单 请假单 休假
  - 报销 报销单
  - 候选人 应聘者
  - 职位 岗位 职务
  - 部门 科室
  - 图书 书 书籍
  - 借阅 借书 借
  - 余额 卡里 剩
  - 剩余 还剩
  - 积分 分
  - 里程 公里数 公里
  - 有效期 到期日 到期 过期
  - 成绩 分数 得分
  - 优先级 紧急程度 级别
  - 工资 薪水 薪资 月薪
  - 活动 场次
  - 菜品 菜
  - 库存 stock
  - 供应商 supplier vendor
  - 组 小组 group team
  - 结论 结果 conclusion result
  - 出生日期 birth_date
  - 类型 type
  - 颜色 color
  - 品牌 brand
  - 型号 model
  - 等级 级别 level grade
  - 性别 gender

verb_synonyms:
  - 缴费 交费 付款 支付 收款 交 缴 付 收费
  - 领用 领 领走 领料
  - 取消 撤销 撤回 作废 撤掉 cancel
  - 关闭 关掉 关 close
  - 重新打开 重开 reopen
  - 通过 批准 同意 批 审批通过 审核通过 approve
  - 合格 pass
  - 驳回 打回 打回去 拒绝 不通过 退回 不同意 不批 reject
  - 审核 审批 审
  - 完成 做完 办完 完结 结束
  - 暂停 停用 禁用 冻结
  - 恢复 启用 开启
  - 发货 发出 发掉 寄出
  - 收货 到货 签收
  - 调拨 调 调货
  - 分配 指派 派
  - 归还 还
  - 退款 退费 退钱
  - 维修 修理 修
  - 报名 报
  - 完工 修好 修完 做好 搞定 完成
  - 处理 处理好 解决
  - 在岗 上班 返岗 在职 销假
  - 离职 辞职 不干了
  - 停用 封存 下架 下线
  - 启用 上架 上线 恢复使用
  - 充值 充 存
  - 签到 到店 报到 到了
  - 入住 住进 办入住
  - 退房 离店
  - 续费 续期 续 续借 续签
  - 借出 借 借走
  - 派单 派工 派
  - 结算 结账 结
  - 挂失 丢了
  - 核销 用掉
  - 空闲 空着 闲着 可用 空

kinds:
  state: 状态 阶段
  identifier: 序列号 编号 单号 编码 主键 年份 序号
  person: 人 员 用户 客户 老师 教师 学生 医生 患者 家长 经理 供应商 师傅 业主 司机 教练 技师 护士 租客 房东 读者 骑手 顾问
  assignee: 负责人 经办人 处理人 管理员 管员 责任人
  worker: 医生 老师 教师 教练 技师 师傅 司机 护士 顾问 业务员
  seller: 供应商
  holder: 使用人 保管人 借用人
  doer: 创建人 制单人 操作人
  creator: 创建人 制单人 申请人 提交人 作者 操作人
  money: 金额 价 费 元 款 工资 余额 预算 成本 押金
  total: 总价 总额 合计
  price: 单价 价格 售价
  quantity: 数量 库存 人数 余量
  stock: 库存 余额
  duration: 时长 小时 天数 分钟
  age: 年龄
  birth: 出生 生日
  weight: 重量
  size: 面积 容量 长度
  distance: 里程 距离
  rating: 评分 分数 成绩
  due: 截止 到期 预计 期限 应还
  created: 创建 下单 提交 登记
  updated: 更新 修改
  start: 开始 起始
  end: 结束
  premises: 门店 店铺 分店 仓库 网点 校区
  place: 地址 位置 地点 库位 城市 房间 室 区域
  note: 备注 附注 留言
  reason: 原因 理由 备注 说明 事由 描述 意见 用途
  department: 部门 科室
  category: 类型 分类 类别 种类
  method: 方式 渠道
  paid: 已付 已缴 已收 实收 实付 已交 实缴
  owed: 欠 未付 未缴 剩余 待付
  free: 可用 可售 空余 空位
  expiry: 到期 有效期 过期 失效
  personal_name: 姓名
  limit: 计划 目标 上限 容量 限额 最大 预算 安全 应收 应付 应缴
  floor: 安全 最低 预警 下限
  year: 年份
  date: 日期
  title: 名称 姓名 标题
  done: 完成
  closing: 实际归还 实还 关闭时间 办结时间
  assigning: 分配 指派 改派 派单 派工
  inflow: 入库 充值 增加 存入
  outflow: 出库 扣减 领用 扣款
  source: 调出 来源 起点 出发 转出 原
  destination: 调入 目的 终点 目标 转入

states:
  ended: >
    已完工 已结单 已回访 已评价 已结算 已打款 已收货 已完结 已终止 已核销 已退房 已离店 已完成 完成 已关闭 已结束 已取消 已作废 已驳回 已拒绝 已撤销 已撤回 已过期 已删除 已发货 已入库 已签收 已送达 已支付 已付款
    已退款 已结清 已归还 已结课 已退 已解决 已处理 已办结 已离职 已报废 已退订 已注销 已离场 已退场 已退宿 已退住 已闭合 已缴清 已治愈 已出院
    已发放 已领取 已取件 已取货 已取走 已提货 已交付 已售 已售出 已成交 已流失 已失效 已到期 已离开 已签离 已毕业 已结业 已退学 已退保 已解约
    已还清 已还款 已报销 已结案 已归档 已验收 已放弃 已中止 已废弃 已丢失 已淘汰 已退货 已退费 已出库 已送货 已到货 已就诊 已缴费 已收款
    爽约 已爽约 未到店 离职 报废 作废 取消 关闭 结束 驳回 过期 注销 流失 停产
  pending: 待审批 待审核 待确认 待批准 待回复 审批中 审核中 已提交 已申请 已报价
  dropped: 已退订 已取消 已作废 已驳回 已拒绝 已撤销 已撤回 已删除 草稿 已放弃 已废弃 作废 取消 驳回
  owed: >
    未支付 待支付 未付款 待付款 未缴 待缴 未缴费 待缴费 欠费 逾期 部分支付 部分缴费 已逾期 未付 待付 未交 未结清 未结算 待结算
    未收款 待收款 部分收款 部分付款 未还清 待还款 部分还款 欠款

# What people say for a stored value.
aliases:
  - 美元 美金 usd
  - 欧元 eur
  - 英镑 gbp
  - 日元 jpy
  - 港币 港元 hkd
  - 人民币 cny rmb
  - 男 男孩 男生 男性 男士
  - 女 女孩 女生 女性 女士
  - 犬 狗 狗狗
  - 周一 星期一 礼拜一
  - 周二 星期二 礼拜二
  - 周三 星期三 礼拜三
  - 周四 星期四 礼拜四
  - 周五 星期五 礼拜五
  - 周六 星期六 礼拜六
  - 周日 星期日 星期天 礼拜天 周天

# A verb stands before its amount: 买2袋.
verb_of_an_example: '[一-鿿](?=了?\d{1,3}(?![\d月日号点:-]))'

# A kind is known without the character for its class, and by its second word: 意外 for 意外险, 转账 for 银行转账.
short_for_a_kind: '^[一-鿿]{2,4}(?=[险费类型卡款单假票级]$)|(?<=^[一-鿿]{2})[一-鿿]{2}$'

# Before or after a verb, they make a state of it: 在修, 修着.
before_a_state_in_progress: 在 正
after_a_state_in_progress: 的 着 呢 中
state_in_progress: '中$'
marked_as_a_state: '[已中待未]'

currencies: 元

actions: >
  删 改 加 减 取消 作废 撤 打印 发送 群发 发短信 发邮件 发消息 发条 发个 通知 提醒 催 付 退 转 调 换 订 预约 预订 下单 买 卖 导出 导入 上传 下载
  部署 重启 关闭 开通 申请 提交 审批 批准 驳回 登记 录入 新建 创建 添加 分配 指派 合并 恢复 打电话 请假 报销 续 延期 推迟 提前
