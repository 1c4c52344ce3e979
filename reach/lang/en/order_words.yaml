# Words by which an order about a resource is read. Patterns are matched against a text in lower case.

# With "to", each changes a row to what follows.
moves: >
  promote demote upgrade downgrade escalate deescalate relocate rehome reroute shift bring lift up raise lower cut
  reduce increase decrease boost adjust amend revise convert advance progress issue lend loan pass delegate route
  grow shrink resize postpone delay defer slip prolong reset
# Each makes a booking, of whatever kind.
makes: reserve arrange organise organize plan roster enrol enroll sign_up line_up
# Between a reason and an order.
therefore: so
undoes: back
opposite_particles: {in: out, out: in, "on": "off", "off": "on", up: down, down: up}
# With its object, each may be followed by a bare value: "make the room 950".
sets: make set
# Before a field, it makes an order to change that: "new phone for Ada".
new: new
# How an action's own name begins, if it changes one of the row's lists.
list_verbs: {add: add_, remove: remove_}
# Each moves the end of something.
extends: extend renew prolong keep until till through stay stays staying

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

# All that stands between a day and its hour.
before_an_hour: '(?:at|@|from)?'
# Codes for a part of the day.
halves_of_a_day: {am: morning, pm: afternoon}
# In the name of an amount that is added to the row's own, and is negative to take away.
signed: delta adjustment adjust_by change diff difference
# A phrase that says that something is to stay as it is.
unchanged: '\b(?:(?:at|on|for|keep|keeping) )?(?:the )?same [a-z]+(?= ?(?:$|[,.;!]|please\b))'
# After a price, what it is the price of.
rate: '(?:(?<=\d)|(?<=\dp)) ?(?:an? |per |/ ?)([a-z]+)\b'
periods: {hour: hour hourly, day: day daily, night: night nightly, week: week weekly, month: month monthly pcm, year: year yearly annual}
# It points back at a time in the story.
that_day: '\b(?:(?:on|for) )?that (?:day|date|week|morning|afternoon|evening|night)\b'
# With no amount, each says that all was paid, unless the other pattern is found.
settled: paid settled paying
in_part: '\b(?:part|partly|partial|partially|some|bit|most|deposit|instal?lment|towards?)\b'
# A denial with one of these tells of a change.
ceases: '\b(?:any ?more|any longer|no longer)\b'
# Before "a" or "an", each makes a row, whatever else it may be.
makes_one: draft stick pop chuck whack slap knock cut
# A clause with one of these has a verb, though none that is known: "Ada's ill", "Otto never rang".
tells: >-
  \w's (?:(?:just|now|still|also|all|already) )?(?:\w+ing (?:for|to|in|on|a|an|the|us|long|late)\b|(?:been|rung|stuck|not|off|out|away|ill|sick|got|gone|taken|left|done|back|in|on|at|given|leaving|moving)\b)|\b(?:never \w+|doesnt|didnt|isnt|hasnt|wont|cant|shoud)\b|\w would like\b|\band (?:\w+ ){1,2}(?:both|all) (?:\w{2,}ed|paid|came|left|sent)\b|\bone's .* now\W*$|\bgo(?:es|ing)? (?:up |down )to\b|\bgo(?:es)? (?:back |over )?to\b

# A request with one of these, before any text that it dictates, only weighs an order or takes it back.
only_mentions:
  - '\b(?:should (?:we|i)|(?:ask(?:ed|s|ing)|wonder(?:ed|s|ing)|wants? to know|not sure) (?:if|whether) (?:we|i|they|he|she|to|it))\b'
  - '^[^,.;]*\b(?:is asking|wants? to know) (?:what|when|where|which|who|how)\b[^,.;]*\W*$'
  - '\b(?:was|were) (?:going|about|planning) to\b|\b(?:thinking (?:of|about)|but (?:i )?changed my mind|just kidding)\b'
