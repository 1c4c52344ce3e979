no_capability: 没有名为 `{name}` 的能力。{advice}
search_capabilities: 请搜索能力，找到正确的 id。
did_you_mean: 是不是 `{name}`？
contract_changed: 调用等待期间，{id} 的定义已变更。
needs_scope: "{id} 需要权限范围 `{scope}`，此调用方没有。"
needs_role: "{id} 需要以下角色之一：{roles}，此调用方没有。"
needs_user: "{id} 须代表某位用户执行，但请求未指明用户。"
needs_attribute: "{id} 需要 `{source}`，但请求未提供。"
wrong_attribute: 请求中的 `{source}` 不是 {id} 接受的值。
bound_argument: "`{name}` 由用户身份决定，请不要填写。"
needs_credential: 此调用需要用户本人在 `{upstream}` 的凭证，请随请求提供。
loop: 请求出现循环：{route}。请勿再次发送。
hop_limit: 请求的转交次数已达上限 {limit}：{route}。
deadline_passed: 调用尚未发出，请求已超过时限。
budget_spent: 本次请求的调用次数已用完，请分几次提出。
caller_rate: 调用方的请求过于频繁，请 {seconds:.1f} 秒后再试。
capability_rate: 该能力的调用过于频繁，请 {seconds:.1f} 秒后再试。
upstream_rate: 对上游系统的调用过于频繁，请 {seconds:.1f} 秒后再试。
bulkhead_full: 正在执行的同类调用过多，请稍后再试。
circuit_open: "{id} 已连续失败 {count} 次，本次未调用。"
cooling_down: "{id} 多次失败，本会话 {seconds} 秒内不再尝试。"
key_reused: 这个 Idempotency-Key 已用于另一个调用（{id}），请换一个。
done_elsewhere: 相同的写操作（{id}）状态为 {status}，本次未发送。
no_store: 存储无法写入，暂不接受写操作。没有发出任何内容。
no_such_token: 此调用方和用户没有这项待确认的操作。
cannot_confirm: 此调用方不能确认写操作，须由人来确认。

arguments_too_large: 参数超过了 {limit:,} 字节。
arguments_not_json: 参数无法写成 JSON。{cause}
arguments_not_object: 参数必须是由名称和值组成的对象。
arguments_not_finite: 参数含有 NaN 或 Infinity，请提供有限的数。
arguments_do_not_fit: 参数不符合定义。
more_faults: 还有其他错误。
the_arguments: 参数
missing: 缺少 `{name}`{described}。
one_of: 可选 {values}
matching: 须匹配 {pattern}
and_more: "{values} 及另外 {count} 项"
or: " 或 "
not_an_argument: 没有 `{name}` 这个参数。{advice}
leave_out: 请去掉它。
known_arguments: 可用的参数有 {names}。
several_alternatives: "{subject} 只能符合定义中的一种形式，不能同时符合多种。"
give_one_of: 请至少提供 {names} 中的一个。
mend_one_of: 请修正其中一项：{ways}
or_else: 或者：
other_rule: "{subject} 必须符合定义中的 `{rule}` 规则。"
must_type: "{subject} 的类型必须是 {types}，不能是{given}。"
must_enum: "{subject} 必须是 {values} 之一。"
must_const: "{subject} 必须是 {values}。"
must_minimum: "{subject} 不能小于 {limit}。"
must_maximum: "{subject} 不能大于 {limit}。"
must_exclusiveMinimum: "{subject} 必须大于 {limit}。"
must_exclusiveMaximum: "{subject} 必须小于 {limit}。"
must_minLength: "{subject} 至少要有 {limit} 个字符。"
must_maxLength: "{subject} 最多只能有 {limit} 个字符。"
must_minItems: "{subject} 至少要有 {limit} 项。"
must_maxItems: "{subject} 最多只能有 {limit} 项。"
must_minProperties: "{subject} 至少要有 {limit} 个字段。"
must_maxProperties: "{subject} 最多只能有 {limit} 个字段。"
must_multipleOf: "{subject} 必须是 {multiple_of} 的倍数。"
must_pattern: "{subject} 必须匹配 {pattern}。"
must_format: "{subject} 必须是有效的 {format}。"
must_uniqueItems: "{subject} 不能有重复项。"
given_str: 字符串
given_int: 整数
given_float: 数字
given_bool: 布尔值
given_list: 数组
given_dict: 对象
given_NoneType: 空值

