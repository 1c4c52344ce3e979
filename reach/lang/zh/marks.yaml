# The words that shape a query or an order. After a dot comes the kind of field that one is about.
marks:
  read: 翻翻 翻一下 瞅瞅 瞧瞧 调一下 调下 拉一下 拉出来 拉个 查 查查 查询 查看 查下 看 看看 看下 列 列出 列一下 显示 找 搜 搜索 调出来 给我 告诉我 统计 发我
  which: 有那些 到哪一步 到哪步 哪几个 哪几位 哪几门 哪几张 哪一个 哪 哪些 哪个 哪几 哪位 哪张 什么 啥 有没有 是不是 是否 怎么样
  who: 谁 是谁 哪些人
  when: 什么时候 啥时候 哪天 几点 几号 何时 什么时间 多会
  where: 住哪 住哪儿 住哪里 住在哪 到哪 去哪 哪里 哪儿 在哪 在哪里 在哪儿 什么地方
  why: 为什么 为啥 什么原因 怎么回事
  count: 多少 几 几个 多少个 有多少 次数 总数 个数
  how_much: 多少钱 几块钱 多贵 多少元
  how_much.duration: 多久 多长时间
  how_much.age: 多大 几岁
  sum: 一共 总共 合计 加起来 总计 累计 总 总和 共计
  avg: 平均
  most: 最快 最热门 最畅销 最多 最大 最高 top 前 最忙
  least: 最慢 最差 最少 最小 最低
  most.money: 最贵 贵的
  least.money: 最便宜 便宜的
  most.time: 最新 最近 最近一 最晚 最后一 上一 上次
  least.time: 最早 最久
  most.duration: 最长
  least.duration: 最短
  in_stock: 有货 有库存 有现货
  out_of_stock: 没货 缺货 断货 卖完 售罄 没库存 卖光 用光 一个都不剩 一个不剩
  low_stock: 库存不足 库存不够 库存告急 要补货 该补货 需要补货 快没了 快没货 快用完 快卖完
  most.distance: 最远
  most.weight: 最重 重的
  least.weight: 最轻 轻的
  how_much.distance: 多远
  how_much.weight: 多重
  most.age: 最老 最年长 年纪最大 岁数最大
  least.age: 最年轻 年纪最小 岁数最小
  gt: 超过 大于 高于 多于 超出 超 过万
  gte: 至少 不低于 不少于 达到
  lt: 低于 小于 少于 不到 不足 不满
  lte: 不超过 最多不超过 不高于
  gte_after: 以上 及以上
  lte_after: 以下 以内 及以下
  before_after: 之前 以前 前
  after_after: 之后 以后 后
  since_after: 及以后 及之后 以来 起 开始
  until: 及以前 及之前 截至 截止
  compare: 比
  contents: 名单 有哪些人
  daypart: 上午 下午 晚上 早上
  consequence: 就
  renewed: 换号 换了
  rename: 改名
  not: 不 不是 没 没有 未 非 还没 不在 尚未
  none: 没 没有 无 没填
  nobody: 没人 无人 没有人
  unassigned: 未分配 没分配
  except: 除了 除去 排除 不包括 不含 去掉
  except_after: 去掉 除外 不算 不要 别算 以外 之外 不用 先不动 不动 别动 先别动 先不要 先不 先别 不看 别列 不列 不用列 不用算 不用看
  only: 只 只要 只看 仅
  if: 如果 要是 假如 若
  each: 每人 每款 每张 每条 每台 每件 每个 各个 各 每位 每种 按 分别
  all: 统一 全员 那几 这几 那几个 全部 所有 都 全都 全 每门 每个 统统
  distinct: 有多少种 有几种 不同 多少种 几种
  sort: 排序 排列 排一下 排个序 排名
  asc: 按时间先后 按先后 先后 从低到高 从小到大 升序 从早到晚 从少到多
  desc: 从高到低 从大到小 降序 倒序 从多到少
  contains: 包含 含有 提到 关于 带有
  and: 和 跟 与 及 以及 、 还有
  then: 然后 再 并 并且 接着 顺便 另外 同时
  or: 或 或者 还是
  to: 改回 调回 升到 升为 升级到 升级为 标成 延到 延至 推到 推迟到 延期到 放宽到 转去 去 归 到 成 为 至 给 改成 改为 改到 换成 换到 转到 调到 调成 调整为 设为 设成 变成 送 往 实际是 标记为 标为
  from: 从 由
  me: 我自己的 我的 我自己 我名下 我负责
  i: 我
  it: 它 这个 那个 这单 那单 这张 这条 这笔 这台 这辆 该 这
  them: 这几 那几 它们 这些 那些 其中 这几个 里面
  he: 他 她 他们 她们
  one: 那件 那张 那个 那单 那条 那笔 那位 那批 那台 那辆 那束 那盆 那盒 那箱
  again: 呢
  overspent: 超支 超预算 透支
  overdue: 逾期 过期 超期 过了 超时 延误
  past: 以前的 之前的 过去的 以往
  upcoming: 即将 接下来 未来 之后的
  next: 下一 下次 下一次
  open: 还没做 还没做完 还没完成 正在做 在做 没做 未完成 没完成 没做完 未处理 没处理 进行中 没结束
  ended: 已结束 已完成
  owe: 欠 欠费 欠款 拖欠 尾款 没交齐 没付清 没交清 没结清 没交 还没交 还没付 还没交钱 没交钱 没收上来 没收回来
  gap: 还剩 差 还差 相差
  full: 全额 结清 补齐 付清 交齐 满 满员
  create: 新建 创建 新增 添加 新 建 加 录 录入 登记 记 下 开 提 提交 申请 办 建档 建个档 新来
  update: 更换 改回 调回 升到 升为 升级到 升级为 延到 延至 推到 推迟到 延期到 放宽到 标 标上 标成 转去 归 写上 填上 填 改 修改 更改 更新 划 挪 改成 改为 改到 换 换成 换到 调 调整 调到 调成 调整为 设 设置 设为 设成 变成 转 转到 标记 标记为 标为
  assign: 分配 指派 派给 交给 分给 转给
  delete: 删 删除 删掉 移除 去掉 撤掉 撤销
  add: 加进 加入 列入 加 添加 加上 打上
  remove: 移出 解除 移除 去掉 取消 清空
  increase: 赠送 补发 补 送 加 增加 涨 调高 提高 上调 多 加上 延长
  decrease: 减 减少 降 调低 降低 下调 少 扣 扣减 扣除 扣去 减去
  later: 推迟 延后 往后 延期 顺延 延长
  earlier: 提前 往前
  double: 翻倍
  half: 减半 一半
  says: 原因写 理由写 备注写 原因是 理由是 内容是 写上 就说 因为 备注 理由
  called: 标题叫 标题就叫 名字就叫 就叫 叫 名叫 名为 标题是 名字叫 名称是
  hash: 号
  together: 一起 一并 一同 一块儿
  record: 记 登记 记录 录 录入 记上 记下 记一笔 标记
  expired: 过期 已过期 已到期 失效
  takes_an_object: 把
  from_now: 从现在到 现在到
  towards: 去 到 前往 飞

