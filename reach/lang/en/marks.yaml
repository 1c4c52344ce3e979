# The words that shape a query or an order. After a dot comes the kind of field that one is about.
marks:
  read: >
    remind_me_what remind_me_of look_over look_through run_me_through
    show show_me list display find find_out fetch get get_me give_me tell_me pull_up bring_up look_up lookup look_at
    look_for search search_for check view see return open_up let_me_see i_need what's what whats report count_up
  which: which which_of what what's whats
  who: who who's whos whom whose
  when: when when's whens what_time what_date what_day which_day
  where: where where's wheres
  why: why how_come
  count: how_many number_of count count_of count_the_number_of total_number_of total_count_of the_count frequency
  how_much: gap gap_between difference_between how_much_more how_much_less by_how_much how_much how_big
  how_much.duration: how_long
  how_much.distance: how_far
  how_much.age: how_old
  sum: add_up_to come_to comes_to total_up tally total totals in_total altogether all_together add_up added_up sum sum_of combined overall total_amount_of dollar_value all_told between_them
  avg: average mean avg on_average
  max: maximum max
  min: minimum min
  most: better most highest largest biggest greatest top best bigger larger most_highly busiest
  least: worse least lowest smallest fewest smaller worst
  most.count: most_common most_popular most_frequent most_often most_frequently
  least.count: least_common least_popular rarest
  most.money: most_valuable most_expensive priciest dearest costliest more_expensive pricier
  least.money: cheapest least_expensive cheaper
  most.time: latest newest most_recent most_recently last newer recent
  least.time: earliest first earlier soonest
  most.age: oldest eldest older
  least.age: youngest younger
  most.duration: longest
  least.duration: shortest quickest
  most.distance: furthest farthest
  most.weight: heaviest heavier
  least.weight: lightest lighter
  gt: over above more_than greater_than higher_than larger_than bigger_than longer_than exceeding exceeds exceed greater higher >
  gte: at_least no_less_than not_less_than >=
  lt: under below less_than fewer_than lower_than smaller_than shorter_than lower <
  lte: at_most no_more_than not_more_than <=
  gte_after: or_more or_above or_over and_above and_up or_higher or_longer or_bigger or_larger or_greater or_newer
  gte_after.age: or_older
  lte_after: or_less or_fewer or_under or_below and_under or_lower or_shorter or_smaller
  lte_after.age: or_younger
  lte_after.money: or_cheaper
  gt.age: older_than
  lt.age: younger_than
  gt.weight: heavier_than
  lt.weight: lighter_than
  gt.money: more_expensive_than pricier_than
  lt.money: cheaper_than
  contents: what_have_we_got_on what_do_we_have_on what's_happening what's_in whats_in what's_on whats_on what_is_in what_is_on who's_in who's_on whos_in whos_on who_is_in who_is_on plate working_on
  daypart: morning afternoon evening
  between: between
  before: before prior_to earlier_than
  after: after later_than
  since: since starting on_or_after
  until: until till through by_the_end_of no_later_than on_or_before
  compare: gap gap_between difference_between how_much_more how_much_less by_how_much than compared_to versus vs difference
  off: come_off comes_off coming_off switch_off off disable turn_off
  renewed: new now instead_of in_place_of
  rename: rename
  not: >
    still_to_be yet_to_be waiting_to_be still_need_to still_needs_to
    not n't isn't aren't wasn't weren't hasn't haven't hadn't doesn't don't didn't isnt arent hasnt havent doesnt dont
    didnt never non outside outside_of no_longer yet_to
  none: no without with_no missing lacking zero
  nobody: nobody no_one noone nobody's
  except: don't_count do_not_count dont_count don't_include leave_off not_counting not_including excl without_counting except except_for excluding exclude other_than apart_from besides leave_out leaving_out but_not skip ignore ignoring minus all_but nothing_that's nothing_that_is none_that_are not_the_ones
  unassigned: unallocated unassigned
  only: only just
  if: if only_if provided_that as_long_as in_case
  unless: unless
  each: each_of_the each every per for_each for_every by_each in_each from_each grouped_by group_by broken_down_by
  all: anyone anybody any all every everyone everybody everything both all_of each_of
  anywhere: across_all in_any across any_of all_time
  by: by
  distinct: distinct different unique
  sort: sort sorted sort_by sorted_by order_by ordered_by ordered ranked rank_by ranked_by in_order order_of order
  asc: ascending alphabetical alphabetically increasing chronological chronologically
  desc: descending decreasing reverse
  contains: mentioning mention mentions containing contain contains about matching substring with_the_word the_word
  and: and as_well_as plus & along_with
  then: then and_then also and_also after_that afterwards
  or: or either
  to: onto to into as over_to up_to down_to is_now are_now should_be to_be =
  from: from instead_of in_place_of
  me: my mine myself am_i did_i have_i do_i_have
  i: me i
  it: it its this that this_one that_one the_same
  them: them these those of_them of_these of_those they their the_ones
  he: he she him her his hers they them their
  one: one ones
  again: what_about how_about and same_for
  overspent: overspent over_budget overdrawn
  overdue: past_deadline past_its past_its_due_date past_due_on past_due_date past_their_due_date past_the_due_date overdue late past_due past_their past_the behind_schedule
  past: past previous
  upcoming: upcoming future coming_up
  next: next
  open: left current open unfinished outstanding incomplete unresolved pending ongoing active remaining still_open left_to_do not_done
  ended: finished completed done closed
  owe: outstanding left_to_pay still_to_pay owe owes owed owing arrears in_arrears behind_on behind_with in_debt
  gap: left_to_sell left_to_book left remaining short
  full: whole_balance the_lot everything_he_owes everything_she_owes everything_they_owe in_full full fully
  create: enrol enroll onboard spin_up create add new make open file raise register set_up book schedule log record enter start put leave post issue submit write give send place
  update: enable disable turn_on turn_off switch_on switch_off renew extend change update set edit modify make mark move put switch correct fix rename reschedule push bump drop give reassign transfer swap flag tag label apply turn
  assign: assign reassign give hand hand_over allocate
  delete: delete remove erase bin trash drop get_rid_of take discard
  add: add tag label mark flag put attach apply
  remove: come_off comes_off coming_off remove lift unassign untag unlabel take take_off clear drop detach
  increase: increase raise add bump up more extend extra
  decrease: write_off decrease reduce lower cut subtract deduct down fewer less knock
  later: back later postpone delay out extend
  earlier: forward earlier sooner
  unassign: unassign
  double: double
  half: halve half
  says: saying that_says to_say with_the_text with_the_note with_a_note with_the_reason because reason_is
  called: call_him call_her calling_him calling_her calling_it titled called named entitled with_the_title with_the_name call_it name_it
  for: for
  hash: '#'
  record: record log note enter note_down put_through
  pending: undecided
  lapsed: out_of
  in_stock: in_stock
  out_of_stock: out_of_stock sold_out run_out_of ran_out_of
  low_stock: low_on_stock running_low low_stock low_in_stock need_to_reorder need_reordering needs_reordering
  from_now: between_now_and from_now_to from_now_until from_now_till
  expired: expired lapsed out_of_date has_run_out have_run_out ran_out

