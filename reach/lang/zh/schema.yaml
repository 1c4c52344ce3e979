# The keys are explained in en/schema.yaml.
empty_words: 例如 可选 是否
aside: '。|例如|比如'

kinds:
  phone: '电话|手机'
  email: '邮箱'
  url: '网址|链接'
  path: '路径'
  identifier: '[编单账卡]号|编码'
  period: '时间[段范]'
  date: '日期'
  number: '金额|价格|价位|票价|门票|消费|费用|预算|数量|人数|评分|时长|(?:游玩|持续|停留|等待|所需)时间|重量|年龄|年份'
  time: '时间|时刻'
  address: '地址'
  place: '城市|地点|目的地|出发地|地区|国家'
  category: '类型|类别|种类|风格'
  person: '姓名|收款人|收件人|联系人|作者'
  product: '商品|产品|菜品?$|物品'
  prose: '原因|理由|备注|内容|关键[词字]'
described_kinds:
  identifier: '唯一标识|编号'
  date: '日期'
  place: '城市|地点|地区|目的地'
  person: '姓名'
  product: '(?:商品|产品)的?名'

roles:
  from: '出发|起|开始|转出|入住|最[低小]'
  to: '目的|到达|结束|截止|转入|退房|最[高大]'
described_roles:
  from: '出发|起始|开始|转出|源'
  to: '目的|到达|结束|截止|转入|目标'

unit_described: '单位[为是:]? ?|以'
in_cents: '单位[为是:]? ?分(?!钟)|以分为单位|\(分\)'
year: '年份'
a_count: '数量|人数'
dimensions:
  percent: '百分|[率比]'
  money: '金额|[价费]|门票|预算|成本|收入'
  rating: '评分|星级'
  age: '年龄'
  time: '时长|时间'
  mass: '重量|体重'
  length: '距离|[高宽长]度|身高|半径'
  speed: '速度'
  degrees: '温度|角度'
  area: '面积'

as_fraction: '小数'
as_percent: '百分'
amount: '金额'
may_be_cents: '金额$'
bound: '最[低高大小]'
takes_bound:
  least: '最[低小少]|下限|阈值|至少|以上'
  most: '最[高大多]|上限|阈值|预算|以[下内]|限'
takes_rate: '每|单价|人均|[月年日]度?[供租费收]'
delta: '变[化动]|调整[量值数]|增减'
signed: '负数?(?:为|表示)'
size_of_change:
  up: '增[加量长幅]|追加|延长|涨幅|幅度'
  down: '减[少免]|降幅|折扣|优惠|扣[减除]|幅度'
counts_anything: '^数量$'

trip: '入住|退房|出发|返'
has_layout: '格式'
layout_mark: '[年月]'
layout_end: '日'
exclusive: '不含'
milliseconds: '毫秒'

selector: '(?:返回|显示|包含)的?字段'
# The group holds the words that a user would say.
whether: '是否(?:需要|包[含括]|进行|启用|开启|允许|使用|为)?([一-龥]{2,6})'

title: '名称'
receiver: '收[款件]人'
wide_place: '国家'
city_or_country: '城市|国家'
dish: '菜'
facilities: '设施|服务'
examples: '例如|比如|如'
example_joint: '[，、或等]'
classes:
  language: '语言'
  cuisine: '菜系'
  color: '颜色'
prose:
  reason: '原因|理由'
  message: '内容'
  query: '关键'