ordinals:
  "1": 第一 第1 头一
  "2": 第二 第2
  "3": 第三 第3
  "4": 第四 第4
  "5": 第五 第5
  "6": 第六 第6
  "7": 第七 第7
  "8": 第八 第8
  "9": 第九 第9
  "10": 第十 第10
  "-1": 最后一

# A verb beside one of these tells of a state, and gives no order.
state_before: '(?:已|已经|未|待|没|没有|被|等|等着|等我|等着我|可)$'
state_after: '[了过]?的(?!话)|中|记录|名单|列表|清单|明细|详情|流水|情况|历史|日期|时间|人|单(?!，)'

ordering: '删[掉除]?了$|都[^，,]{1,4}$|把|帮|请(?!假)|给|吧|一下|改|登记|下[^\w一-鿿]*$'
polite_order: '^[^\w一-鿿]*(?:能不能|可不可以|能否|可以)帮?我?把'
after_a_description: 的
final_particles: 的 了 吗 呢 吧 啊 呀 哦 哈 嘛 啦 呗 么 下 上 去 来
after_a_predicate: '^(?:一下|下|吧)?[^\w一-鿿]*$'
before_a_state: 在 还 已 未
opens_a_verb: 上 下
counting: 最多 最少 最忙
after_a_short_verb: '[了吧掉个下过一完好]|[^\w一-鿿]|$'
tells_after: ^.?了
classifiers: '[个条单笔次张位名人家种台辆头份例道票节趟场户间套批只匹门]'
asks_an_amount: '^有?多少(?!<marks.classifiers>)'
shifts: 推迟|延后|往后|延期|顺延|延长|提前|往前
wishes: 想|看|查|找|的[^\w一-鿿]*$
asks_for_others: 哪几|哪些|什么|啥
a_state_reached: ^已
includes: '^(?:包括|算上|连同|不管|不论|无论)|也(?:算|要|包括|列|带)[上进在内来]*[^\w一-鿿]*$'
coordinates: '[和跟与及、]|以及'
counts_kinds: 种