ordinals:
  "1": first 1st
  "2": second 2nd
  "3": third 3rd
  "4": fourth 4th
  "5": fifth 5th
  "6": sixth 6th
  "7": seventh 7th
  "8": eighth 8th
  "9": ninth 9th
  "10": tenth 10th
  "-1": last

# What may come before an order's verb.
lead_in: >
  please pls plz kindly can could would will you u we i 'd like want wanna need to let 's lets go ahead and just now then also
  ok okay so hi hello hey oh yes yeah right actually sorry first quickly me help should shall great thanks well no wait

# A name that is being given may end before one of these.
ends_a_name: and for in on with due under to at

after_a_noun: of for and in

opens_a_question: who what whats which when where how show list tell give find

after_a_description: "'s"

bare_superlatives: most least

counting: most least fewest busiest

prepositions: in on at to for from of off with into by as about

before_an_object: the a an my our his her their this that these those it him them me all every

objects: him her it them

adds_up: '\b(?:total|sum|average|add up|how much)\b'
about_a_price: '\b(?:how much|price|cost|charge|charging|paying|cents|rate|fee)\b|[$£€]'
rate: '\b(?:per|(?:(?<=\d )|(?<=\dp ))an?) [a-z]+\b|\ban? (?:month|year|day|night|week|hour)(?=\W*$)'

