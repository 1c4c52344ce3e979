# Every built-in reply. A team replaces any of them, by name, under `replies` in reach.yaml.
greeting: 您好！请问有什么可以帮您？
thanks: 不客气。
help: "我可以帮您：\n{list}"
help_group: "{name}：{names}"
human: 好的，我把对话转交给人工客服。
out_of_scope: 这件事我办不了。您可以问“你能做什么”看看我能帮上什么。
withheld: 我没有执行“{names}”，您不开口就不会执行。
unserved: 这部分我办不了：{words}
unused: 我没能处理“{words}”这部分，所以尚未执行。请换个说法，或回复“是”忽略这部分继续。
unsure: 我不确定“{words}”在这里的意思，所以尚未执行。请换个说法，或回复“是”查看我将执行的操作。
unsure_in_read: 我不确定是否理解对了“{words}”，请核对以上结果是否是您要的。
unused_in_read: 我没能处理“{words}”这部分，以上结果可能与您要的不同。
no_change: 这样不会改变任何内容，所以没有提交。请问要改什么？可以修改：{words}。
why_out_of_scope: 我能办的事项里没有这一项。您可以问“你能做什么”看看都有哪些。
why_withheld: 您只是提到了这件事，或者说了不要办。您明确让我办，我就会办。
why_refused: 原因是：{reason}
row_changed: 这条记录在我展示之后有了变化，所以尚未执行。
settled_done: "{name}：经核实，已经办成。"
settled_not_done: "{name}：经核实，没有办成。"
nothing_open: 目前没有需要您确认的事项。
cancelled: 好的，这件事先不办了。
rest_cancelled: 好的，其余的先不办了。已经办完的不受影响：{names}。
not_cancelled: 这件事已经在办理，无法在这里撤回。

clarify_one: 您是想“{name}”吗？
clarify: "您是指哪一项？\n{list}"
several: "请问是哪一个？\n{list}"
none_in_period: "那段时间里没有找到相符的记录。是下面这些吗？\n{list}"
none_like_that: "没有找到这个名称的记录。是下面这些吗？\n{list}"
unreliable_rows: "我没能取得完整且最新的列表。是下面这些吗？\n{list}"
more_options: 另外还有 {count} 个。如果不在其中，请告诉我名称或编号。
missing: 请提供{name}。
missing_choice: "请选择{name}：\n{list}"
none_found: 没有找到相符的记录。
unreliable: 我没能取得完整且最新的列表。
not_understood: 我没有听明白。如果不想继续，请说“算了”。

confirm: "{preview}\n回复“确认”即执行，回复“不”则不执行。"
not_a_plain_yes: 您没有明确确认，所以尚未执行。
person_confirms: "{preview}\n尚未执行，需要由人来确认（调用 {id}）。"
awaiting_approval: "{name}：尚未执行，审批通过后会自动继续。待审批的内容：\n{preview}"
in_progress: "{name}：正在处理，尚未完成。"
queued: "{name}：尚未完成。系统暂时不可用，已排队等待重试。"
needs_you: 后续步骤需要您的凭据，会在您发来下一条消息时继续。
earlier: "关于您之前的请求：\n{reply}"

found: 已找到：{row}。
result: "{name}，结果如下："
done: "{name}：已完成。"
no_rows: "{name}：没有找到记录。"
replayed: 这件事此前已经办过，没有重复执行。
trimmed: 共 {total} 条，这里显示 {shown} 条。
page: 共 {total} 条，这里是第 {first} 到 {last} 条。
incomplete: 系统里还有更多记录，以上并非全部。
stale: 系统暂时没有响应，以上是 {age} 秒前保存的结果。
handed_back: "{name}：已准备好，交由您的应用执行。"
skipped: 因此未执行：{names}。
offer_human: 我会把这件事转交给人工客服。