question: '有那些|<marks.or_not>|[吗呢][^\w一-鿿]*$|哪|多少|(?<![那这好])几(?!乎)|谁|什么|啥|有没有|是不是|是否|怎么|了没[^\w一-鿿]*$|多久|多[大远重长高]'
yes_or_no: '吗[^\w一-鿿]*$|是不是|是否|了没[^\w一-鿿]*$'
statement: '实际是|现在是|了(?:[^\w一-鿿]*$|\s)|^[^把给帮请]{0,12}(?:要[来过去]|不够|一直|刚|来电话|打电话|说|反映|今天不|想要)'
withheld: '(?:不要|(?<![级类区分性特个识告差组])别(?![的人])|不用|先不|不必|无需|暂不)(?!忘)|提醒我|怎么|如何'
more: '[^\w一-鿿]*(?:(?:再?看|显示)?(?:更多|下一页|剩下的)|还有[吗呢])[^\w一-鿿]*'
any_news: '好了[吗没]|怎么样了|进[度展]|通过了|批了|结果|多久'

hours: {早上: 00 12, 上午: 00 12, 下午: 12 18, 晚上: 18 24}

before_the_asked: '(?:哪些|哪几?[个张笔条位台辆头单批家门]|[几少][个张笔条位台辆头单批家门])$'
after_the_asked: '^都?(?:有|是)(?:哪些|哪几?[个张笔条位台辆头单批家门]|几[个张笔条位台辆头单批家门]|多少[个张笔条位台辆头单批家门])[^\w一-鿿]*$'
leaves_out: '^(?:不算|别算|不看).+的[^\w一-鿿]*$'
who_has: '有谁|哪些人|都是谁'
widening: '^(?:全|整个)$'
# 我 is the one that is spoken to or that asks, and owns nothing.
only_the_asker: '(?:给|帮|告诉|发|让|替|为)我|我(?:们|想|要|看|问|查|说|再|来|记得|的意思|这边)'
# The marks that one character of a longer noun or adverb cannot be.
only_as_words: all gap since_after after_after before_after full create increase decrease
i_or_mine: 我
merely_not: '^(?:不是|不在|非)$'
# The user's own place of work: 厂里, 整个小区.
says_where: '^(?:.里|整个..|全..?)$'
corrects: '^(?:哦|啊|嗯)?[，, ]?(?:不对|说错|搞错|错了|打错)'
before_a_tail: '(?:尾号|后四位|末四位)是?$'
# What 除了 leaves out ends before one of these.
the_others: 其他 其余 剩下 别的
gives_to_someone: '.给(?!我)'
undoes: '(?P<word>反)(?=核销|审|结|过账|记账|确认|冲)'
lasts: '最久|时间最|龄|在职|入职|等|压|拖'
only_news: '[了吧][^\w一-鿿]*$'
before_a_possession: '(?<![没所还只])有$'
includes_ones: '^(?:包括|算上|连同)|也(?:算|要|包括)[上进在内]*[^\w一-鿿]*$'
purpose: '(?:^|(?<=[，,]))(?:[^，,的]{2,6}用|我好[^，,]+|[^，,\d的]{2,6}(?:在问|问|要对账|要个数|要数据|要看|催|在催))(?=[，,]|[^\w一-鿿]*$)'
asks_how_much: '(?:(?<![有共了])是?|[收花赚付交缴充罚]了)多少[^\w一-鿿]*$'
took_how_much: '[收花赚付交缴充罚]了多少'
asks_the_way: '(?P<word>怎么|用什么|用啥)(?=[付交缴发寄送][^，,]*的)'
asks_what_lacks: '(?P<word>还(?:能|可以)再?[住进塞放装坐收报加停])(?=几|多少)'
a_rows_record: 资料 档案 信息 详情
has_come_about: '[好完]了'
still_to_come: '^待|中$'
aside:
  - '^[^，,\d的]{2,4}?(?:那边)?(?:在问|问|想知道)(?![题价卷诊])(?=[^，,]{4})'
  - '^[^，,\d的]{0,6}(?:等下|等会|待会|一会儿?|要来|要评|要开会|在对|要做)[^，,\d的]{1,6}[，,]'
  - '(?<=[，,])我(?:好|挨个|得|去)[^，,\d]{2,12}$'
