# Words that lean on what was said before. Patterns are matched against a text in lower case.
elsewhere: '\b(?:other|another|different|else)\b|\bthe rest\b'
besides: '\b(?:what|who|anything) else\b'
plural: '\b(?:them|both|those|these|they)\b'
pronoun: '\b(?:it|its|them|both|they|same|(?:that|this|those|these)(?= ?(?:$|[,.?!])| (?:one|for|to|please|now|too|back|is|was)\b))\b'
# Points at one thing, as an optional filter needs.
pointed: '<references.pronoun>(?! (?:is|was) (?:possible|true))'
# Its group is the noun.
this_thing: '\b(?:that|this|the same) (\w+)'
# Its group is the word after the article.
definite: '\b(?:the|my|our|that|this|an?) ([a-z]+)'
any_or_all: '\b(?:all|every|any|latest|last|newest|oldest|recent|new)\b'
reason: '\b(?:because|since|as it)\b'
question_word: '\b(?:where|when|why|who|not)\b'
same_place: '\b(?:there|same (?:city|place))\b(?<!is there)(?<!are there)(?! (?:is|are)\b)'
same_day: '\b(?:that|the same) (?:day|date|night)\b'
same_period: '\b(?:that|the same) (?:day|week|month|year|period|time)\b'
goes_on: '^\W*(?:and|what about|how about)(?: \w+){1,3}\W*$|<references.same_period>'
place_in_list: 'the (?:first|second|third|last|former|latter)(?: one)?\b'
new_sentence: '[.?!;。？！；] ?\S|\b(?:then|also)\b'
phrase_break: '[,.;!?，。]|\b(?:and|but|then)\b'
# Frames a request that gives only what differs from the last one: "and OD2?".
follow_up:
  - '^\W*(?:(?:ok(?:ay)?|thanks|no|sorry|oh|oops|actually|wait|now|then|but)\b\W*)*(?:(?:and )?(?:what|how) about|and|(?:do )?(?:the )?same (?:thing )?(?:for|with)|i meant?|make (?:it|that)|try|also)\b'
  - '\b(?:instead|too|as well)\W*$'
# Enough to repeat a write that runs unconfirmed.
again: '^\W*and\b(?! (?:what|how))|\b(?:same|also|too|as well)\b'
# A word that may be an argument's label.
label_word: '[a-z]+'
own_question: '\b(?:where|when|what|how|why|is|are|can|do)\b'
before_thing: '(?:the|in|for|at|an?|my) '
# Words that ask for any action, and so name none.
wishes: want need like would get
# The name of an argument that says which action is meant.
kind_argument: '^(?:type|kind|action)$'
# Orders the last write again. Its group is what differs.
repeats:
  - '\W*(?:(?:ok|okay|thanks|great|good|and|now|then|please|can you)\W+)*(?:do )?(?:the )?(?:same(?: thing| again)?|likewise|ditto) (?:for|with|on|to) ([^?]+?)(?: too| as well)?(?:,? please)?\W*'
  - '\W*(?:(?:ok|okay|thanks|great|good|oh|and|now)\W+)*(?:do )?([^,?]+?),? (?:too|as well)(?:,? please)?[.! ]*'
# Opens a correction of an order that has ended.
mends: '\W*(?:no|nope|oops|whoops|sorry|oh|ah|wait|hang on|actually|my (?:bad|mistake)|wrong|typo|i meant|make (?:it|that))\b'
# After a question, it turns down what was answered. What is wanted follows.
turns_down: '(?:(?:no|nope|sorry|oh|oops)\W+)*not ([^,.;]{1,30})[,.;] ?(?:i (?:meant|mean|want|wanted|need|asked for)(?: to (?:know|see))? )?'
# Owns a slip before the question that was meant.
slip: '\W*(?:(?:oh|ah|argh|ugh|hang on|actually|sorry|no|my bad|typo)\W+)*i (?:meant|mean|was asking (?:about|for)) '
owner: '\b(?:his|her|its|their)\b'
# A day that does not say which week, or which month, it is in.
bare_days:
  week: '\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b'
  month: '\b\d\d?(?:st|nd|rd|th)\b'
fixes_a_day: '\b(?:this|next|last|coming|week|month|of|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]*(?:ary|ber)|ch|il|[ety]|ust)?\b(?! one)'
that_weekday: '\b(?:the|that) [a-z]+day'
following: '\bfollowing\b'
# Moves the row that was shown. Matched against the text up to the end of the day.
moves_it: '\b(?:it|that|this)(?: one)?(?: back| forward| out| over| up)? (?:to|until|till) |\b(?:make|reschedule|rebook) (?:it|that)\b'
# Before a time, it means `a_move`.
makes_it: '(?:^|(?<=[,.;] )|(?<=actually )|(?<=please )|(?<=you )|(?<=ok ))make (?:it|that)(?: one)? (?:on |for )?'
a_move: move it to
# All of a clause that only says to enter the new row that was just described.
enters_it: '\W*(?:(?:please|first|just|can you|could you) )*(?:set (?:him|her|them|it) up|(?:add|register|enter|create|save) (?:him|her|them|it|that)|put (?:him|her|them|it) (?:in|on))(?: (?:to |in |on )?the system)?(?: first| please)?\W*'
# All of a question about a thing that is taken as known. `_` stands for its noun.
known_thing: '(?:and )?(?:(?:in |on |at |with )?(?:which|what) _|(?:tell me )?(?:when|where|what time|what day|who)(?:''s| is| was)? the _(?: is| was)?)\W*'
# Before a question, it puts nothing on hold.
pause: '^(?:hold|hang) on(?: a (?:sec|second|minute|moment))?(?=,| wh| how)'
