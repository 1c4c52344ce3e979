needs_own_credential: 需要用户本人的凭证，但请求中没有。
own_credential_refused: 上游系统拒绝了用户的凭证。{cause}
token_expired: 上游系统不再接受该访问令牌。
token_unanswered: 令牌端点没有响应（{cause}）。
token_status: 令牌端点返回了 HTTP {status}。
control_character: "`{name}` 不能包含换行符或控制字符。"
reported_failure: 上游系统报告操作失败。{words}
not_confirmed: 上游系统的响应未能证实操作成功：{words}。
reply_shape: 上游系统的响应不符合 `{source}` 所需的结构。
reply_too_large: 上游系统的响应超过了 {megabytes} MB 的上限，请缩小每次查询的范围。

unreachable: 无法连接上游系统（{cause}）。
connection_broke: 收到完整响应之前，连接已中断（{cause}）。
http_status: 上游系统返回了 HTTP {status}。
redirected: 上游系统返回了重定向（HTTP {status}），没有跟随。请检查其 `url`。
result_unread: 上游系统给出了写操作结果的地址，但无法读取。{cause}
soap_fault: 上游系统返回了错误。
reply_unusable: 上游系统的响应无法使用。{cause}
reply_empty: 响应为空。
reply_web_page: 响应是网页（如登录页），不是数据。
reply_type: 其类型 {kind} 不是 JSON、XML 或文本。
reply_plain_text: "响应是纯文本：“{text}”。如果本应如此，请在适配器中加上 `reply: text`。"
reply_charset: 响应不是其声明的字符集的文本。
reply_bad_xml: 这不是可用的 XML：{cause}。
reply_not_soap: 这不是 SOAP 信封。
form_not_object: 表单的请求体必须是对象。
xml_not_object: XML 请求体必须是对象。
xml_unwritable: 无法写成 XML：{cause}。
xml_control_character: XML 不能包含控制字符。
path_empty: "`{name}` 为必填项，不能为空。"
path_step: "`{name}` 不能是或包含路径片段 `.` 或 `..`。"
cannot_set: "`{name}` 不能设置 `{other}`。"

grpc_unreachable: 无法连接 gRPC 服务器。
grpc_untrusted: 无法连接 gRPC 服务器，或其证书不受信任。如使用私有证书机构，请设置 SSL_CERT_FILE。
grpc_reply_type: 上游系统的响应不是 {kind}。

mcp_unreachable: 无法连接 MCP 服务器。
mcp_not_opened: 无法连接 MCP 服务器（{cause}）。
mcp_connection_broke: 收到响应之前，与 MCP 服务器的连接已中断。
mcp_session_lost: MCP 服务器不识别此会话：{cause}
mcp_busy: MCP 服务器正忙。
mcp_tool_failed: 工具报告操作失败。
mcp_not_a_result: 上游系统的响应不是工具的结果（{cause}）。

peer_needs_text: 请提供 `text`：用自然语言写给对方智能体的请求。
peer_attachment: "`{name}` 必须是文本。"
peer_unreachable: 无法连接对方智能体：{cause}。
peer_card_status: 获取对方智能体的名片时返回了 HTTP {status}。
peer_status: 对方智能体返回了 HTTP {status}。
peer_refused: 对方智能体拒绝了该消息：{cause}
peer_reply_lost: 对方智能体的响应已丢失：{cause}。
peer_reply_unusable: 对方智能体的响应无法使用：{cause}
peer_not_sent: 请求已取消，因此没有发出。
peer_cancelled: 对方智能体取消了该请求。
peer_failed: 对方智能体未能完成，也没有说明原因。

null_character: 程序的参数不能包含空字符。
looks_like_option: "`{name}` 不能以 `-` 开头，否则会被当作选项。"
program_not_started: "`{program}` 未能启动：{cause}。"
program_failed: 程序结束，退出码为 {code}。{last_line}
output_too_large: 上游系统的响应超过了 `max_output_bytes`（{limit:,}）。

rabbit_unreachable: 无法连接 RabbitMQ（{cause}）。
rabbit_unconfirmed: RabbitMQ 没有确认该消息（{cause}）。
rabbit_connection_broke: 收到响应之前，与 RabbitMQ 的连接已中断。
redis_unreachable: 无法连接 Redis（{cause}）。
redis_unanswered: Redis 没有响应（{cause}）。
redis_refused: Redis 拒绝了该消息：{cause}
reply_without_body: 上游系统的响应没有 `body` 字段。

no_row: 没有符合条件的记录。
no_row_changed: 没有符合条件的记录，因此没有任何改动。
database_said: 数据库返回：{cause}
database_login: 用户的数据库凭证必须是“用户名:密码”的形式。
database_time: "`{name}` 不是数据库能保存的时间。"
database_value: 某个参数或已存的值被当作数字或时间使用，但并非如此。
user_lacks: 用户没有 `{name}`，而可查看哪些记录取决于它。
mongo_unanswered: MongoDB 没有响应。
mongo_unfinished: MongoDB 未能完成（{cause}）。
mongo_said: MongoDB 返回：{cause}。
mongo_digits: MongoDB 最多能比较 34 位的数字。
search_unanswered: 搜索服务器没有响应。
search_said: 搜索服务器返回：{cause}
search_other_reply: 该响应不是来自搜索服务器。
search_partial: 部分索引没有响应。
search_digits: 超过 {digits} 位时，索引无法给出精确的数值。
too_many_groups: 分组超过 {limit:,} 个，请增加条件。
file_changed: "{name} 在读取过程中发生了变化。"
not_computable: 无法算出结果：{cause}。

having_needs_groups: "`having` 须与 `group_by` 一起使用。针对记录的条件请用 `where`。"
distinct_needs_fields: "`distinct` 须与 `fields` 一起使用，且统计项只能是 `count`。"
group_named_as_total: "`group_by` 中有字段与统计项同名。"
no_among: "`filter` 只针对一张表，不能使用 `among`。"
too_many_conditions: "`filter` 的条件总数超过了 {limit} 个。"
no_argument: 没有 `{name}` 这个参数。
cannot_name: "`{key}` 不能使用 `{name}`。可用的有：{allowed}。"
nothing: 无
fields_operator: "`{name}` 不能用 `{op}` 与另一个字段比较。"
fields_types: "`{name}` 与 `{other}` 的类型不同。"
too_many_values: 列表有 {count:,} 个值，上限为 {limit:,} 个。
needs_time_of_day: "`{name}` 是时间，因此 `{op}` 还需要具体的时刻。"
needs_text: "`{op}` 只能用于文本字段，且需要 1 到 {limit} 个字符。"
flag_operator: "`{name}` 是布尔值，不能用 `{op}` 比较。"
outside_calendar: "`{name}` 的值超出了日历的范围。"
wrong_value: "`{name}` 的值{fault}。{advice}"
use_is_null: 要查找没有值的记录，请用 `is_null`。

is_not_string: 不是文本
is_not_integer: 不是整数
is_not_number: 不是数字
is_not_boolean: 不是 true 或 false
is_not_date: 不是 2025-01-31 这样的日期
is_not_datetime: 不是 2025-01-31T09:30:00+08:00 这样的时间
