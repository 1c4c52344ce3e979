# Words by which an order about a resource is read. Patterns are matched against a text in lower case.

# With "to", each changes a row to what follows.
moves: >
  promote demote upgrade downgrade escalate deescalate relocate rehome reroute shift bring lift up raise lower cut
  reduce increase decrease boost adjust amend revise convert advance progress issue lend loan pass delegate route
  grow shrink resize postpone delay defer slip prolong reset
# Each makes a booking, of whatever kind.
makes: reserve arrange organise organize plan roster enrol enroll sign_up line_up
# Before a field, it makes an order to change that: "new phone for Ada".
new: new
# How an action's own name begins, if it changes one of the row's lists.
list_verbs: {add: add_, remove: remove_}
# Each moves the end of something.
extends: extend renew prolong keep until till through stay

# In the name of an argument: the two ends of a period.
starts: start starts begin begins from arrival arrive check_in checkin first opens opening pickup depart_at
ends: >
  end ends finish to until through departure check_out checkout last closes closing return due expiry expires expire
  expiration
# An end on which nothing is spent, as the day that a guest leaves.
exclusive_ends: departure check_out checkout return
# In the name of an amount that a bare number is never meant for.
only_by_name: cost_price purchase min minimum max maximum safety reorder
# After a number: the nights of a stay.
nights: night nights
# All that stands between the two ends of a period.
period_joint: '(?:-|–|~|to|until|till|til|through|thru|and)'

# A request with one of these, before any text that it dictates, only weighs an order or takes it back.
only_mentions:
  - '\b(?:should (?:we|i)|(?:ask(?:ed|s|ing)|wonder(?:ed|s|ing)|wants? to know|not sure) (?:if|whether) (?:we|i|they|he|she|to|it))\b'
  - '\b(?:was|were) (?:going|about|planning) to\b|\b(?:thinking (?:of|about)|but (?:i )?changed my mind|just kidding)\b'
# Small words that change an order. They are looked for where each character of a used word is □.
qualifiers:
  - '\b(?:maybe|might|perhaps|probably|possibly|temporarily|tentatively|similar|next to|reverse|revert|undo)\b'
  - '\b(?:anything|everything|all|any) (?:but|like)\b|□ (?:or so|or not|ish)\b|□ like\b'
  - '\b(?:around|roughly|approximately|nearly|almost) (?=□)|\b(?:some|most|part|several|few) (?:of|(?=□))'
# The same, anywhere in the request.
puts_off: '\b(?:told|asked|said) (?:me |us )?not to\b|\b(?:or|but) (?:maybe |perhaps )?not\b(?= ?(?:$|[.,!]))'
indefinite: a an
# All that stands between a field and the row that has it, and between the row and its field.
field_of: '(?:of|on|for)(?: the)?'
its_field: "'s"

# A word of these after a verb in the past makes it news: "Ada paid her bill".
news_object: '^(?:(?:off|up|in|out|back) )?(?:the|his|her|their|its|it|them|all|both|my|our|that|this)\b'
# Between a field's word and its new text.
is: is is_now
# A text that follows one of these says what a new row is about.
about: about re regarding concerning
# Its group is the words for the row whose value is wanted.
same_as: '\b(?:the )?same [a-z ]{2,40}? as ([^,;]+)'
# A phrase that only says that there is something to change, or that the other rows are to stay.
needless:
  - '(?:but )?(?:only )?(?:if|unless) (?:it|they|he|she)\b[a-z'' ]{0,12} already\W*'
  - '(?:and |but )?(?:leave|keep|don''t touch) the (?:rest|others)(?: alone| as they are)?\W*'

# A phrase that turns down one part of a preview, before what is wanted in its place.
turns_down: >-
  (?:(?:no|nope|oops|sorry|oh|wait|actually|hang on)\W+)*(?:not (?:him|her|them|it|that|this|those|(?:that|this) \w+)|(?:(?:that's |it's )?the )?wrong \w+)
# The ending of a noun for a verb's deed.
a_deed: '(?:ion|al|ment)$'
# Any previewed write may be called by these.
any_write: change update edit action request one thing
# So may one that changes a field.
an_update: move switch upgrade downgrade increase decrease correction adjustment
