# What tells an order from a mention of its verb. Patterns are matched against one phrase, in lower case.
# A form of a verb that gives no order by itself.
inflected: '(?:[^e]ed|ing|ation|paid|sent|bought|made|gave|took|sold|froze|frozen|withdrew|withdrawn)$'
irregular:
  pay: paid
  send: sent
  buy: bought
  make: made
  give: gave
  take: took
  sell: sold
  freeze: froze frozen
  withdraw: withdrew withdrawn
# Before an inflected verb, these make it an order after all: "I want it cancelled".
wished:
  - '\b(?:want|wanna|needs?|like|love|prefer|get|require|request|requesting|consider|mark|set|make|please|mind)\b'
  - '\b(?:should|must|to|can|could)(?: \S+){0,4} be\b|(?:^|\b(?:to|i|you|we|ll) )have (?:it|them|the|my|this|that|\S*\d)(?!.*\bbeen\b)'
  - '\b(?:i''?m|i am|we''?re|we are|how about|what about|help(?: me)?(?: with)?|go ahead with|proceed with) $'
# Before any form of the verb, these make it a mention.
mentioned_before:
  - '\b(?:was|were) (?:going|about|planning|meaning) to $|\b(?:almost|nearly|usually|always|sometimes|might|used to|refuse to) $'
  - '\b(?:whether|how|when|why) (?:or not )?to $|\bthought (?:about|of) $|\bremind(?:er)? (?:\S+ ){0,8}(?:to|about) $'
  - '\b(?:before|after|when|in case|until|whether|why|last time) (?:i|we) $|\b(?:he|she|they|someone|somebody) (?:will |would |might )?$|\b(?:nobody|no one) $'
# Before any form of the verb, these leave it in doubt whether the user asks for it.
doubted_before:
  - '\b(?:\w+ ){0,2}(?:(?:told|asked|advised|wants|wanted|tells|telling) (?:me|us) to|(?:said|says|suggest(?:ed|s)?|recommend(?:ed|s)?|thinks)(?: that)?(?: to| i| we)?(?: should| could)?) $'
  - '\b(?:\w+ ){1,2}(?:wants|wanted|likes|hopes)(?<!i wanted)(?<!we wanted)(?<!just wanted) to $'
  - '\b(?:(?:plan|planning|intend|tempted) to|maybe|perhaps|probably|pretend(?: to| you)?|simulate|practi[cs]e)(?: (?:i|we)(?:''ll| will| should)?)? $'
# The phrase asks how things stand: "is it cancelled?", "did you cancel it?".
asks_state: '^\W*(?:(?:so|and|but|ok|hi|hey),? )*(?:(?:(?:can|could) you |please )*(?:check|confirm|tell me|see|verify|let me know) (?:if|whether|that)|did|(?:is|are|was|were|has|have|hasn''t|wasn''t)(?! (?:it|that) (?:still )?(?:possible|ok|okay|too late)\b| there\b| you able\b))\b'
# The phrase asks for the rows in some state: "show my cancelled orders".
asks_rows: '^\W*(?:(?:so|and|ok|hi|hey|please|can you|could you|i want to|i''d like to),? )*(?:show|list|see|view|find|display|which|how many|what|any|do i have)\b'
# The phrase asks for information, whatever its verb: "will I get a refund?".
asks_only: '^\W*(?:(?:so|and|but|ok|hi|hey|wait),? )*(?:(?:do|don''t|am) (?:i|we|they)\b|(?:will|would|does|won''t) (?!you\b|it be (?:possible|ok)|like\b|love\b|want\b|need\b)\w|should (?!be\b)\w|(?:can|could) (?!you\b).* still\b|how (?:much|many|soon|long)\b|(?:what|when|where|who|which|why)(?:''s)? (?!about|i\b|we\b|you\b|don''t you|not\b|it\b|the\b(?!.*\?)))'
# The phrase only tells something: it has a subject, and no wish.
tells_only: >-
  ^(?=[ -~]*$)(?!.*\b(?:please|pls|wants?|wanna|needs?|needed|like|love|wish|should|must|ha(?:ve|s) to|gotta|let's|go ahead|time to|could use|(?:i|we)(?:'ll| will|'m|'re| am| are) (?!just|not|going)|(?:can|could|would|will) (?:you|i|we)))\W*(?!(?!\w+ing\b)\w+ (?:it|them|the|my|our|an?|this|that|me|\S*\d)\b)(?!<clauses.verbs>\b)<clauses.tells>