shifts: '\b(?:back|forward|later|earlier|postpone|delay|extend|by)\b'

# A statement with one of these asks for something.
wishes: '\?|^\W*(?:the )?(?:\w{3,}est|most|total|combined|average|top)\b|\b(?:want|need|like|look(?:ing)?|know|wonder(?:ing)?|curious|after|interested|see|which|that|who)\b'
asks_for_others: '\b(?:(?:have we|we.ve) got|do we have|(?:whats?|which|who|everything)\b.* (?:by|in|from|for|with)|who \w+ (?:to|at))\b'

a_state_reached: '^[a-z]+ed$'
# A clause that widens the request, and is no condition.
includes: '^\W*(?:(?:including|counting|even)\b|regardless of|(?:whatever|any) (?:\w+ )?(?:status|state|stage)|(?:whether )?\w+ or not\W*$)|\b(?:included|as well|too)\W*$'
opens_a_range: '^between\b'
bare_clock: '(?:^|\s)[1-6]:\d\d\b'
coordinates: '(?:and|&)(?: the)?'

particles: in out up off on down back

definite: '\b(?:the|that|this|his|her|their|my)$'
picks_a_row: '\b(?:which|with the|has the|have the|whose)\b'
of_the_past: '\b(?:ago|last (?:week|month|year)|used to)\b'

# Each is tried on one clause.
question: >-
  ^\W*(?:(?:and|so|ok|okay|but|also|then|wait|hang on|hey|hi|oh|btw|now)\W+)*(?:(?:in|on|for|at|to|from|of) )?(?:who|what|which|when|where|why|how|whose|any|anything|anyone)(?:'?s)?\b|^\W*(?:(?:and|so|ok|but|wait)\W+)*(?:should(?! we\b| i\b)|is|are|was|were|does|did|has|have|do(?! an?\b|n'?t (?!we |i |you |they ))|am)(?:n'?t)? (?!not\b|it\b\W*$)|\b(?:who|what|which|when|where|why|how)\b.*\?
polite_order: >-
  ^\W*(?:can|could|would|will) you\b
yes_or_no: >-
  ^\W*(?:(?:and|so|ok|but|wait)\W+)*(?:is|was|does|did|has)(?:n'?t)?\b
statement: >-
  ^\W*(?:(?:and|but|so|as|since|because)\s+)?(?:i|we|he|she|they|it|there|nobody|someone)\b|\b(?:is|are|was|were|has|have|had|will|won't|can't|cannot|isn't|hasn't|didn't|doesn't|(?<=\w )can|says|said|wants|needs|asked|rang|called|phoned|emailed|came|broke|moved|ran|went|failed|hit|got|paid (?:one|it|his|her|their)|just (?:\w+ed|paid|sent|left|gave|took|bought|sold|brought|made|did|put|had)|\w+'s \w+ing it|(?!nobody|who|that|what)\w+'s (?:off sick|away|here(?=\W*$)|on the phone|at the (?:desk|door|counter))|should|(?!nobody|who|that|what)\w+'s \w+ed(?! [a-z]+[^s']s\b))\b|^new \w+(?: \w+)? for\b|^that's \w+ed\W*$
