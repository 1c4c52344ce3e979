# Why a built-in adapter's call failed, as an envelope's `hint` says it. `cause` is another's words.

# Any upstream
needs_own_credential: This needs the user's own credential, and none was given.
own_credential_refused: The upstream refused the user's credential. {cause}
token_expired: The upstream no longer accepts the access token.
token_unanswered: The token endpoint did not answer ({cause}).
token_status: The token endpoint answered HTTP {status}.
control_character: "`{name}` cannot hold a line break or a control character."
reported_failure: The upstream reported a failure. {words}
not_confirmed: "The upstream's reply does not confirm it: {words}."
reply_shape: The upstream's reply does not have the shape that `{source}` expects.
reply_too_large: The upstream's reply is over the limit of {megabytes} MB; ask for less at a time.

# HTTP
unreachable: The upstream could not be reached ({cause}).
connection_broke: The connection broke before a whole reply came ({cause}).
http_status: The upstream answered HTTP {status}.
redirected: The upstream answered with a redirect (HTTP {status}) that was not followed. Check its `url`.
result_unread: The upstream pointed to the write's result, which could not be read. {cause}
soap_fault: The upstream answered with a fault.
reply_unusable: The upstream's reply cannot be used. {cause}
reply_empty: It is empty.
reply_web_page: It is a web page, such as a login page, and not data.
reply_type: Its type, {kind}, is neither JSON, XML nor text.
reply_plain_text: "It is plain text: \"{text}\". If that is as it should be, add `reply: text` to the adapter."
reply_charset: It is not text in the character set that it names.
reply_bad_xml: "This is not usable XML: {cause}."
reply_not_soap: This is not a SOAP envelope.
form_not_object: A form's body must be an object.
xml_not_object: An XML body must be an object.
xml_unwritable: "This cannot be written as XML: {cause}."
xml_control_character: XML cannot carry a control character.
path_empty: "`{name}` is needed, and cannot be empty."
path_step: "`{name}` cannot be, or hold, the path step `.` or `..`."
cannot_set: "`{name}` cannot set `{other}`."

# gRPC
grpc_unreachable: The gRPC server could not be reached.
grpc_untrusted: The gRPC server could not be reached, or its certificate is not trusted. For a private certificate authority, set SSL_CERT_FILE.
grpc_reply_type: The upstream's reply is not a {kind}.

# MCP
mcp_unreachable: The MCP server could not be reached.
mcp_not_opened: The MCP server could not be reached ({cause}).
mcp_connection_broke: The connection to the MCP server broke before its reply came.
mcp_session_lost: "The MCP server does not know this session: {cause}"
mcp_busy: The MCP server is busy.
mcp_tool_failed: The tool reported a failure.
mcp_not_a_result: The upstream's reply is not a tool's result ({cause}).

# Other agents
peer_needs_text: "Give `text`: the request for the other agent, in plain words."
peer_attachment: "`{name}` must be text."
peer_unreachable: "The other agent cannot be reached: {cause}."
peer_card_status: The other agent answered HTTP {status} for its card.
peer_status: The other agent answered HTTP {status}.
peer_refused: "The other agent refused the message: {cause}"
peer_reply_lost: "The other agent's reply was lost: {cause}."
peer_reply_unusable: "The other agent's reply cannot be used: {cause}"
peer_not_sent: The request was cancelled, so this was not sent.
peer_cancelled: The other agent cancelled the request.
peer_failed: The other agent could not do it, and gave no reason.

# Programs and functions
null_character: A program's argument cannot hold a null character.
looks_like_option: "`{name}` cannot start with `-`: it would be an option."
program_not_started: "`{program}` did not start: {cause}."
program_failed: The program ended with code {code}. {last_line}
output_too_large: The upstream's reply is over `max_output_bytes` ({limit:,}).

# Queues
rabbit_unreachable: RabbitMQ could not be reached ({cause}).
rabbit_unconfirmed: RabbitMQ did not confirm the message ({cause}).
rabbit_connection_broke: The connection to RabbitMQ broke before the reply came.
redis_unreachable: Redis could not be reached ({cause}).
redis_unanswered: Redis did not answer ({cause}).
redis_refused: "Redis refused the message: {cause}"
reply_without_body: The upstream's reply has no `body` field.

# Databases, indexes and files
no_row: No row matched.
no_row_changed: No row matched, so nothing was changed.
database_said: "The database said: {cause}"
database_login: The user's credential for a database must be NAME:PASSWORD.
database_time: "`{name}` is not a time that a database can hold."
database_value: An argument or a stored value is not the number or time that it is used as.
user_lacks: The user has no `{name}`, which decides the rows that they may see.
mongo_unanswered: MongoDB did not answer.
mongo_unfinished: MongoDB did not finish ({cause}).
mongo_said: "MongoDB said: {cause}."
mongo_digits: MongoDB compares numbers of up to 34 digits.
search_unanswered: The search server did not answer.
search_said: "The search server said: {cause}"
search_other_reply: The reply is not a search server's.
search_partial: Part of the index did not answer.
search_digits: The index gives no exact figure past {digits} digits.
too_many_groups: There are over {limit:,} groups. Add a condition.
file_changed: "{name} changed while it was being read."
not_computable: "The result cannot be worked out: {cause}."

# Faults in a data adapter's filter
having_needs_groups: "`having` needs `group_by`. For a condition on rows, use `where`."
distinct_needs_fields: "`distinct` needs `fields`, and goes with no figure but `count`."
group_named_as_total: A field in `group_by` has the name of a total.
no_among: A `filter` is over one table, so it takes no `among`.
too_many_conditions: The `filter` has over {limit} conditions in all.
no_argument: There is no argument `{name}`.
cannot_name: "`{key}` cannot name `{name}`. It may name: {allowed}."
nothing: nothing
fields_operator: "`{name}` cannot be compared with another field by `{op}`."
fields_types: "`{name}` and `{other}` are of different types."
too_many_values: A list has {count:,} values; the limit is {limit:,}.
needs_time_of_day: "`{name}` is a time, so `{op}` needs a time of day too."
needs_text: "`{op}` needs a field of text, and 1 to {limit} characters."
flag_operator: "`{name}` is true or false, so it cannot be compared with `{op}`."
outside_calendar: The value for `{name}` is outside the calendar.
wrong_value: The value for `{name}` {fault}. {advice}
use_is_null: To find rows with no value, use `is_null`.

# By the field's type
is_not_string: is not text
is_not_integer: is not a whole number
is_not_number: is not a number
is_not_boolean: is not true or false
is_not_date: is not a date such as 2025-01-31
is_not_datetime: is not a time such as 2025-01-31T09:30:00+08:00
