# In a pattern, « and » stand at the two ends of a quantity, and <topic.name> for another entry.

# The parts of one quantity.
minus: '-|minus |negative '
currency_first: '[$¥€£₹]|\b(?:usd|rmb|cny|eur|gbp)'
# Letters after digits that make no code of them.
digit_ending: 'st|nd|rd|th|[ap]\.?m|k|bn|mn|mil|ish|h\d\dm?'
# After an amount, it only says what that is the price of.
of_a_rate: '/(?:h|hr|hour|day|night|wk|week|mo|mth|month|yr|year|head|person|pp|ea|each|unit|kg|lb|ton|tonne|mile|km|l|litre|liter|gal|seat|user|session|visit|word|page|box|case|sqft)\b'
per_unit: '<amounts.of_a_rate>'
# Scales that are so only after a currency's sign: "$5m".
money_scales: {m: 1000000, b: 1000000000}
# Words for a number that need a unit after them.
fractions:
  '0.5': '\b(?:an? )?half(?: an?)?\b(?! (?:hundred|thousand|million|billion|dozen))(?! a\b)(?= [a-z])(?! of\b)'
  '0.75': '\bthree quarters of an?\b(?! (?:million|billion))'
  '0.25': '\b(?:a )?quarter of an?\b(?! (?:million|billion))'
  '1': '(?<=for )a(?= night\b)|(?<!once )(?<!twice )(?<!times )\ban?(?= (?:minute|hour|day|week|month|year|fiver|tenner)\b)'
and_a_fraction:
  '0.5': ' and a half\b| ?½'
  '0.25': ' and a quarter\b| ?¼'
  '0.75': ' and three quarters\b| ?¾'
# More often an article than a count.
articles: one
# After another quantity these make a rate of it, and are no number: "$20 an hour".
per: a an
# What joins the ends of a range, the units of one length ("1 hour and 30 minutes"), and the items of a list.
range_joint: ' ?(?:-|~|to) ?'
no_range: '\bfrom «[^»]*» to '
open_range: '\bbetween «[^»]*» and '
wordy_joint: ' to '
unit_joint: '|,? (?:and )?'
list_joint: ' ?(?:,|,? and) ?'
# After a bare number that is the smaller unit of the one before: "1 hour 30".
ends_phrase: ' ?(?:$|[,.!?;](?!\d)|(?:please|to|for|from|on|in|at|and|long|tall|thanks|today|tomorrow|each)\b)'

# Arithmetic that is worked out: between two quantities, and on one.
operators:
  plus: ' ?(?:plus|\+) ?'
  minus: ' (?:minus|less|take away) '
  times: ' ?(?:times|multiplied by|[*×]) ?| x '
  over: ' ?(?:divided by|÷) ?| / '
  of: ' of (?:the )?'
  'off': ' off (?:of )?(?:the )?'
factors:
  '0.5': '\b(?:a |one )?half (?:of )?(?:the |my |that )?«(?![^»]*» (?:[ap]m|o.?clock))'
  '0.25': '\b(?:a |one )?quarter of (?:the |my |that )?«'
  '0.75': '\bthree quarters of (?:the |my |that )?«'
  '2': '\b(?:twice|double) (?:the |my |that )?«(?!an? (?:hour|day|week|month|year))(?![^»]*» (?:bed|room))|» doubled\b'
  '3': '\btriple (?:the |my |that )?«(?![^»]*» (?:bed|room))|» tripled\b'

