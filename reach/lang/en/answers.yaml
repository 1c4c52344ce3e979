# Replies to a question of ours. Words are in lower case and without apostrophes; `_` joins a phrase.
words:
  # An explicit yes.
  confirm: >-
    yes y confirm confirmed i_confirm go_ahead go_for_it do_it do_that do_so please_do proceed affirmative
    im_sure i_am_sure go_through_with_it go_right_ahead make_it_so good_to_go make_it_happen
    go_ahead_and_save_it thats_confirmed
  # Explicit too, unless it comes with thanks.
  casual: yeah yea yeh yah ya yep yup aye you_bet absolutely definitely certainly
  # A yes only straight after the question.
  agree: >-
    ok okay okey sure sure_thing correct right fine alright all_right of_course agree agreed i_agree
    thats_correct thats_right thats_fine that_is_correct that_is_right that_is_fine thats_the_one that_works
    sounds_good sounds_great sounds_right sounds_fine looks_good looks_great looks_right looks_fine go_on
    k kk okie righto lgtm go_on_so crack_on carry_on fire_away spot_on thats_it thats_him thats_her
    that_is_the_one thatll_do works_for_me fine_by_me sounds_good_to_me looks_good_to_me send_it_through put_it_through
    exactly bang_on roger_that okey_dokey all_correct thats_all_correct thats_all_right thats_exactly_it
    thats_exactly_right thats_what_i_want thats_what_i_meant looks_right_to_me looks_fine_to_me looks_correct looks_ok
    lock_it_in push_it_through sure_why_not
  # A yes only by itself, since it is also a verb.
  approve: approve approved i_approve
  deny: >-
    no nope nah n not_now not_yet not_really not_today dont do_not dont_do_it dont_do_that do_not_do_it
    do_not_do_that dont_proceed do_not_proceed dont_confirm do_not_confirm dont_go_ahead do_not_go_ahead
    negative decline declined reject rejected deny rather_not id_rather_not no_way absolutely_not
    definitely_not certainly_not of_course_not wrong incorrect not_right thats_wrong thats_not_right
    thats_incorrect that_is_wrong that_is_not_right that_is_incorrect
  # Gives up the whole request.
  abort: >-
    never_mind nevermind nvm forget_it forget_that forget_about_it forget_about_that cancel stop abort quit exit
    skip skip_it drop_it leave_it scratch_that i_changed_my_mind ive_changed_my_mind changed_my_mind start_over
    scrap_that ignore_that disregard disregard_that undo_that strike_that i_take_that_back park_that
  doubt: >-
    maybe perhaps probably i_guess i_think_so i_suppose not_sure im_not_sure i_am_not_sure dont_know i_dont_know
    wait hold_on hang_on one_moment one_sec one_second let_me_think let_me_check let_me_see hm yeah_right
    please_correct why_not i_dont_understand
  thanks: thanks thank_you ta many_thanks thanks_so_much thanks_a_million thanks_a_mil thanks_for_checking much_appreciated thx ty cheers thanks_a_lot thank_you_very_much thank_you_so_much
  polite: >-
    please pls then now oh great perfect good and lets just for_me no_problem no_worries no_rush
    lovely brilliant excellent awesome fantastic wonderful cool nice nice_one sweet sweet_as mate got_it
    all_good thats_great thats_perfect thats_grand sir maam indeed
  # May stand before a no or a change, but not in a yes.
  soft: actually sorry um uh er ah oops whoops woops argh ugh doh damn dammit well but only
  pointer: do with it that this them those these the my one
# In a preview, what an arrow between the old value and the new one says.
becomes: to
# Verbs that "approve" must never confirm.
refusing_verbs: reject decline deny refuse