# One for each error type.
invalid_argument: "{name}：信息有误，未能完成。{hint}"
not_found: "{name}：没有找到。{hint}"
forbidden: "{name}：没有权限。"
business_error: "{name}：系统未能办理。{hint}"
upstream_error: "{name}：后台系统出错，未能完成。"
timeout: "{name}：系统响应超时，未能完成。"
outcome_unknown: "{name}：没有收到系统的答复，无法确定是否已经办成。核实之前不会再次提交。"
busy: "{name}：系统繁忙，未能完成，请稍后再试。"
cooling_down: "{name}：刚才出现故障，暂停使用，请过几分钟再试。"
circuit_open: "{name}：后台系统暂时不可用，未能完成。"
loop_detected: "{name}：请求在多个智能体之间循环，已终止（loop_detected）。{hint}"
hop_limit: "{name}：请求转交次数达到上限，已终止（hop_limit）。{hint}"
declined: "{name}：已取消，没有执行。"
expired: "{name}：未在时限内确认，没有执行。"
conflict: "{name}：与已有操作冲突，没有执行。{hint}"
misconfigured: "{name}：配置有误，未能完成。{hint}"

# Punctuation.
separator: "、"
group_separator: "；"
labelled: "{name}：{value}"
aside: "{text}（{aside}）"
quoted: “{text}”
argument_name: “{name}”

# Rows of a resource.
counted: "{things}共 {count} 条"
rows: "{counted}："
just_counted: "{counted}。"
no_such_rows: 没有找到{things}。
ranked: "{things}，按{order}："
row_line: "{name} — {details}"
figures: "{counted}，{figures}。"
groups: "{things}，按{names}："
ranked_groups: "{things}，各{names}按{order}："
by_number_up: "{name}从低到高"
by_number_down: "{name}从高到低"
by_time_up: "{name}从早到晚"
by_time_down: "{name}从晚到早"
with_dropped: 其中{states}的有 {count} 条，不算这些则为 {rest}。
different: "{counted}，其中不同的{names}有 {count} 个。"
apart: 两者相差 {value}。
in_all: "总计：{value}。"
worth: "单价乘库存，合计：{value}。"
current: "未结束的{thing}：{row}"
other_rows: "其余：{names}。"
figure_count: 数量
figure_sum: "{name}合计"
figure_avg: 平均{name}
figure_min: 最低{name}
figure_max: 最高{name}
difference: "{left}减{right}"
first_rows: 共 {total} 条，这里显示 {shown} 条。回复“更多”可继续查看。
later_rows: 共 {total} 条，这里是第 {first} 到 {last} 条。
no_figures_over_a_part: 我只读到了一部分{things}，所以给不出这个数。
some_rows: 我只读到了一部分{things}，可能还有更多。
true_value: 是
false_value: 否
empty_value: 无
op_eq: "{name}：{value}"
op_ne: "{name}不是{value}"
op_lt: "{name}低于 {value}"
op_lte: "{name}不超过 {value}"
op_gt: "{name}高于 {value}"
op_gte: "{name}不低于 {value}"
op_before: "{name}早于 {value}"
op_until: "{name}截至 {value}"
op_after: "{name}晚于 {value}"
op_since: "{name}自 {value} 起"
op_between: "{name}：{first} 至 {last}"
op_contains: "{name}包含{value}"
op_starts_with: "{name}以{value}开头"
op_is_null: 没有{name}
op_not_null: 有{name}
op_not: 不含{text}
op_or: 或
among: "{name}属于{things}"
not_among: "{name}不属于{things}"
among_these: 这 {count} 条中
among_others: 有{things}
not_among_others: 没有{things}

# Writes to a resource.
write_line: "{verb}：{row}"
write_changes: "{text} — {changes}"
change: "{name}：{before} → {after}"
bulk_preview: "共 {count} 项操作：\n{list}"
written: 已完成。{text}
key_name: 编号
made_as: "{name}为 {value}。"
bulk_written: "已完成 {count} 项，共 {total} 项：\n{list}"
already_so: 已经是这样了，无需修改：{row}。
unmet: 条件不成立，所以没有执行：{row}。
too_many: 这涉及 {count} 条{things}，一次最多只能处理 {most} 条，请缩小范围。
cannot_list: 我无法列出{things}。
needs_condition: 查询{things}需要指定{name}，请告诉我是哪一个。
bad_query: 这个我算不出来。{hint}
verb_create: 新建
verb_update: 修改
verb_delete: 删除
verb_add: 添加
verb_remove: 移除
the_change: 要修改的内容