reported_question: '问|想知道'
two_words: '(?![已待未不部免])[一-鿿]{3}(?!中)[一-鿿]'
takes_back: '^[哦啊嗯]?[，, ]?(?:(?:不是[他她它]?|不对|[说搞打]错了)[，, ]+)+(?:我(?:是要|要问的是|要的是|说的是|要))?'
a_need: '(?:是否)?需'
asks_a_price: '多少钱一[^\d，,共]'
is_over: 休完
counts_people: '^(?:有?多少|几)[个位名]?人'
about_a_price: '多少|价|费|工资'
rate: '(?:一|每)(?:天|晚|个?小时|个?月|年|节课?|次)(?=[^，,\d]{0,5}(?:多少|[低高]于|不到|超过))'
asks_for_a_fact: '谁|哪[间个里儿]?[呀啊呢]?[^\w一-鿿]*$|多少'
courtesy: 请问 帮我 帮忙 麻烦 一下 现在 目前 当前 我们 咱们 那个 这个 一个 情况 信息 详情 记录 分别 已经 列表 清单 名单
not_begun: 还没|尚未
# After the word for a resource, it is the end of that word: 预约单.
ends_a_noun: 单 表
asks_what_it_came_to: '了多少'
asks_what_came_in: '[收交缴](?:了|到了?|[回上]来了?)多少'
asks_for_money: '多少[钱元]|几块钱'
which_of_them: '(?:哪|谁)[^，,]*?(?P<word>[更比]?较?(?<![最多])[大多高少小低])(?:一?[点些])?(?=[，,]|[^\w一-鿿]*$)'
counts_times: '^(?:有?多少|几)[次回趟]'
no_value: 无 没有 暂无
usual_no_value: 无
# Goods are counted in these, and rows are not.
units_of_goods: 件 包 袋 箱 瓶 盒 桶 罐 卷 支
# Of a row that has a balance, it says that some is left.
unpaid: '还?没有?[还收给付交缴结](?:[齐清完账钱款]|[上回]来)?(?=的|[^\w一-鿿]|$)'
# After "not" and a state that goes on, it says that the work has not ended.
to_the_end: 完 好
asks_its_room: '(?:能|可以?)(?:坐|住|装|放|容纳)下?(?:多少|几)'
# The "not" that ends a question of yes or no.
or_not: '(?:了没有?|(?:过|(?<![没所只还])有)[^，,都也还]{0,5}没有)[^\w一-鿿]*$'
# Between a thing and "not", it says that there is not one: 一张单都没下.
not_even: 都 也
nothing_paid: '一分钱?[都也]还?没有?(?:到账|[还收给付交缴]过?)'
ends_a_noun_phrase: '^(?:$|[，,。?]|有|里|都|是)'
opens_a_row: '^打开(?=[^，,]*(?:\d|档案|详情))(?![^，,]*(?:开关|功能|权限))'
carries_through: 掉
before_a_classifier: '(?:[那这几每]|多少)$'
# After a word for rows, it picks one out: 预订5100的.
cites_a_row: '^\d{3,}的'
rest_of_a_list: '(?:[,，]x+)+(?:[和跟与及、]|还有)x'
# After a name, it is some paper about that row: 空压机那单.
its_paper: '那一?单'