raises: 'rais(?:e|ing)|increas\w+|boost|bump|increment|grow|extend|lengthen|up|higher|warmer|louder'
lowers: 'lower(?:ing)?|decreas\w+|reduc\w+|cut|drop|decrement|shorten|shrink|dim|discount|knock|down'
# How a quantity is meant. The first that matches counts.
relations:
  label: '\b(?:end(?:s|ing|ed)?|start(?:s|ing)?|begin(?:s|ning)?) (?:in|with):? «\d+»|\bend(?:ing|s) «\d+»|\b(?:visa|mastercard|amex) «\d{4}»|\blast (?:four|4)(?: digits)?(?: are| is|:)? «\d{4}»|[*•x]{2} ?«\d+»'
  not: '\b(?:not|never|except|other than|rather than|instead of|anything but|isn''t)(?: (?:the|to|by|for|just|only|exactly))* «'
  down:
    - '\b<amounts.lowers>\b[^,.;]{0,40}\bby (?:about |another |a further )?«'
    - '\b(?:down|knock|subtract|deduct) «(?![^»]*» to\b)|\b(?:take|remove) «[^»]*» (?:off|away)\b'
    - '\b<amounts.lowers>\b(?![^,.;«]* (?:to|at|from|of|is)\b)[^,.;]{0,40} «[^»]*(?:degrees?|%|percent|°.?)»(?! to\b)'
    - '» (?:less(?= ?(?:$|[,.!?]|(?:than|please|on|for|to)\b))|fewer|lower|cooler|colder|cheaper|shorter|smaller|quieter|slower|down(?! payment| to)|off(?= ?(?:$|[,.!?]|(?:the|of|my|on|it|that)\b)))\b'
  up:
    - '\b<amounts.raises>\b[^,.;]{0,40}\bby (?:about |another |a further )?«'
    - '\b(?:another|an? (?:extra|additional|further)|(?:turn|go|move|bump|it|that) up) «|(?<![\w)])(?<![\d)] )\+«|\badd «[^»]*» (?:to|onto)\b'
    - '\b(?:raise|increase|boost|bump)\b(?![^,.;«]* (?:to|at|from|of|is)\b)[^,.;]{0,40} «[^»]*(?:degrees?|%|percent|°.?)»(?! to\b)'
    - '» (?:more|extra|higher|warmer|hotter|longer|bigger|larger|louder|faster|up(?= ?(?:$|[,.!?])))\b'
  by: '(?:^|\b(?:chang|adjust|alter|modif|updat|shift|mov|offset|correct|mak|set|turn|top)\w*\b[^,.;]{0,40} )by «'
  least:
    - '\b(?:above|at least|(?:more|greater|higher|longer|bigger|larger|older) than|upwards of|in excess of|exceed\w*) «(?<!no more than «)(?<!not more than «)'
    - '\b(?:not?) (?:less|fewer|lower) than «|\bover «(?![^»]*(?:year|month|day|week|hour|minute|second))|(?<![-=])(?:>=?|≥) ?«'
    - '»(?: (?:or|and) (?:more|higher|above|greater|over|up|longer|better)\b|\+(?! ?[\w$(])|[ -]plus(?= ?(?:$|[,.!?]))|\+ [a-z]+s\b| at least\b)'
  most:
    - '\b(?:under|below|at most|up to|(?:less|fewer|lower|cheaper|shorter|smaller|younger|not? more) than) «(?<!it up to «)|(?:<=?|≤) ?«'
    - '» (?:(?:or|and) (?:less|fewer|lower|below|under)|at most|tops)\b'
  each: '»(?: (?:each|apiece|per \w+|a (?:head|piece|person|month|week|day|year))\b| ?/ ?[a-z])'

# Words and signs beside a quantity that could change it. If no rule has read them, it is not read either.
unread_beside:
  - '» ?(?:[+*×÷^±²³⅓⅔½¼¾]|/ ?\d|- [a-z]+ (?:fee|tax)|\d+/\d)|(?:[+*×÷^±√]|\d/) ?«(?<![ (]\+«)(?<!^\+«)'
  - '» (?:plus|minus|less|multiplied|divided|split|squared|cubed|halved|times (?:the|that|my|over)|to the power|give or take|net of|and (?:change|a bit|some|a third)|rounded|something|odd)\b|»-?(?:odd|ish|something|plus)\b'
  - '\b(?:plus|times|multiplied by|divided by|almost|nearly|just (?:under|over|shy of|short of)|(?:square|cube) root of|all but|(?:third|fifth|sixth|eighth|tenth|quarter|half|fraction|most|part|rest|remainder|%|percent)s? of(?: the| my| that)?) «'
  - '\b(?:a few|several|a couple(?: of)?|some|many) «(?:hundred|thousand|million|dozen)|» (?:hundreds|thousands|millions|dozens|gross|quadrillion|thirds?|fifths?|tenths?|hundredths?|halves)\b'
  - '» \(?(?:(?:before|after|excluding|excl\.?|ex\.?|without|w/o) (?:the |a )?(?:\S+ )?(?:tax|vat|gst|fees?|tip|shipping|discount)|(?:with|at|after) (?:an? )?\d+ ?(?:%|percent) (?:off|discount|tip|tax|extra))'
  - '«\d{1,3}» \d{3}(?![\w.%])(?! [a-z]+s\b)|(?<![\w.,:/-])\d{1,3} «\d{3}»(?! [a-z]+s\b)|«[a-z-]+» (?:[a-z]+(?:teen|ty)|oh|point)\b(?<!party)(?<!city)|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|[a-z]+teen|twenty|point) «[a-z]+(?:teen|ty)\b'
  - '»,? \(?(?:minus|plus|less|but (?:keep|hold|not the)) (?:the |a |my )?(?:\S+ )?(?:tax|vat|fees?|tip|shipping|postage|delivery|discount|deposit|interest)'
  - '» (?:on top|(?:over|above|below|under|beyond|short of|shy of) (?:the|my|what|that|our) (?!next|last|past|coming|weekend|counter|phone|name))'
  - '\b(?:balance|total|amount|price|rest|everything|all|it) (?:less|minus|take away) «|\b(?:left|remains|remaining)(?: over)? after «|» \d+s\b|» (?:twice|thrice)\b(?! an? | per | daily)'
# An amount that is said only as a share of another.
shares:
  - '(?<!first )(?<!second )(?<!other )(?<!last )(?<!and a )\b(?:half|a (?:third|quarter|fifth|tenth)|(?:two|three) (?:thirds|quarters))(?= ?(?:$|[,.!?;]|(?:of|that|it|the|my|back|please|as much|to my|on|from|now|instead)\b))'
  - '\b(?:double|triple|halve|twice)(?= ?(?:$|[,.!?;]|(?:it|that|this|the|my|as much|what)\b))|\bthe (?:rest|remainder|difference)(?= ?(?:$|[,.!?;]|(?:back|please|to|of (?:it|that|the money))\b))'
