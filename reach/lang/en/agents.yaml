# Working with other agents. Patterns ignore letter case.

# Words that stand for an earlier result, to be taken one item at a time.
each:
  - '\b(?:each(?: one)?|every(?: single)? one) (?:of (?:them|these|those|the (?:above|results|rows|items))|(?:in|on|from) (?:that|the|this) list(?: above)?)\b'
  - '\b(?:them|these|those)(?: all)?,? (?:each|one by one|one at a time|separately|individually|in turn)\b'
  - '(?<![0-9] )\beach(?: one)?(?= *(?:$|[,.;?!])| (?:to|into|in|with|as|by|and|please)\b)'
# Words that stand for several things of an earlier result.
plural:
  - '\b(?:(?:all|both) (?:of )?)?(?:them(?: all| both)?|(?:these|those)(?! (?:days|times)\b))\b'
  - '\ball (?:of )?(?:that|this)(?= *(?:$|[,.;?!])| (?:to|into|in|for|as)\b)'
# Words that stand for an earlier result as a whole.
whole:
  - '\b(?:the|that|this) (?:[a-z]+ ){0,2}above\b(?! (?:[$€£0-9]|(?:the|a|an|average|zero)\b))'
  - '\b(?:that|this|the (?:previous|last|same)) (?:list|results?|answer|reply|summary|table|output|text|report|translation|data)\b'
  - '\bwhat you (?:just )?(?:found|showed(?: me)?|listed|said|wrote)\b'
  - '(?<!\bis )(?<!\bwas )(?<!\bwill )(?<!\bdoes )(?<!\bdid )(?<!\bwould )(?<!\bmake )(?<!\bso )(?<=[a-z] )(?:it|that|this)(?= *(?:$|[,.;?!])| (?:to|into|in|for|with|as|by|on|onto|and|up|out|over|down|please|now|too|again|briefly)\b)'
# These stand for a result only if there is one.
perhaps:
  - '\bthe (?:list|results?|answer|reply|summary|table|output|translation)\b(?! (?:of|for|from)\b)'
  - '\b(?:they|their|its)\b'
  - '(?<=\bis |\bof )(?:that|this)\b(?! (?:week|month|year|morning|afternoon|evening)\b)'
  - '(?<=\bdoes )(?:it|that|this)(?= (?:mean|say)\b)'
# The noun must be in the result's name: "each issue", after the open issues.
each_noun: '\b(?:each|every) (?:of (?:the|these|those) )?(?P<noun>[a-z]+)'
# What narrows a list, so that not each of its rows is meant: before the words that stand for it, and from them on.
narrows_before: '\b(?:(?:one|two|three|four|five|six|seven|eight|nine|ten|\d+|some|any|few|several|couple|most|half|first|second|third|last|\w{3,}est|rest|which|none|either|neither)\b.{0,30} of|among|from)\s+$|\b(?:if|unless|only|not|except)\b'
narrows_after: '\b(?:except|but|that|which|who|whose|where|if|unless|only|other than|apart from|not|with|without|over|under|from|older|newer|before|after|since)\b|\b(?:these|those) (?!(?:please|now|too|all|each)\b)[a-z]+ [a-z]'
# What comes before a pronoun that is not the verb's object.
preposition: '\b(?:on|to|for|about|with|from|in|into|at)\s+$'
# Verbs that put a text somewhere.
transfer: '\b(?:send|post|e-?mail|mail|save|write|put|paste|share|forward|publish|store|note|record|log|append|add|copy|file)\b'
# Arguments that hold a text, the likeliest first.
text_arguments: body text content message note notes comment description summary markdown input
# What stands for the item in a request that is sent once for each.
one_item: this

# A list that the request names. `list` is the list.
named_list:
  - '\bfor each of:? (?P<list>[^,:;]{1,80}(?:,[^,:;]{1,80}){0,100}?,? and [^,:;?!]{1,80}?)(?=[,:;?!]|\.(?: |$)|$)'
  - '\bfor each of:? (?P<list>[^,:;]{1,80}(?:,[^,:;?!]{1,80}?){1,100})(?=[:;?!]|\.(?: |$)|$)'
  - '\b(?:for|of|about|in|on) (?P<list>(?:(?! (?:for|of|about|in|on) )[^,:;]){1,80}(?:,[^,:;]{1,80}){0,100}?,? and [^,:;?!]{1,80}?),? (?:separately|individually|one by one|one at a time)\b'