awaits_user: 尚未执行：等待用户确认。
awaits_person: 尚未执行：等待人工确认。
awaits_approver: 尚未执行：等待审批。{reason}
awaits_credential: 尚未执行：用户下次携带本人凭证发来请求时执行。
accepted: 尚未完成：上游系统已受理，正在处理。
peer_asks: 尚未完成：对方智能体有问题要问。
peer_works: 尚未完成：上游系统正在处理。
queued: "{cause}尚未执行，已排队等待重新发送。"
queued_maybe_done: "{cause}操作可能已生效，已排队等待重新发送。"
for_another_process: 本进程没有该能力，将由具备该能力的进程发送。
in_doubt: 存储没有响应，此调用可能执行，也可能不执行，但最多执行一次。请重新发送同一请求。
cannot_cancel: 无法取消：上游系统可能已经执行。

declined: 已被拒绝，没有执行。
cancelled: 已取消，没有执行。
cancelled_upstream: 已在上游系统完成之前取消。
abandoned: 请求方已不再等待结果。
expired_awaiting_confirmation: 未在时限内确认，已取消。
expired_awaiting_approval: 未在时限内获批，已取消。
expired_waiting_callback: 未在时限内答复，已取消。
expired_unsent: 未能在时限内发出，已取消。
handed_back: 未在此处执行：该能力由调用方自行执行。
dry_run_sent: 这是试运行，没有发出任何内容。正式调用会立即发出。
dry_run_confirmed: 这是试运行，没有发出任何内容。正式调用须等待用户确认。
dry_run_approved: 这是试运行，没有发出任何内容。正式调用须等待审批。
dry_run_confirmed_approved: 这是试运行，没有发出任何内容。正式调用须先经用户确认，再等待审批。

no_answer: 上游系统在 {ms:.0f} 毫秒内没有响应。
adapter_failed: "{type} 适配器出错（{error}）。"
work_failed: 上游系统报告处理失败。
no_report: 上游系统已受理，但未在时限内报告结果。
interrupted: 调用发送过程中，服务器停止了运行。
not_sent_again: 响应已丢失，且无法重新发送。
unknown: "{cause}无法确定是否已生效。请勿重复操作，先向上游系统或审批人核实。"
seen_done: 响应已丢失，但 {id} 显示操作已生效。
seen_not_done: 响应已丢失，{id} 显示操作未生效。
found_done: 响应已丢失，审批人核实操作已生效。
found_not_done: 响应已丢失，审批人核实操作未生效。

stale: 上游系统故障，这是 {seconds:.0f} 秒前的结果。
stands_in: "{id} 暂停使用，已改用 {alternative}。"
deprecated: "{id} {version} 已弃用。"
no_more_pages: 其余结果过大，未能保留。请缩小查询范围。
from_the_log: 此内容来自事件日志，其中的个人信息已隐去。
log_is_down: 事件日志暂时无法访问，因此缺少 `events`。

ended: 对 {capability} 的调用 {id} 已结束，状态为 {status}。
through: "{user}（通过 {caller}）"
notice_awaiting_approval: 有一个调用等待审批：{capability}，发起人 {asker}。
notice_unknown: 有一个写操作结果未知：{capability}，发起人 {asker}。
decide: 请用 `reach approve {id}` 处理。
decide_in_console: 请在 {url}/console 或用 `reach approve {id}` 处理。
