# The keys are explained in en/agents.yaml.
each:
  - '(?:它们|[这那]些|其中|上面|以上)的?每一?[个条项件]|每一?[个条项件](?=都|[，。？]|$)'
  - '(?:逐[个条项一]|挨个|一个一个地?|一条一条地?)|分别(?=.*(?:它们|[这那]些))'
plural:
  - '它们|[这那]些(?!天|年|日子)'
whole:
  - '(?:上面|以上|上述|刚才)的?(?:列表|结果|内容|回答|总结|摘要|数据)|[这那该]一?[个份]?(?:列表|结果|总结|摘要|回答)'
  - '(?<!其)它(?!们)|(?<=把)[这那]个(?=翻译|总结|发|保存|写|记)|[这那]个(?=[，。？]|$)'
perhaps:
  - '^(?:再|请|帮我|然后)*(?:总结|概括|归纳|翻译|分析)(?:一下|下)?(?:[成为][\u4e00-\u9fff]{1,3}[文语])?[吧。！]*$|结果'
each_noun: '每一?[个条项件张笔](?P<noun>[\u4e00-\u9fff]{2})'
narrows_before: '除了|只|如果|不[是要]'
narrows_after: '除了|除外|只|如果|不[是要]|.其中|(?<!其)[里中]'
preposition: '[给对为在]$'
transfer: '发|保存|存到|存为|写|记|贴|分享|添加|加到'
text_arguments: 正文 内容 消息 备注 评论 描述 文本
one_item: 这个

named_list:
  - '分别(?:查询|查看|查一下|查查|查|看看|问问|问一下|总结|翻译|分析|告诉我|给出)?(?P<list>[^，。的、]{1,40}(?:[、和与及][^，。？的、和与及]{1,40}){1,100})'
list_marker: '分别'
list_separator: '、|和|与|以?及'
list_end: '今天|明天|昨天|后天|本周|下周|上周|现在'

handoff:
  - '(?:请|麻烦)?(?:我[要想]|帮我|给我|让我)?(?:转接?[到给]?|切换到|联系|接通)(?P<rest>.+)'
  - '(?:请|麻烦)?(?:我[要想]|让我)(?:直接)?[和跟与找](?P<rest>.+)'
after_name: '(?:智能体|助手|团队|部门|专员)?(?:说话|对话|沟通|聊聊?|谈谈?)?(?:一下)?[吧，。！：\s]*'
leave:
  - '(?:好[的了]|谢谢)?[，\s]*(?:请|我[要想]?)?(?:退出|离开|结束[和跟与]|不[和跟])(?P<rest>.*)'
  - '(?:好[的了]|谢谢)?[，\s]*我?[和跟](?P<rest>.+(?:聊|说|谈)完了.*)'
go_back: '(?:好[的了]|谢谢)?[，\s]*(?:请|我[要想])?(?:返回|回去|结束对话)(?P<rest>.*)'
farewell: '(?:好[的了]|谢谢)?[，\s]*(?:再见|就这些)(?P<rest>.*)'
after_leaving: '(?:智能体|助手|团队|部门)?(?:的?对话|[聊说谈]完?了)?[吧了，。！\s]*(?:谢谢[。！]?)?'

handoff_started: 现在由{name}为您服务。说“返回”即可离开。
handoff_left: 您已离开{name}，现在由我继续为您服务。
handoff_finished: "{name}已处理完毕，现在由我继续为您服务。"
handoff_failed: "{name}无法继续，现在由我继续为您服务。"
handoff_continues: 您仍在与{name}对话。说“返回”即可离开。
yes_not_passed_on: 确认必须由本人作出，因此未转交给{name}。
what_is_meant: “{words}”指的是什么？请告诉我要查什么，或把内容发给我。
rows_left_out: 仅含 {total} 条中的前 {shown} 条。
rows_cut: 仅含部分结果。
handed_on_in_part: 结果未能全部转交。{trimmed}
items_left_out: 共 {total} 项，只处理了前 {shown} 项。
items_unknown: 列表不完整，因此只处理了其中已有的 {shown} 项。
for_each: "{name}，对以下 {count} 项各执行一次{shared}：\n{list}"
with_its_row: 附带其数据
peer_approver_acts: "{name}正在等待其审批人对此作出决定（调用 {ids}）：\n{reply}"
peer_needs_more: 对方智能体需要更多信息。
peer_needs_authorization: "{name}正在等待您或其管理员在该系统中授权：\n{reply}"
step_started: "{name}…"
step_counted: "{name}：{done}/{total}"
peer_says: "{name}：{text}"