list_marker: '\beach of:? |,? (?:separately|individually|one by one|one at a time)\b'
list_separator: '\s*,\s*(?:and\s+)?|\s+and\s+'
# Where the last item of a list ends and the request goes on.
list_end: ' (?:for|in|on|at|to|with|by|from|please|today|tomorrow|yesterday|tonight|this|next|last|now)\b'

# `rest` begins with the peer's name.
handoff:
  - '[ ,.;:!?-]*(?:(?:hi|hello|ok|okay|please|now|actually)[ ,.;:!?-]+)*(?:(?:can|could|may) (?:i|you) |i (?:want|need|would like|wanna)(?: to)? |i\W?d like(?: to)? |let me |let\W?s |just )?(?:please )?(?:(?:talk|speak|chat)(?: directly)? (?:to|with)|(?:(?:connect|transfer|put|hand|pass|switch) (?:me|us)|switch)(?: through| over)? (?:to|with)) (?:the |your |our )?(?P<rest>.+)'
# What may follow a peer's name and asks for nothing.
after_name: '(?:[ ,.;:!?-]*\b(?:agent|team|desk|department|assistant|bot|please|now|directly|instead)\b)*[ ,.;:!?-]*(?:(?:about|regarding|and)\b[ ,.;:!?-]*)?'
# `rest` is the peer's name or what follows, if anything.
leave:
  - '[ ,.;:!?-]*(?:(?:ok|okay|thanks|thank you|please|great|no)[ ,.;:!?-]+)*(?:(?:i\W?m|i am|we\W?re|we are) (?:done|finished|through)(?: talking)?(?: (?:with|to))?|(?:stop|quit) talking (?:to|with)|leave|exit|quit)(?: the)?\b(?P<rest>.*)'
go_back:
  - '[ ,.;:!?-]*(?:(?:ok|okay|thanks|thank you|please|great|no)[ ,.;:!?-]+)*(?:(?:i want to |i\W?d like to |let\W?s |let me |can (?:i|we) )?go back|take me back|switch back|end (?:this|the) (?:chat|conversation))(?: to (?:you|the (?:main|first) \w+))?\b(?P<rest>.*)'
# These end a hand-off unless the peer has asked something, which they may answer.
farewell: '[ ,.;:!?-]*(?:(?:ok|okay|thanks|thank you|great|no)[ ,.;:!?-]+)*(?:that\W?s all|(?:good ?)?bye)\b(?P<rest>.*)'
after_leaving: '(?:[ ,.;:!?-]*\b(?:here|now|for now|please|thanks|thank you|you|them|it|this|that|agent|team|desk|department|assistant|bot)\b(?= *(?:$|[,.;!]|(?:and|then|please|now|agent|thanks)\b)))*[ ,.;:!?-]*(?:(?:and|then)\b[ ,.;:!?-]*)*'

handoff_started: You are now talking to {name}. Say "go back" to leave.
handoff_left: You have left {name}, and are talking to me again.
handoff_finished: "{name} has finished, and you are talking to me again."
handoff_failed: "{name} cannot go on, so you are talking to me again."
handoff_continues: You are still talking to {name}. Say "go back" to leave.
yes_not_passed_on: A "yes" must come from a person, so it was not passed on to {name}.
what_is_meant: What does "{words}" refer to? Tell me what to look up, or give me the text.
rows_left_out: Only the first {shown} of {total} rows.
rows_cut: Only a part of the result.
handed_on_in_part: Not all of the result was handed on. {trimmed}
items_left_out: This was done for the first {shown} of {total} only.
items_unknown: The list is not complete, so this was done only for the {shown} that it holds.
for_each: "{name}, once for each of these {count}{shared}:\n{list}"
with_its_row: sent with its data
peer_approver_acts: "{name} waits for one of its own approvers, who must decide this (call {ids}):\n{reply}"
peer_needs_more: The other agent needs more information.
peer_needs_authorization: "{name} waits for you or its operator to authorize it there:\n{reply}"
step_started: "{name}…"
step_counted: "{name}: {done} of {total}"
peer_says: "{name}: {text}"