# The patterns below are matched against one phrase, with its words one space apart.
# A no, wherever it stands.
refusal:
  - '\b(?:never ?mind|forget (?:about )?(?:it|that)|scratch that|changed? (?:of|my) (?:mind|heart)|second thoughts?)\b'
  - '\b(?:hold off|rather not|better not|lets not|no need|not (?:(?:right |just )?now|(?:just |quite )?yet|today|anymore|any more|interested)|no longer)\b'
  - '\b(?:keep(?:ing)?|leave) (?:it|them|that|this|things|everything|the|my)\b(?! (?:short|simple|brief|quick|longer))'
  - '\b(?:decided (?:against|not)|ill pass|(?:maybe|do it|do that) later|(?:another|some other) time|you not)\b'
  - '\b(?:lets wait|lets give \w+ (?:another|more time|a few more)|park (?:it|that)|(?:let me|i (?:need|have|want) to|id better) (?:check with|ask|talk to|speak to|ring|call) .*first)\b'
  - '\b(?:my (?:mistake|bad)|by (?:mistake|accident)|(?:had|got|picked|chose|thats|its) the wrong)\b'
# A no, unless the phrase is a question.
negation:
  - '\b(?:dont|do not)\b(?! (?:know|understand|remember|see|get it|mind|care|worry|forget)\b)'
  - '\b(?:didnt|did not|never) (?:want|mean|ask|say|said|asked|meant)\b|\bnot what i\b|\bi (?:wont|will not)\b'
question: '^(?:what|whats|where|wheres|when|how|which|who|why|is|isnt|are|was|will|would|does|doesnt|did|has|can|could|should|(?:do|dont|wont) (?:i|you|we|they))\b'
# Brings in what is wanted instead.
replacement:
  - '\b(?:(?:later|earlier|sooner|more|less|fewer) than|(?:days?|weeks?|hours?) (?:later|earlier|sooner)|other way a?round|half|double)\b'
  - '\b(?:(?<!ll )(?<!can )(?<!cant )(?<!wont )(?<!cannot )(?<!not )make (?:it|that)|i meant?|i said|(?:it )?should (?:be|have been)|change (?:it|that) to|instead|(?:the|an) ?other one)\b'
  - '^not (?!sure\b)|[a-z0-9] not (?:the |to |for )?\w+$'
# All of a phrase that says that something was wrong, and not what is right.
slip:
  - '(?:(?:thats|its|that was|(?:i|ive|youve) (?:\w+ ){1,3})\s?)?(?:the )?wrong(?: \w+){0,2}'
  - '(?:\S+ ){1,3}(?:is|was|s) (?:wrong|a typo|a mistake)|(?:i|ive) \w+ (?:it|that|them) wrong|(?:a )?typo|fat fingers?'
  - '(?:i )?(?:mixed|muddled) (?:them|it|\w+ \w+) up|(?:thats|its) not (?:it|him|her|them|the one)'
# In a remark, it keeps the yes after it from being a plain one.
reservation: >-
  \b(?:not?|\w+nt|never|nobody|nothing|but|though|if|unless|when|once|after|before|first|later|soon|until|till|only|except|without|instead|also|too|and|or|wait|maybe|might|may|think|thought|guess|suppose|should|would|could|will|ill|wants?|needs?|means?|meant|says?|said|asks?|asked|wrong|other|another|different|more|less|half|double|all|both|each|every\w*|cheaper|urgent\w*|quiet\w*|silent\w*)\b
# What opens a value that is put forward, and ends it if that is a question. Matched against a text in lower case.
proposes: '(?:(?:no|oh|wait|hang on|hmm|sorry|actually)\W+)*(?:how about|correction:|(?:it|that) should (?:be|have been)|(?:can|could) (?:it|that) be) '
# All up to the last figure of someone who corrects their own correction: "270, no 280".
corrects_again: '.*\d[,.]? (?:no|sorry|i mean|make that)(?:,? (?:wait|i mean))?,? (?=[$£€]?\d)'
after_a_proposal: '(?: instead)?\?'
# Owns a slip, and says nothing of what is wanted. This and the next are matched against a text in lower case.
apology: '\b(?:my (?:mistake|bad|fault)|(?:i )?mis(?:count|typ|spok|read|heard)\w*|typo|apologies)\b'
# Opens a clause that gives the right value.
brings_in: '(?:(?:it|that|this)(?: was| is|''s)|(?:he|she|they) (?:paid|wants?|needs?)|(?:better|let''s|rather) (?=make))\b ?(?:actually )?'
# Ends a clause with what the right value replaces: "card not cash".
old_value: '(?<!\bis)(?<!\bare)(?<!\bwas)(?<!''s)(?<!''re) (?:not|instead of|rather than)(?: \S+){1,3}$'
# Opens a phrase that only names what is not wanted.
rules_out_a_value: '(?:(?:no|sorry|oops|oh) )*(?:not|wrong) '
# With no question open, it points at a row that was shown: "cancel it".
a_row: '\b(?:it|that|this|one|them|those|these)\b'
# Makes a phrase a statement, and so no bare value.
statement: '\b(?:i|im|ill|ive|id|we|you|he|she|they|is|isnt|are|was|were|has|have|will|too|later|because|thats)\b|s (?:away|off|out|sick|busy|on leave|on holiday)\b'