# Small words that change an order. They are looked for where each character of a used word is □.
qualifiers:
  - '\b(?:maybe|might|perhaps|probably|possibly|temporarily|tentatively|similar|next to|reverse|revert|undo)\b'
  - '\b(?:usual|regular) (?=□)'
  - '\b(?:anything|everything|all|any) (?:but|like)\b|□ (?:or so|or not|ish)\b|□ like\b'
  - '\b(?:around|roughly|approximately|nearly|almost) (?=□)|\b(?:some|most|part|several|few) (?:of|(?=□))'
# The same, anywhere in the request.
puts_off: '\b(?:told|asked|said) (?:me |us )?not to\b|\b(?:or|but) (?:maybe |perhaps )?not\b(?= ?(?:$|[.,!]))'
indefinite: a an
# Before the word for one of a row's references, it means the one that the row has.
to_its_own: 'to (?:the|its)'
# All that stands between a field and the row that has it, and between the row and its field.
field_of: '(?:of|on|for)(?: the)?'
its_field: "'s"

# A word of these after a verb in the past makes it news: "Ada paid her bill".
news_object: '^(?:(?:off|up|in|out|back) )?(?:[$£€]?\d+|the|his|her|their|its|it|them|all|both|my|our|that|this|today|yesterday|by)\b'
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
  (?:(?:no|nope|oops|sorry|oh|wait|actually|hang on)\W+)*(?:not (?:him|her|them|it|that|this|those|(?:that|this) \w+)|(?:(?:that's |it's )?the )?wrong \w+|(?:i )?mis(?:count|typ|spok|read|heard)\w*|typo|scratch that(?=.*\d))
# What brings in the value that is wanted in a correction.
reports: '(?:(?:no|oops|sorry|oh|wait|actually)\W+)*(?:[a-z]+ ){1,3}(?:says|said|meant) '
# The ending of a noun for a verb's deed.
a_deed: '(?:ion|al|ment)$'
# Any previewed write may be called by these, or have them in its order.
any_write: him her to in out change update edit action request one thing
# So may one that changes a field.
an_update: move switch upgrade downgrade increase decrease correction adjustment

# In each of these, the group is a verb that puts something on a row, changes it, or moves its end.
puts: '(?:^|[,.;] |\b(?:and|so|then|please|you) )(stick|pop|chuck|whack|slap|bung|plonk) (?!an? )[^,.;]+ (?:on|onto|in|into|under)\b'
changes:
  - '(?:^|[,.;] |\b(?:and|so|then|please|you) )(re-?(?:title|price|label|number|date|grade|classify)) \S'
  - '(?:^|[,.;] |\b(?:and|so|then|please|you) )(stick|pop|chuck|whack|slap|bung|leave) an? (?:\w+ )?(?:note|comment|remark|memo|warning) on\b'
  - '(?:^|[,.;] |\b(?:and|so|then|please|you) )(tick|class|count) [^,.;?]+ as \w'
  - '(?:^|[,.;] |\b(?:and|so|then|please|you|to) )(keep|hold|leave) [^,.;?]+ (?:till?|until|through|thru) \w'
prolongs: '\b(stay(?:s|ing)?)(?: on)?(?: for)? (?:\w+ )?(?:another|extra|more) (?:night|day|week)'
# Phrases that say nothing of what is to be written.
in_passing:
  - '(?<=\w )(?:just )?(?:rang|called|phoned|emailed|texted|messaged|got in touch|(?:popped|stopped|dropped|came|called|rang) (?:in|by|round|up)(?: (?:at )?(?:the )?(?:desk|office|counter|shop|reception))?)(?: (?:earlier|just now|again))?(?=,|\.| -| and\b| to say\b)'
  - '\b(?:as well|too|for good|from now on|going forward|straight away|right away|asap|after all|for me)(?= ?(?:$|[,.;!]|please\b))'
  - '^(?:great|perfect|lovely|brilliant|cool|good|nice|fine|right)(?=[,.!])'
  - '\bw/(?!o)|\b(?:would like|is wrong|was wrong)\b|(?<=\d )towards?\b'
