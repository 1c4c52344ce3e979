# What an envelope's `hint` and `warning` say of a call, and the notices that webhooks carry.

# Refused before it was sent
no_capability: There is no capability `{name}`. {advice}
search_capabilities: Search the capabilities for the right id.
did_you_mean: Did you mean `{name}`?
contract_changed: The contract of {id} changed while the call waited.
needs_scope: "{id} needs the scope `{scope}`, which this caller does not have."
needs_role: "{id} needs one of the roles {roles}, which this caller does not have."
needs_user: "{id} acts for a user, and the request names none."
needs_attribute: "{id} needs `{source}`, which the request does not give."
wrong_attribute: The request's `{source}` is not one that {id} takes.
bound_argument: "`{name}` is set from the user's identity. Leave it out."
needs_credential: This call needs the user's own credential for `{upstream}`. Send it along.
loop: "The request went in a loop: {route}. Do not send it again."
hop_limit: "The request reached the hop limit of {limit}: {route}."
deadline_passed: The request's deadline passed before the call was sent.
budget_spent: The request has used up its budget of calls. Ask for less at a time.
caller_rate: The caller's rate limit is reached. Try again in {seconds:.1f} s.
capability_rate: The capability's rate limit is reached. Try again in {seconds:.1f} s.
upstream_rate: The upstream's rate limit is reached. Try again in {seconds:.1f} s.
bulkhead_full: Too many of these calls are running. Try again shortly.
circuit_open: "{id} has failed {count} times in a row, so it was not called."
cooling_down: "{id} kept failing, and is not tried again in this session for {seconds} s."
key_reused: This Idempotency-Key was used for another call ({id}). Use a new key.
done_elsewhere: The same write ({id}) is {status}, so this one was not sent.
no_store: The store cannot be written, so writes are refused. Nothing was sent.
no_such_token: There is no such confirmation for this caller and user.
cannot_confirm: This caller cannot confirm a write; a person must.

# Faults in the arguments
arguments_too_large: The arguments are larger than {limit:,} bytes.
arguments_not_json: The arguments cannot be written as JSON. {cause}
arguments_not_object: The arguments must be an object of names and values.
arguments_not_finite: The arguments hold NaN or Infinity. Give a finite number.
arguments_do_not_fit: The arguments do not fit the schema.
more_faults: There are more faults.
the_arguments: The arguments
missing: "`{name}` is missing{described}."
one_of: one of {values}
matching: matching {pattern}
and_more: "{values} and {count} more"
or: " or "
not_an_argument: "`{name}` is not an argument. {advice}"
leave_out: Leave it out.
known_arguments: The arguments are {names}.
several_alternatives: "{subject} must fit exactly one of the schema's alternatives, not several."
give_one_of: Give at least one of {names}.
mend_one_of: "Mend one of these: {ways}"
or_else: " Or: "
other_rule: "{subject} must meet the schema's `{rule}` rule."
# By the schema's keyword.
must_type: "{subject} must be of type {types}, not {given}."
must_enum: "{subject} must be one of {values}."
must_const: "{subject} must be {values}."
must_minimum: "{subject} must be at least {limit}."
must_maximum: "{subject} must be at most {limit}."
must_exclusiveMinimum: "{subject} must be more than {limit}."
must_exclusiveMaximum: "{subject} must be less than {limit}."
must_minLength: "{subject} must have at least {limit} characters."
must_maxLength: "{subject} must have at most {limit} characters."
must_minItems: "{subject} must have at least {limit} items."
must_maxItems: "{subject} must have at most {limit} items."
must_minProperties: "{subject} must have at least {limit} fields."
must_maxProperties: "{subject} must have at most {limit} fields."
must_multipleOf: "{subject} must be a multiple of {multiple_of}."
must_pattern: "{subject} must match the pattern {pattern}."
must_format: "{subject} must be a valid {format}."
must_uniqueItems: "{subject} must have no repeated items."
# By the Python type of what was given.
given_str: a string
given_int: an integer
given_float: a number
given_bool: a boolean
given_list: an array
given_dict: an object
given_NoneType: "null"

# Waiting
awaits_user: "Not done yet: it waits for the user's confirmation."
awaits_person: "Not done yet: it waits for a person to confirm it."
awaits_approver: "Not done yet: it waits for an approver. {reason}"
awaits_credential: "Not done yet: it runs when the user's next request brings their own credential."
accepted: "Not done yet: the upstream has accepted it and is working on it."
peer_asks: "Not done yet: the peer has a question."
peer_works: "Not done yet: the upstream is working on it."
queued: "{cause} Not done yet; it is queued to be sent again."
queued_maybe_done: "{cause} It may have happened; it is queued to be sent again."
for_another_process: This process does not have the capability, so one that does will send it.
in_doubt: >-
  The store stopped answering, so the call may or may not go ahead. It runs at most once. Send the same request again.
cannot_cancel: "It cannot be cancelled: the upstream may already have done it."

# Ended without being done
declined: It was declined, so it was not done.
cancelled: It was cancelled, so it was not done.
cancelled_upstream: It was cancelled before the upstream had finished.
abandoned: Whoever asked stopped waiting for the answer.
expired_awaiting_confirmation: It was not confirmed in time, so it was cancelled.
expired_awaiting_approval: It was not approved in time, so it was cancelled.
expired_waiting_callback: It was not answered in time, so it was cancelled.
expired_unsent: It was not sent in time, so it was cancelled.
handed_back: "Not run here: this capability is the caller's own to run."
dry_run_sent: "A dry run: nothing was sent. A real call would be sent at once."
dry_run_confirmed: "A dry run: nothing was sent. A real call would wait for the user's confirmation."
dry_run_approved: "A dry run: nothing was sent. A real call would wait for an approver."
dry_run_confirmed_approved: >-
  A dry run: nothing was sent. A real call would wait for the user's confirmation and then an approver.

# The upstream failed, or its reply was lost
no_answer: The upstream did not answer within {ms:.0f} ms.
adapter_failed: The {type} adapter failed with {error}.
work_failed: The upstream reports that the work failed.
no_report: The upstream accepted the call, but did not report its end in time.
interrupted: The server stopped while the call was being sent.
not_sent_again: Its reply was lost, and it could not be sent again.
unknown: >-
  {cause} It is not known whether this happened. Do not repeat it: check with the upstream, or an approver.
seen_done: The reply was lost, but {id} shows that it happened.
seen_not_done: The reply was lost, and {id} shows that it did not happen.
found_done: The reply was lost; an approver found that it happened.
found_not_done: The reply was lost; an approver found that it did not happen.

# About a result
stale: The upstream is failing. This result is from {seconds:.0f} s ago.
stands_in: "{id} is cooling down, so {alternative} stands in for it."
deprecated: "{id} {version} is deprecated."
no_more_pages: The rest of this result was too large to keep. Ask for less.
from_the_log: This is from the event log, where personal data is masked.
log_is_down: The event log is out of reach, so `events` is missing.

# Notices
ended: The call {id} to {capability} ended as {status}.
through: "{user} through {caller}"
notice_awaiting_approval: "A call waits for approval: {capability}, asked by {asker}."
notice_unknown: "A write's outcome is unknown: {capability}, asked by {asker}."
decide: Decide with `reach approve {id}`.
decide_in_console: Decide with {url}/console or `reach approve {id}`.
