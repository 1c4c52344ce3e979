# See en/order_words.yaml for what each key means.
moves: 排 安排 分 派 移 搬 升 降 扩 缩 延 续 租 借 提 推 涨 减 定 放 迁 切 挪 调 划 续租 续签 调价 升级 降级
makes: 订 预订 预定 约 预约 排 安排 请 报
new: 新
# Between rows and a name, it assigns them.
hands: 给 归
list_verbs: {add: 添加 追加, remove: 移除}
extends: 延到 延至 延期到 放宽到 续 续住 续借 多住 再住 多租 再租 续租 续签 续期 续约 延 延期 延长 租

starts: 开始 起始 入住 出发 起租 生效 开课
ends: 结束 截止 终止 离店 退房 返回 到期 有效期 归还
exclusive_ends: 离店 退房
only_by_name: 成本 进价 采购 最低 最高 安全
nights: 晚 夜
period_joint: '[住待用租借休请]?[到至]'
signed: 正数 负数 增减 变动 调整量 调整值
unchanged: '(?<![^，, ])[^，, ]{1,4}(?:不变|照旧|还是原来的)'
that_day: '那一?天|当天|当日'
ceases: '不(?:想|要|用|再|需要)[^，,]+了|不再'
rate: '(?<=[\d块元])(?:一|每|/)个?(小时|天|日|晚|夜|周|月|年|次|人|位|件|节)'
periods: {hour: 时, day: 天 日, night: 晚 夜, week: 周, month: 月, year: 年}
# At the end of a phrase that only says which rows.
ends_a_description: '(?:的|[那这]几?[个些条单张笔位批台])[^\w一-鿿]*$'
# After a verb's first character, at the end of a clause.
completes_a_verb: '(?:掉了?|了|上)(?=[吧啊呀]?(?:$|[，,。!;]))'

# Left before a text by the words that bring it in.
opens_a_text: '(?:[上下]|一下)?[:：] ?'
only_mentions: '本来(?:想|要|打算)|还是算了|问(?:能不能|可不可以|要不要)|开玩笑'
qualifiers:
  - '(?:原来|原先)(?=[的那])'
  - '(?<=□)(?:左右|以上|以下|上下|前后)|大概|大约|可能|也许|好像|旁边|隔壁|类似|被(?=[改□])|的(?:修改|改动|变更)'
  - '满(?=□)'
  - '从[^，,□]{1,8}(?:起|开始)|[挑选找]几'
puts_off: '(?<![平相高中上])等(?![下等级会])[^，,]{1,12}[再才]|不[让许准叫]我|还是不'
its_field: '的?'

is: 是 叫
about: 关于 主题
same_as: '[和跟与同]([^，,]+?)(?:一样|相同|同一个?)[^，,]*'
needless: '(?:其[他它余]|别|剩下)的[就都先]*(?:别|不|不用|不要)[动管改][^\w一-鿿]*'

turns_down: '(?:(?:不对|不|哦|啊|说错了)[，, ]*)*(?:不是(?:[他她它]们?|[这那].{0,2})|.{0,3}[说搞弄打记写看]错了|不对)'
any_write: 给 把 他 她 它 上 进去 刚才 按刚才说的 刚说的 这么 这样 那样 原来
an_update: 改 改价 调整

changes: '(恢复)(?=[^，,]{2,4}(?:$|[，,。]))'
prolongs: '(续住|续租|续借|多住|再住|多租|再租)(?=[\d一两二三四五六七八九十]+个?[晚夜天周])'
in_passing:
  - '刚?(?:打|来)了?电话来?(?:说|(?=[，,]))|[写填记录输弄搞]错了(?=[，,])'
  - '总算|终于|直接|赶紧|赶快|马上|尽快'