# An order that is not to be carried out, or not now.
withheld: >-
  \b(?:(?:don'?t|do not)(?! count| include)|never|no need to|shouldn'?t|won'?t|remind me to|how (?:do|can|would) (?:i|we)|what (?:if|happens)|decided against|make sure (?:nobody|no one))\b
more: >-
  \W*(?:(?:(?:show|give|see)(?: me)? )?(?:more|the rest|(?:the )?next(?: page| ones)?)(?: please)?)\W*
any_news: '\b(?:news|updates?|progress|status|yet|done|finished|approved|waiting|go through|how long)\b'

hours: {morning: 00 12, afternoon: 12 18, evening: 18 24}

# What may stand before the noun phrase that a request asks for.
before_the_phrase: >-
  \W*(?:(?:and|so|ok|okay|hey|hi|pls|please|can you|could you|just)\W+)*(?:(?:show|list|find|get|give|pull up|bring up|look up|tell|i need|i want)(?: me)?(?: about)? )?(?:(?:which of|which|what(?! (?:do|does|did|has|have|is|are|was|were)\b)|how many of|how many|number of|count|any|are there any|do we have any|what are) )?(?:(?:the )?(?:details|info|list) (?:on|of|for) )?(?:(?:all|of|the|our|my|a|an)\s)*
relative_clause: '\b(?:that|which|who|whose|where|we|i|you)\b.*'
includes_ones: '\bones (?:too|as well|included)\b'
# "The one that she has out."
has_out: '\b(?:has|have|got|had)\b.*(?<!ed)(?<!ing)(?<!runs)(?<!paid)(?<!sent)(?<!run)(?<!sold)(?<!gone) (?P<word>out)\b(?! of)'
# It asks who has a row now, or is at it, and names no other tie to it.
who_has: '^\W*(?:and )?who(?:.?s| is| are)? (?:has|got|in|at|on|working|do we)\b(?! (?:the )?(?:more|most|less|least|fewer|fewest|ever|\w+ed)\b)'
there: '(?<!\bis )(?<!\bare )(?<!\bwas )(?<!\bwere )(?<!\bbe )(?<!\bhave )(?<!\bhas )(?<!\bhi )\b(?P<word>there)\b(?!.?s\b| (?:is|are|was|were|be|been|any|an?)\b)'
# A noun after one of these only says that no row is left out: "all branches", "across the team".
widening: '^(?:across|all|any|whole|the whole|entire|every|across all|across every|in any|for all|for the whole)(?: the| our)?$'
merely_not: '^(?:non|outside|no longer)'
partitive: of
picks_among: '\b(?:which|how many|any|who) of (?:them|those|these)\b'
# The name after it is the subject, and is not ruled out: "why isn't Ada in?".
denies_of_a_subject: '^(?:(?:and|so|but) )?(?:why |how come )?(?:is|are|was|were|has|have|did|does|wo)n.?t$'
going_on: '^(?!(?:a?wait|pend|outstand|ow|miss|runn|fail|ongo)ing)[a-z]{2,}ing\b'
before_a_bare_verb: '^(?!.*\b(?:did|ago|last)\b).*(?:\b(?:to|do|does|will|we|they|you|i)\b|s$)'
# A superlative that ends a clause so gives an order, and picks no one row: "oldest first".
comes_first: '^first\W*$'
who_works: '\b(?:has|got|on|working)\b'
before_a_verb: '\b(?:who|that|which)$'
copulas: are were
has_a_predicate: '^\W*(?:which|any|what)(?: of)?(?: our| the| my)?(?: (?!is|are|was|were)[\w-]+)?$'
before_a_column: '\b(?:and|their|its|what|which|by|on|to|for|in|at|of)\b|^$|^.s$'
noun_after_a_verb: for of address number history details list records log info information
asks_what_one_has: '^\W*what (?:does|do|has|have)\b.*\b(?:have|got)\b'
pending: '\b(?P<word>(?:a?waiting(?: on| for)?(?: an?| their| our)? (?:answer|decision|reply|response|approval|review))|(?:not|(?:has|have)n.?t)(?: been| yet)? (?:answered|decided|responded|replied))\b'
# A clause that opens so corrects what was said before.
corrects: '^\W*(?:oops|sorry|whoops|same for|no\b|wait,? n[o]|i meant|actually,? (?:no|make))'
# The same, as words that add nothing to the question that follows them.
takes_back: '^\W*(?:(?:no|nope|oops|whoops|sorry|wait|my mistake|wrong \w+)\W+)+(?:i meant )?'
# Digits after one of these are the end of a longer number.
before_a_tail: '\b(?:ending(?: in| with)?|ends (?:in|with))$'
has_a_negation: '\bnot\b|n.?t\b'
stands_for_rows: ones
from_then_on: '\b(?P<word>from)(?= [\w ]{1,24} on(?:wards?)?\W*$)'
by_name: 'alphabet'
asks_a_price: '\bhow much (?:is|for|does) an? '
a_rows_record: record details profile info file
# A clause that tells of an outcome, and a state in which that is still to come.
has_come_about: '(?:\b(?:is|are|been)|.s) (?:now |all )?(?!\w+ing\b)\w+(?: now| again)?\W*$'
still_to_come: '^(?:needs?|awaiting|pending|waiting) '
before_a_noun: the a an any our my their for of with
before_a_plain_verb: to will 'll would 'd can may might must gonna wanna they he she
# Unless typed in capitals, these are everyday words, whatever codes a system has.
never_codes: a i it us me
# What is longest by these has lasted longest.
lasts: '\b(?:been|wait\w*|open|outstanding|overdue|pending|sitting|stuck|serving|standing|here|with us|out|owed|owing)\b'
# A field after one of these is what the rows must have.
before_a_possession: '\b(?:who|that|which|anyone|anybody|everyone|them|those|these|\w+s) (?:has|have|got|has got|have got)(?: an?| any| some)?$|\bwith (?:an?|any|some)$'
# A purpose, which says nothing of what is asked.
purpose: '(?:(?<=\bis )|(?<=\bare )|(?<=.s ))(?:on the phone|at the (?:desk|door|counter))\b|\bfor (?:an?|the|my|our) (?:[a-z]+ ){0,2}(?:report|review|meeting|form|audit|newsletter|presentation|deck|briefing|handover|stand.?up|spreadsheet)\b'
counts_people: '^how many (?:people|are|have|of)\b'
# A verb that here only asks to be shown.
only_asks: '\b(?P<word>remind me(?= wh| how| of| if)|(?:bring|pull|look)(?= (?:them|it|him|her) up)|pull(?= .*\blist\b))'
asks_what_is_on: '^\W*(?P<word>what) (?:have|has|do|does|.s) (?:i|\w+|\w+ \w+) (?:got|have)(?: on| in)?\b(?= (?:on |for )?(?:to|this|next|\w+day))'
# It asks by what means something was done.
asks_the_way: '^\W*(?P<word>how) (?:did|does|was|were|is)\b.*\b(?:pay|paid|paying|sent|shipped|delivered|booked)\b'
reaches: '\b(?P<word>beat|beaten|hit|met|reach|reached|exceeded) (?=its|their)'
asks_what_lacks: '^\W*how (?:much|many) more\b(?!.*\bthan\b).*\b(?P<word>needs?|needed|fit|take|hold)\b'
# Who wants to know, and what for. The question stands without it.
aside:
  - '^(?:[\w.]+ ){0,2}[\w.]+?(?:.s| is| are)? (?:asking|wants? to (?:know|see)|needs? to know)(?= (?:what|which|who|how|when|everything|all)\b)'
  - '^(?:doing|preparing|prepping|writing|putting together|planning) (?:the|a|an|my|our|for) [a-z ]{3,30}[,:]'
  - '^(?:[a-z]+ ){0,2}(?:meeting|audit|review|check|stand.?up)(?: in (?:\w+ )?(?:mins?|minutes|an hour|a bit)| soon| shortly| later)?[,:]'
  - '^(?:good )?(?:morning|afternoon|evening)(?: all)?[,!.]'
  - '(?<=[,?] )(?:(?:the |my |our )?[a-z]+(?:.s| is| are) asking|i need (?:it|this|that) for (?:the|an?|my) [a-z]+)\W*$'
reported_question: '\b(?:asking|wants? to (?:know|see)|needs? to know)\b'
# What the user means to do with an answer.
own_errand: '^\W*(?:i|we)(?: need| want| have| have got|.ve got|.m going| am going|.m about|.d like) to\b'
# A clause that ends so, and asks nothing, tells of a change.
only_news: '(?:.s|is|are|has|have) .*\bnow\W*$'
# What follows is still to be done.
before_a_deed: '\bto(?: be)?$'
# It asks for one fact, which a row's record may lack.
asks_for_a_fact: '^\W*(?:how|who|where|why)\b'
# Light words that never tell of a misreading.
courtesy: marked now today moment need want know tell list details record info total
# A pronoun after a noun and one of these is whoever has the rows: "what orders do they have?".
before_an_owner: do does did have has
# A word that is a mark elsewhere, and here a plain verb.
plain_verb: '\b(?P<word>left(?= (?:the|an?|his|her|their)\b)|(?:(?<=look )|(?<=looks ))after)'
# It denies that something has begun, and so all that comes after it.
not_begun: 'yet|still'
# It asks what an amount of several rows came to, though each row's is a price.
asks_what_it_came_to: '\bhow much (?:\w+ )?(?:have|has|did)\b'
asks_what_is_owed: '^\W*(?:and )?what (?:do|does|has|have)\b.*\b(?:owe|to pay)\b'
# It asks only for money that has come in.
asks_what_came_in: '\b(?:how much|total)\b.*\b(?:collected|received)\b'
came_in: collected received
# An amount after one of these is a part of the one that is asked for.
before_a_part: including incl inc
# It asks which of the things that it names has more of something, or less.
which_of_them: '\b(?:which|who)\b[^,]*?\b(?P<word>more|fewer|less|higher|lower)\b(?! than)'
holds_the_most: '\b(?:have|got) (?:the )?(?:most|least|fewest) (?:of|left|in stock)\W*$'
# A number of things after one of these is not none.
before_things_had: with has have got
counts_times: '^how many times\b'
# What a field holds to say that there is nothing.
no_value: none nil n/a none_known
left_to_do: '\b(?:still|left)\b.*\bto do$'
# It asks for the most that a row has room for.
asks_its_room: '^how many (?:\w+ )?(?:can|does|will)\b.*\b(?:take|hold|sleep|seat|fit)\W*$'
# It ends a question, and asks for the sum. In "put them all up" it would not.
all_in_all: '\b(?:what|how much|how many)\b.*\ball (?:up|in)\W*$'
# A word before one of these is someone's name, whatever else it may be.
after_a_name: '.s\b| (?:is|was|has|wants|needs|says|rang|called|owes)\b'
ends_a_noun_phrase: '^\W*$|^(?:to|for|on|at|in|is|has|was|from|and|with|today|tomorrow)\b'
# With nothing but a row's number after it, it asks to see that row.
opens_a_row: '^open(?= (?:(?:[a-z]+ ){1,2}#?\d{2,}|#\d+|(?:[a-z]+ )?[a-z]+[-_]\d+)\W*$)'
gets_done: '\bget(?= (?:him|her|them|it) (?:on|onto|in|into|booked|scheduled|added|set up|signed up)\b)'
# From a comma on, without spaces, and with an x for each token of a row's name.
rest_of_a_list: '(?:,x+)+,?(?:and|or|&)x'
before_a_state_left: 'off'