# Its group stands for a row, and counts nothing.
one_of_them: '\b(?:the|that|this) (?:[\w-]+ ){0,3}?(?<!to )(?<!by )(one) (?=to\b)'
# An order that only asks for the news before it to be recorded.
bare_order: >-
  \W*(?:(?:so|and|please|pls|can you|could you|just) )*(?:log|record|note|update|add|enter|post|amend|correct|fix|change|put) (?:it|that|this|(?:the|his|her|their) (?:record|status|details|system))(?: (?:down|in|on|please|pls|for me|thanks))*\W*
# Someone asks for a new row.
asks_for_one: '^(?!.*\b(?:instead|know|not|no)\b|.*n.t\b).*\b(?:wants?|needs?|would like|.d like|is after|asked for|asking for)\b'
# An order of this form moves the end of something.
gives_time: '\bgive (?:\w+ ){1,3}(?:until|till?)\b'
# In the name of an argument that takes a town, and what comes before one.
towns: city town
addresses: address
an_address: 12 Mill Lane
before_a_town: '\b(?:(?:based|lives?|living|located) in|(?:moved|moving|relocated) to|in|from)$'
# In the name of a field that says what a quantity counts.
units: unit uom
# After the name of someone who is given a row.
put_on: "on onto"
before_a_tag: with as
# Before an order, it only says which rows: "anything that is late, cancel".
any_of_them: '^\W*any(?:thing|one|body)?\b[^?]*,$'
renames: retitle re-title relabel
# In the name of an argument that takes what was counted. After a loss, a number is that only if it is what remains.
counted: actual counted
loses: '\b(?:writ(?:e|ten) off|wrote off|lost|broken?|damaged|spoil(?:ed|t)|binned|stolen|missing|short)\b'
remains: '\b(?:left|remain\w*|now|counted|actual\w*|to \d)'
# Its groups are the word for a note, and what the note is to say.
note_that: '\b(?:an? (?:\w+ )?)(note|comment|remark|memo|warning)\b[^:",.;]*?(?<! on)(?<! to)(?<! for)(?<! about) that (?!(?:one|is|was|are|were|has|have|had|says?|reads?)\b)([^:"]+ [^:"]*\w)\W*$'
# In the name of an argument that says why, and the words that make the story its value.
reasons: reason cause
that_is_why: '\b(?:(?:with|and (?:put|give|use)) th(?:at|is) (?:down )?as the reason|for that reason)\b'
# In place of an amount, all that is owed.
the_rest: >-
  \b(?:the rest(?: of what \w+ owes?)?|what(?:ever)?(?:'s| is) (?:left|owing|outstanding)|what(?:ever)? \w+ (?:still )?owes?|the remainder|(?:the|his|her|their) (?:remaining |outstanding )?balance)\b
# A clause with one of these speaks to the listener, and gives no reason.
courtesy: '\b(?:(?:bother|trouble|thank|hope) you|you are|sorry|thanks|hello|good (?:morning|afternoon)|question|favou?r|more thing)\b'
# In the name of an argument that takes where something is going.
arrives: to destination dropoff drop_off delivery

# All that stands before a thing that is switched off or on, or after it. The group is the verb.
off_before:
  - '\b(takes?|get|comes?|came|bring|knock|pull|opts?|opted)(?: [^,.;]+)? (?:off|out of) (?:the |our )?$'
  - '\b(take|remove|release|drop|unsubscribe|exclude) [^,.;]+ from (?:the |our )?$'
  - '(?:^|[,.;] |\b(?:and|so|then|please|you|to) )(lift|remove|release|clear|cancel|drop|end|stop|deactivate) (?:the |his |her |their |its |(?:[\w-]+ ){0,2}[\w-]+''s )?$'
  - '(?:^|[,.;] |\b(?:and|so|then|please|you|to) )(lift|release|remove) the [\w-]+(?<!s) $'
on_before:
  - '\b(opt|sign|add|subscribe) [^,.;]+ (?:in to|into|in for|up for|up to|(?<!from )to) (?:the |our )?$'
  - '(?:^|[,.;] |\b(?:and|so|then|please|you|to) )(start|activate|resume) (?:his |her |their |its |(?:[\w-]+ ){0,2}[\w-]+''s )?$'
# After all of an object.
ends_an_object: '(?: list| flag)?(?: ?(?:$|[,.;!])| (?:on|for|from|now|please|and|again|as|because)\b)'
# In a word for keeping a row from its usual course, and at the start of a verb that ends that.
restraints: '\b(?:hold|held|lock|freez|froz|suspen|block|paus|stop|ban\b|bar\b|barred|restrict|quarantin|embargo)'
frees: '(?:(?:re)?activate|resume|restore|release|reinstate|lift|un(?:lock|freeze|block|pause|suspend|hold))\b'
# At the start of a verb's own word, before what it undoes.
undoing: 'un-?(?=[a-z]{3})|(?:stop|remove|lift|release|undo) '
# The group is a reason. It is called one, or only may be one.
states_a_reason: '(?:(?<=[,.;] )|(?<= - )|\b(?:with|and) )(?:the )?reason(?: ?[:=-] ?| is:? | being | (?=")) ?"?([^,;"]+?)"?[.!]?$'
implies_a_reason: '\bas (?!of\b|soon\b|well\b|\w+ed\W*$)([^,;"]+?)[.!]?$|(?<=, )(no [^,;"]+?)[.!]?$'
# After "all" or "every", the group rules out the rows after it.
spares:
  - '\b(?:all|any|every|each|both)\b.* but (leave|keep|spare)(?= the (?!rest\b|others\b|.*\bsame\b)(?:[\w-]+ ){0,2}[\w-]+\W*$)'
  - '\b(?:all|any|every|each|both)\b.*(?:, | but | and )(leave|keep|spare)(?= the (?!rest\b|others\b)(?:[\w-]+ ){0,2}?[\w-]+(?:(?<=s)| alone| as (?:it is|they are))\W*$)'
# What stands before someone who is given a task, and after them.
causes: have let get ask
takes_on: '(?: to)? (cover(?: for)?|take (?:over|on|care of)|look (?:at|after|into)|deal with|pick up|work on|see to|take|do|handle|run|lead|drive|teach|work|fix|deliver|attend)\b(?!.*\?)'
# The same, with nothing before the name.
takes_over: '(?:(?: will| is going to|''ll) (cover|take over)|(?: is|''s) (covering|taking over))\b(?!.*\?)'
# Each orders a change, and says nothing of the new value.
alters: change update edit amend correct modify adjust
# After a row's name, each is that row itself.
its_own_record: account accounts record profile file
# Its number counts the rows that an order is for; the next word counts two.
counts_rows: '\b(?:all|those|these) (?:two|three|four|five|six|seven|eight|nine|ten)\b(?! o.clock)'
both: both
# With a list of names, it means every row of each.
every_one: '\b(?:all|ones|every\w*|any\w*|what\w*)\b'
just_one: '\b(?:that|this) one\b'
# The last of those that have been, and none that is to come.
bygone: 'previous|last time'
# Money that goes back to whoever paid it, and words of a verb that may pay it out.
gives_back: '\b(?:refund|reimburse)|\b(?:give|pay|send) (?:\S+ ){1,3}back\b'
pays_out: 'credit|withdr|adjust|revers|return|expense|payout|transfer'
# How an action's name begins, if all that it does is change a field.
only_changes: '(?:re-?(?:price|assign|name|locate|rate)|assign|set|change|update|move|switch|swap)(?![a-z])'
# Words that end in one of these only tell who spoke.
only_reports: '\b(?:says|said|reports|reported)$'
# Before a code, each only says that it is one.
codes: code ref reference number id