# These are matched against a whole message, in lower case.
# A request of its own, and so no answer.
request: >-
  ^\W*(?:(?:wait|actually|first|also|oh|btw|by the way|please|but|and|so)\W+)*(?:what|where|when|how|which|why|is there|(?:can|could) you|(?:show|list|tell|check|give) (?:me|my|the))\b|\?\W*$
none_of_them: '(?:no\W+)?(?:none|neither|not that one)(?: of (?:them|these|those))?\W*'
all_of_them: '\W*(?:both|all)(?: of (?:them|these|those))?(?: please)?\W*'
why: '\W*(?:(?:but|and|oh|ok|wait)\W+)*(?:why(?: not| is that| so| can''?t (?:you|i)(?: do (?:it|that))?| did(?:n''?t)? (?:it|that) (?:fail|work))?|how come|what went wrong)\W*'
# Stands before the value that is turned down: "Carlos, not Maria".
turned_down: '[,，]? ?\b(?:not|instead of|rather than) '
# Changes a previewed value by what it now is. Each is matched against the whole of what is left.
steps:
  later: '(?!few|several|couple|half)(?:<times.how_many>) (?:day|week)s? later|(?:the )?(?:next day|day after)'
  earlier: '(?!few|several|couple|half)(?:<times.how_many>) (?:day|week)s? (?:earlier|sooner)|(?:the )?day before'
  more: '(?!few|several|couple|half)(?:<times.how_many>) (?:more|extra)|add (?:another )?\d+(?: more)?|another \d+'
  fewer: '(?!few|several|couple|half)(?:<times.how_many>) (?:fewer|less)'
  half: 'halve|half'
  double: 'double|twice as (?:many|much)'
  swapped: '(?:the )?other way a?round|swap|reverse'
a_week: 'week'
around_a_step: '^[ ,.!]*(?:(?:no|yes|ok|but|sorry|oops|argh|wait|actually|please|make (?:it|that))\b[ ,.!]*)*|(?: (?:than|of))?(?: (?:that|it|them))?(?: please| instead)?[ ,.!]*$'

# Options. These are matched against a message's words, one space apart.
the_other:
  - '(?:(?:no|nope|sorry|oh|wait|actually|not (?:that|this)(?: one)?|i meant?|i want|try|use) )*(?:(?:the|an) ?other|a different|(?:thats the |the )?wrong)(?: one| [a-z]+)?(?: please| instead)?'
  - '(?:no )?not (?:that|this) one'
# What may stand before and after an option's place.
before_place: '(?:(?:ok|yes|um|i mean|i meant|i want|ill take|id like|lets do|go with|take|pick|choose|use|its|just|no(?! \d)) )*(?:the )?(?:(?:option|number|no|item|choice) )?'
after_place: '(?: one| option| choice| item| order)?(?: please| thanks)?'
places:
  first: former top
  middle: middle
  last: last final latter bottom
# Looks like a place, and is none.
no_place: 'the one'
rules_out: '\b(?:not|dont|neither|none|except|other than)\b'
choosing: '\b(?:the|an?|ones?|that|this|it|i|me|my|want|meant?|would|like|id|please|pick|choose|take|go|with|for|to|of|option|number|is|was|its|just|yes|ok|um|thanks|use|lets|about)\b'
# In a request, a row of the last list: "cancel the second one".
listed_row: '\bthe (?:last(?= one)|first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th|\d\d?(?:st|nd|rd|th))(?! (?:of|time|day|week|month|quarter|half)\b)(?= [a-z])'
# Ends `reach chat`.
leave_chat: exit quit