# Its group is the verb of an order.
verb: '^\W*(?:(?:hi|hey|hello|ok|okay|so|but|now|just|first|also|then|and|no|please|pls|kindly|(?:can|could|would|will) you|(?:can|could) i|(?:i|we)(?: want| need|''d like| would like)(?: you)? to|go ahead and|help me|let''s)\b\W*)*([a-z][a-z-]+)\b(?! (?:up|of|history|log|status|list|number|date|policy|details?)\b|s\b)(?= )'
# Verbs that no read carries out.
changing: >-
  add mark set change update edit modify delete remove cancel close reopen assign unassign reassign approve reject
  create rename move transfer pay refund increase decrease raise lower reduce restart reset enable disable archive
  merge reschedule void undo revert erase wipe restock resolve suspend deactivate activate replace
# Each of these does the opposite of each of the next.
adding: add create assign subscribe book issue open enable attach star lock grant place start activate follow invite
removing: remove delete cancel void close disable stop drop revoke withdraw detach clear deactivate erase retract
undoing: undo revert reverse reinstate restore rollback reopen
undoing_prefix: un- un de

# A plain order holds nothing but these, its values, and the words by which its catalog describes it.
plain: >-
  the a an my our me us it this that to for of on in at with from into up off out please pls now just and can could
  would will you i we d ll s want need like let kindly thanks thank go ahead hi hello hey ok okay right away

# An order to write may hold these too, and mean the same.
harmless: >-
  immediately straight quickly urgently promptly actually simply possible possibly kind enough appreciate grateful mind
  wonder wondering hope hoping trying wish wanna gonna gotta require request like love prefer decided think believe guess
  sorry hello dear team folks mate guys morning cheers regards ordered placed purchased made sent received mentioned
  arrange organise organize process issue submit file raise log book set start initiate handle sort proceed bother
  send box ahead sure fine anymore longer worth dollars units pieces pairs copies
harmless_phrases: '\b(?:as soon as|when(?:ever)? you (?:can|get a chance|have a (?:moment|minute))|at (?:your earliest convenience|once)|do me a favou?r|on my behalf|by (?:mistake|accident)|call(?:ed)? (?:it )?off)\b'
# An update may be ordered by any of these.
of_any_update: change update modify edit amend adjust correct move push shift bring switch swap put
# A phrase after an order that speaks of the order itself, or limits it.
second_thought: '\b(?:sorry|oops|actually|wait|only|but|though|except|no|not|never|\w+n''t|must|should|would|might|maybe|meant?|said|says|instead|just|kidding|jok\w+|test\w*|you|later|yet|first|let''s|that|which|either|or|i''ll|will)\b'
# Function words that may change what is ordered.
never_harmless: myself ourselves never
# A phrase that gives a reason for an order: it tells of the thing, or of the user's own past or needs.
a_reason:
  - '^(?:because|since|as|cause|cos|so that|seeing)\b'
  - '^(?!.*\b(?:must|should|meant|only|stay|stays|not to)\b)(?!that|you|i\b|we\b)\w+\b.*?(?:''s|''re|n''t|\b(?:\w{3,}ed|is|are|was|were|has|have|had|came|broke|keeps|went|got|fits?|leaks?|looks?|seems?|works?))\b'
  - '^(?:i|we)(?:''m|''re|''ve| am| are| have| was| were| had)? (?:just |already |really |accidentally )?(?:(?:don''?t|do not|no longer|never|didn''?t|can''?t|won''?t) (?:need|want|like|use|get|got|receive|received|afford|order|ordered|wear|be)|need|found|bought|got|paid|away|moving|out|at|in|not (?:home|happy|in)|(?!kidding|joking|test)\w+ed)\b'