bare_order: '(?:系统里?|后台|帮我|帮忙|麻烦|请|你)*(?:记|登记|记录|录|改|修改|更新)一?下(?:状态|系统)?吧?[^\w一-鿿]*'
asks_for_one: '^(?!.*(?:不|没|改|换|问|知道)).*(?:想要?|要)(?:约|订|做|上|来)'
ends_an_order: '(?:一下|掉)吧?[^\w一-鿿]*'
towns: 城市
units: 单位
# 就 before one of these only joins a field to its value.
names_a_value: 叫 是 写 填
# After a verb, each stands for "one".
counters: 个 张 条 笔 份 台
# After a word for looking, it tells of what was done: 查完, 看过了.
has_looked: '完|过|到了|了(?!解)'
# Straight before a number, each makes it the new value, and no step.
reaches: 到 至 成 为
counted: 实盘 实际库存 实际数量 盘点数
loses: '报损|报废|损耗|[坏丢少破碎漏]了|受潮|过期|盘亏'
remains: '剩|实盘|实际|现在|只有|[到成为]\d'
reasons: 原因 理由 事由
# Its groups are where someone is from, and their name.
someone_of: '([^的]{2,})的([^的和跟与、]{2,3}?)(?:(?:要?来|过来|到).*)?'
the_rest: '(?:剩下|剩余|欠)的钱?(?=[^，,\d]*[都全])|按未[收付还]金额'
courtesy: '[你您]好|麻烦|不好意思|辛苦|谢谢|打扰|有个事'
arrives: 目的 收货 送达

off_before: '(?<![已没未被])(?<!已经)(?<!没有)(解除|取消|撤销|撤掉|去掉|移出|移除|退出|拉出|关掉|关闭|关了|停掉|停止|(?<![相有无开])关(?!于))(?:掉|了|一下)?(?:[^，,]{1,14}的)?$'
off_after: '[里中]?[给先也就都]?(解除|取消|撤销|撤掉|去掉|移出|移除|拉出|放出|关掉|关闭|停掉|关|停)[掉了吧来去]*(?:一下)?(?:$|[，,。!])'
on_before: '(?<![已没未被])(?<!已经)(?<!没有)(开通|开启|打开|启用|加进|加入|加到|列入|列为|拉进|拉入|放进|开(?=个?$))(?:个|一下)?(?:[^，,]{1,14}的)?$'
on_after: '[给先也就都]?(开通|开启|打开|开上)[了吧]*(?:一下)?(?:$|[，,。!])'
ends_an_object: '(?:功能|状态|里)?[吧了]?(?:$|[，,。! ])'
restraints: '锁|冻|暂停|停用|停售|挂失|挂起|封|禁|限制|拉黑'
frees: '恢复|解[锁冻除封禁挂]|启用'
undoing: '解除?|取消|撤销|停止'
states_a_reason: '(?<=[，, ])(?:原因|理由)(?:就?[是写填为]上?|[:：]){1,2} ?"?([^，,"]+?)"?[。!]?$'
causes: 让 叫 由 改让 改由 安排 派
takes_on: '[去来]?(负责|处理|跟进|接手|配送|[送修跟接做办带上代])(?![^，,]*(?:的|吗|呢|多少|哪|什么|几))'
takes_over: '来?(接手|接替)(?![^，,]*(?:了|过|吗|呢|多少|哪|什么|几))(?!的)'
alters: 改 修改 更改 更换 换 调整 更新
its_own_record: 账户 账上 账号 档案
counts_rows: '(?<![\d第周期])[两二三四五六七八九十2-9][个本条单笔张位台辆件份节项][^，,\d]{0,3}都'
every_one: '的[全都]|全部|所有|全都|统统'
just_one: '[那这]一?(?:个(?!月|星期|礼拜|季度|周)|[单条笔张台辆本位件])'
bygone: '上一?[次回单笔]'
gives_back: '退(?:[款钱费还回给]|(?=\d))'
pays_out: '退|支出|提现|调整|冲'
addresses: 地址 住址
only_changes: '调价|改|修改|调整|更换|换|设置|分配|指派'
only_reports: '(?:说|反映)$'
