# Every built-in reply. A team replaces any of them, by name, under `replies` in reach.yaml.
greeting: Hello! What can I do for you?
thanks: You're welcome.
help: "I can help with:\n{list}"
help_group: "{name}: {names}"
human: I'll hand this conversation over to a person.
out_of_scope: That is outside what I can do. Ask "what can you do?" to see what I can.
withheld: "I have not done this, and will not unless you ask: {names}."
unserved: "I cannot help with this part: {words}"
unused: "I have not done this, as I could not take “{words}” into account. Say it another way, or reply \"yes\" to go on without that."
unsure: "I have not done this, as I am not sure what “{words}” means here. Say it another way, or reply \"yes\" to see what I would do."
unsure_in_read: I am not sure that I read “{words}” as you meant it, so check that this is what you asked for.
unused_in_read: I could not take “{words}” into account, so this may not be what you asked for.
no_change: "That would change nothing, so I have not sent it. What should change? I can set: {words}."
why_out_of_scope: None of the actions that I have been given does that. Ask "what can you do?" to see them.
why_withheld: You only mentioned it, or asked me not to. Tell me to do it, and I will.
why_refused: "The reason is this: {reason}"
row_changed: This has changed since I showed it, so nothing has been done yet.
settled_done: "{name}: it has now been established that this went through."
settled_not_done: "{name}: it has now been established that this did not go through."
nothing_open: Nothing is waiting for your answer.
cancelled: All right, I have dropped that.
rest_cancelled: "All right, I have dropped the rest. This was already done, and stands: {names}."
not_cancelled: That is already under way, and can no longer be stopped from here.

clarify_one: "Is this what you want: {name}?"
clarify: "Which do you mean?\n{list}"
several: "Which one?\n{list}"
none_in_period: "I found no match in that period. Is it one of these?\n{list}"
none_like_that: "I found nothing by that name. Is it one of these?\n{list}"
unreliable_rows: "I could not get a complete, current list. Is it one of these?\n{list}"
more_options: There are {count} more. If it is not here, tell me its name or number.
missing: What is the {name}?
missing_choice: "What is the {name}?\n{list}"
none_found: I found no matching record.
unreliable: I could not get a complete, current list to choose from.
not_understood: I did not catch that. Say "never mind" to leave this question.

confirm: "{preview}\nReply \"yes\" to go ahead, or \"no\"."
not_a_plain_yes: Nothing has been done, as that was not a plain yes.
person_confirms: "{preview}\nNothing has been done yet. A person must confirm it (call {id})."
awaiting_approval: "{name}: not done yet. It goes ahead once an approver agrees to this:\n{preview}"
in_progress: "{name}: under way, and not finished yet."
queued: "{name}: not done yet. The system is unavailable, so it is queued and will be sent again."
needs_you: The rest needs your credentials, and goes on with your next message.
earlier: "About your earlier request:\n{reply}"

found: "Found: {row}."
result: "{name}:"
done: "{name}: done."
no_rows: "{name}: nothing found."
replayed: This had been done already, and was not done again.
trimmed: Showing {shown} of {total}.
page: Showing {first} to {last} of {total}.
incomplete: The system has more than it sent, so this is not the whole list.
stale: The system is not answering, so this is a saved result from {age} seconds ago.
handed_back: "{name}: ready for your application to run."
skipped: "Not done as a result: {names}."
offer_human: I'll pass this to a person.

# One for each error type.
invalid_argument: "{name}: not done, as a detail is not valid. {hint}"
not_found: "{name}: not found. {hint}"
forbidden: "{name}: not allowed. {hint}"
business_error: "{name}: the system refused. {hint}"
upstream_error: "{name}: failed, as the system behind it has a fault."
timeout: "{name}: failed, as the system did not answer in time."
outcome_unknown: "{name}: I cannot tell whether this went through, as the system's reply was lost. It will not be sent again until that is settled."
busy: "{name}: not done, as the system is busy. Please try again shortly."
cooling_down: "{name}: not tried, as it failed a moment ago. Please try again in a few minutes."
circuit_open: "{name}: not tried, as the system behind it is down."
loop_detected: "{name}: stopped, as the request went round in a loop between agents (loop_detected). {hint}"
hop_limit: "{name}: stopped, as the request reached the hop limit between agents (hop_limit). {hint}"
declined: "{name}: declined, so it was not done."
expired: "{name}: it was not confirmed in time, so it was not done."
conflict: "{name}: not done. {hint}"
misconfigured: "{name}: not done, as it is not set up correctly. {hint}"

# Punctuation.
separator: ", "
group_separator: "; "
labelled: "{name}: {value}"
aside: "{text} ({aside})"
quoted: '"{text}"'
argument_name: "{name}"

# Rows of a resource.
counted: "{count} {things}"
rows: "{counted}:"
just_counted: "{counted}."
no_such_rows: I found no {things}.
ranked: "{things}, by {order}:"
row_line: "{name} — {details}"
figures: "{counted}: {figures}."
groups: "{things}, by {names}:"
ranked_groups: "{things}, for each {names}, by {order}:"
by_number_up: "{name}, lowest first"
by_number_down: "{name}, highest first"
by_time_up: "{name}, earliest first"
by_time_down: "{name}, latest first"
with_dropped: "That takes in {count} {states}; without them it is {rest}."
different: "{counted}: {count} different {names}."
apart: "They differ by {value}."
in_all: "In all: {value}."
worth: "Price times stock, in all: {value}."
current: "Current or next {thing}: {row}"
other_rows: "The others: {names}."
figure_count: count
figure_sum: total {name}
figure_avg: average {name}
figure_min: lowest {name}
figure_max: highest {name}
difference: "{left} less {right}"
first_rows: Showing {shown} of {total}. Say "more" for the next.
later_rows: Showing {first} to {last} of {total}.
no_figures_over_a_part: I could read only a part of the {things}, so I cannot give that figure.
some_rows: I could read only a part of the {things}, so there may be more.
true_value: "yes"
false_value: "no"
empty_value: none
op_eq: "{name}: {value}"
op_ne: "{name}: not {value}"
op_lt: "{name} below {value}"
op_lte: "{name} at most {value}"
op_gt: "{name} above {value}"
op_gte: "{name} at least {value}"
op_before: "{name} before {value}"
op_until: "{name} until {value}"
op_after: "{name} after {value}"
op_since: "{name} from {value}"
op_between: "{name}: {first} to {last}"
op_contains: "{name} contains {value}"
op_starts_with: "{name} starts with {value}"
op_is_null: no {name}
op_not_null: with {name}
op_not: except {text}
op_or: " or "
among: "{name} among {things}"
not_among: "{name} not among {things}"
among_these: of those {count}
among_others: with {things}
not_among_others: with no {things}

# Writes to a resource.
write_line: "{verb}: {row}"
write_changes: "{text} — {changes}"
change: "{name}: {before} → {after}"
bulk_preview: "{count} changes:\n{list}"
written: "Done. {text}"
key_name: number
made_as: "Its {name} is {value}."
bulk_written: "Done, {count} of {total}:\n{list}"
already_so: "Nothing to change, as it is that way already: {row}."
unmet: "I have not done it, as the condition does not hold: {row}."
too_many: That is {count} {things}, and I change at most {most} at once. Please narrow it down.
cannot_list: I cannot list {things}.
needs_condition: I can look up {things} only for a given {name}. Please say which.
bad_query: "I could not work that out. {hint}"
verb_create: create
verb_update: change
verb_delete: delete
verb_add: add
verb_remove: remove
the_change: change that you want
