# In a pattern, « and » stand at the two ends of a time that has been read, and <topic.name> for another entry.

# Words that look ahead, or back.
ahead:
  - '\b(?:will|going to|upcoming|book|reserv\w+|(?:re)?schedule|remind\w*|forecast|appointments?|due|tomorrow|next)\b'
  - '\b(?:depart\w*|leav(?:e|ing)|check.?in|pick.?up|visit|availab\w+|deadline|expir\w+)\b'
behind:
  - '\b(?:did|(?:was|were)(?! \w+ing)|had|ago|since|last|yesterday|bought|paid|spent|sent|made|placed|ordered)\b'
  - '\b(?:returned|happened|created|received|charged|history|historical|orders|invoices?|bills?|logs?)\b'
  - '\b(?:transactions?|payments|sales|statements?|reports?|born|birth)\b'

weekday: '(?:mon|tues|wednes|thurs|fri|satur|sun)day'
month: '(?:jan|feb)r?uary|march|april|may|june|july|august|(?:septem|octo|novem|decem)ber'
unit: '(?:sec(?:ond)?|min(?:ute)?|hour|hr|(?:work|week)?day|week(?:end)?|fortnight|month|quarter|year)s?'
how_many: '\d+|an?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]+(?:teen|ty)|half|few|several|couple(?: of)?'
hour: '\d:\d\d|(?<![a-z])[ap]\.?m\b|clock|\bnoon|midnight'
nth: 'first|second|third|fourth|fifth|\d+(?:st|nd|rd|th)|last|final|penultimate'
ends: '(?= ?(?:$|[,.;!?]|please\b))'

parts:
  morning: '\bmorning'
  afternoon: '\b(?:afternoon|arvo\b)'
  evening: '\bevening'
  night: '\b(?:to)?night\b'
  noon: '\bnoon\b|\blunch ?time'
# A part of the day that is a time by itself, and one that is so only beside a date or an hour.
part_alone: '\b(?:(?:(?:in|during) |(?<=just )|(?<=only )|(?<=about ))the (?:morning|afternoon|evening)|at (?:night|lunch ?time))\b'
part_beside: '(?<!good )(?<!one )(?<!\d )(?<!\ba )(?<!per )\b(?:the )?(?:morning|afternoon|evening|night|lunch ?time)\b'
# A zone after a time: the groups are its sign, hours and minutes.
offset_from_utc: '» ?\(?(?:utc|gmt|z)\b(?: ?([+-])(\d\d?)(?::?(\d\d))?)?\)?'

# What stands between two times.
range_joint: ' ?(?:-|~|to|until|till|through|thru|and) ?(?:the )?'
needs_opening: '\band\b'
opening: '\bbetween (?:the )?$'
range_end: '\b(?:until|till|through|to|(?:and|but) before|(?:end|return)\w*(?: \w+)? on) (?:the )?$'
list_joint: ' ?(?:and|or) ?'
same_day: '(?:''s)?,? ?(?:at|@|on|of|around|about|at around|at about|t)? ?'
one_phrase: '(?:''s)? ?| (?:of|in|on|after|before|following) (?:the )?'

# What a date's own words settle.
has_year: '\d{4}|year'
relative: 'today|tomorrow|yesterday|tonight|this|last|next|ago'
floating: '<times.weekday>|(?:the )?\d\d?(?:st|nd|rd|th)'
span_of_days: '\d(?:st|nd|rd|th)? ?(?:-|to|thr|until|till)'
own_calendar: '\b(?:today(?:''s date)?|now|currently) is (?:\w+day|\d|the \d|<times.month>|(?:jan|feb|mar|apr|ju[nl]|aug|sept?|oct|nov|dec)\b)'

# How a time is meant. The first that matches counts.
relations:
  not: '\b(?:not|never|except|excluding|but|other than|rather than|instead of|apart from|besides|outside(?: of)?)(?<!but)(?: (?:on|in|at|for|from|during|the))* «|\b(?:\w+ day|any ?time|anything|all) but «'
  since:
    - '\b(?:since|starting(?: from| on| at)?|as of|(?:on|at) or after|not (?:before|until)|no earlier than) (?:the )?«'
    - '» (?:(?:to|until|till) (?:now|date)|onwards?|(?:or|and) (?:later|after<times.ends>)|at the earliest)\b'
    - '\bfrom «(?:[^»]*» on\b(?! \w)|[^»]*(?:\d ?[ap]\.?m|\d:\d\d|noon)»)'
  until:
    - '\b(?:until|till|up to|through|(?<!sort )(?<!group )by|(?:on|at) or before|not after|no later than) (?:the )?«'
    - '» (?:(?:or|and) (?:earlier|before<times.ends>|sooner)|at the latest)\b'
  after: '(?:\b(?:after|(?:later|newer|more recent) than|beyond|past)|(?<!-)>) ?(?:the )?«|\b(?:more than|over|at least) «(?:in |[^»]* from now)|\b(?:less than|under) «[^»]* ago»'
  before: '(?:\b(?:before|prior to|ahead of|(?:older|earlier|sooner) than)|<) ?(?:the )?«|\b(?:more than|over|at least) «[^»]* ago»'
# With these, a time is a limit, and never the one time that is meant.
open_ended: '\b(?:on|at) or (?:after|before) (?:the )?«|\b(?:not|no \w+) (?:before|after|until|than) «|» (?:or|and) (?:later|earlier|sooner|(?:after|before)<times.ends>)\b|» at the earliest'
# "From Monday" may leave the end open; these do not.
to_now: '\bsince (?:the )?«'

# A month that is also a name or a verb, before the word that it may describe. Matched with its capitals.
bare_month: '\b(?i:march|april|june|july|august)(?= ([a-z]+))'
# Makes it plainly a month.
before_a_month: in
# Words that say which of a row's dates a time is, by that date's kind. The first that matches counts.
events:
  end: '\b(?:(?:due |set )?(?:to leave|leaving|leaves|to depart|departing|departs)|(?:go(?:es|ing)?|due) home|due out|checking out)\b'
  start: '\b(?:due (?:to arrive|in(?:to)?)|coming in|checking in)\b'
  due: '\b(?:expir(?:es?|ing)|run(?:s|ning)? out|falls? due)\b'
# A bare hour may have one of these after it, and still count nothing.
after_an_hour: instead please rather then sharp
# The period beside the one that was last asked about.
beside:
  '1': '\b(?:the )?(?:(?:day|night|week|month|year) after(?: that)?<times.ends>|following (?:day|week|month|year)|next day)'
  '-1': '\b(?:the )?(?:(?:day|night|week|month|year) before(?: that)?<times.ends>|previous day)'
units: {week: week, month: month, year: year}
# With these, a limit includes the time itself.
inclusive: '\b(?:on|at) or (?:after|before) (?:the )?«|» (?:or|and) (?:later|earlier|sooner|(?:after|before)<times.ends>)\b|(?:\bfrom «[^»]*)?» onwards?\b'

# Words beside a time that could change it. If no rule has read them, the time is not read either.
unread_beside:
  # An offset, or a part of the period.
  - '\b(?:<times.unit>|nights?|<times.weekday>) (?:just |right )?(?:after|before|past|following|preceding|prior to|ahead of|(?:later|earlier) than|into|short of|either side of) (?:the )?«(?![^»]*<times.hour>)'
  - '\b(?:sec(?:ond)?|min(?:ute)?|hour|hr)s? (?:just |right )?(?:after|before|past|following|prior to|ahead of|short of|either side of) «'
  - '\b(?:few|several|couple(?: of)?|some|many|business|working|calendar|trading|full|whole) <times.unit> (?:from|of) (?:the )?«'
  - '\b(?:<times.nth>|next|other|previous) (?:(?:<times.how_many>|full|business|working) )?(?:<times.unit>|<times.weekday>|half|part) (?:of|in) «'
  - '\b(?:middle|eve|half|part|close|anniversary|weekend|weekdays?|most|<times.nth>) of (?:the )?«'
  - '\bwithin <times.how_many> <times.unit> of «|\b(?:a|\d+|two) (?:week|fortnight)s? (?:on |ago )?«(?:<times.weekday>|to(?:day|morrow)|yesterday)'
  - '\b(?:early|late|mid)[ -](?:in )?«(?:(?:last|next|this) (?:week|month|quarter|year)|<times.month>|q\d|\d{4})[^»]*»'
  - '\b(?:this|that|same) (?:time|day|date|week|month|period) «(?:last|next|[^»]* ago)'
  - '\b(?:just|shortly|right|soon|slightly|a bit|a little) (?:before|after|past) «'
  - '\b(?:half|quarter|almost|nearly|gone|pre|post)[ -]«(?:\d|[a-z]+ (?:[ap]m|o.?clock)|noon|mid|[^»]* ago)'
  - '(?<!from )(?<!between )(?<!day )(?<!days )(?<!day, )(?<!morrow )(?<![\w:#-])(?<![a-z]{3} (?=\d{3}))(?:\d\d?|half|quarter) (?:to|till?|past|after|before) «\d\d?(?: ?[ap]\.?m| o.?clock)'
  - '(?<!for )(?<!of )(?<![\w:])\d\d? «1[0-2] ?[ap]\.?m'
  # Any length that a preposition ties to the time, but for those that say when it is spent: on, at, in, for.
  - '\b<times.how_many>[ -]?(?:\w+ )?<times.unit> (?:(?:on|out|away|back|forward|ahead|onwards?|counting) from|(?:\w+ )?(?:post|pre|beyond|off of|shy of|short of|out of|outside(?: of)?|in advance of|in front of|either side of|(?:previous|subsequent|prior|relative) to|upon|behind)) (?:the )?«'
  - '\b<times.how_many> ?min(?:ute)?s? (?:to|till?|of) «|\b<times.how_many> (?:week|fortnight)s? «(?:this|next|last) <times.weekday>|[+-] ?\d+ (?:from|after) «'
  - '\b(?:working|business|trading|school|full|clear|next|other|<times.nth>) «(?:day|week|month|year) |\b(?:second|third|next)[ -](?:to|from)[ -]«last'
  - '\bthe (?:<times.unit>|\d\d?(?:st|nd|rd|th)) «(?:following|next|last|in |[^»]* (?:ago|from now))'
  # A weekday that is a holiday's name, and a year in two digits.
  - '\b(?:good|black|easter|cyber|ash|palm|maundy|shrove|whit|holy|super|giving|holiday) «<times.weekday>'
  - '«[^»]*(?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)[^»]*»(?:,? ''\d\d\b|, \d\d<times.ends>)'
  # Another occurrence, or all of them.
  - '«[^»]*<times.weekday>»(?: (?:next|last|gone)<times.ends>|,? (?:the one )?(?:after|before) (?:this|that|next|last)\b(?! (?!one)\w))'
  - '<times.unit>» or (?:so|<times.how_many>)\b(?! ?<times.unit>)|»-[a-z]+(?:ty|teen)\b'
  - '\b(?:next|last|previous|following|preceding|other|alternate|every|each|that|<times.nth>) «(?:<times.weekday>|(?:next|last|this) )'
  - '\b(?:every|each|the following|the previous) (?:other |second )?«'
  - '» (?:after (?:next|that)|before (?:last|that)|but one|week|fortnight|eve|ago|hence|bc|bce)\b(?! (?:week|month|year))'
  - '»,? (?:or|and) (?:the )?(?:(?:next|following|previous) (?:day|week|one)|(?:day|week|one) (?:after|before))\b'
  - '» of (?:the )?(?:following|previous|same|that|every|each|<times.nth>)\b|»,? (?:the )?(?:following|previous|same|that) (?:week|month|year)\b'
  # Arithmetic, and the rest of a duration.
  - '» ?(?:[+±*]|-(?=\d+ ?(?:[dhwm]\b|$))|(?:plus|minus|less|give or take) (?=<times.how_many>)|and a (?:half|quarter|bit)\b|-?ish\b)'
  - '(?<![a-z])<times.unit>» (?:and )?(?:\d+(?![\d:/-]| ?[ap]\.?m)|a bit|some|change)\b(?! (?!to\b|please\b)[a-z]+s\b)'
  - '(?:\d|\bten|ty|teen) (?:to|or|-) «(?:<times.how_many>) <times.unit>|\d[-/.]«\d+ ?<times.unit>|\b(?:hundred|thousand)(?: and)? «[a-z -]+ ago'
  # Another calendar, or another zone.
  - '\b(?:fiscal|financial|academic|tax|school|lunar|hijri|julian|fy)(?: year| calendar)? «|» (?:of |in |on |by )?\(?(?:the )?(?:fiscal|financial|lunar|chinese|hijri|islamic|hebrew|julian) (?:year|calendar)|» \(?(?:fy ?\d|lunar\b)'
  - '«[^»]*<times.hour>[^»]*» ?\(?(?:[ecmp][sd]?t|a[ecw][sd]t|[cew]est|[bijk]st|cet|eet|msk|hkt|sgt|nz[sd]t|eastern|central|mountain|pacific)\b'
  - '«[^»]*<times.hour>[^»]*» \(?(?:in )?(?!(?:local|my|our|this|that|any|the|an?|on|at|to|for|with|and|if|is)\b)(?:[a-z]+ ){1,2}time(?:zone)?\b'
# A time that recurs: its hour is plain, and its day is not.
recurs: '\b<times.weekday>s\b|\b(?:every|each) (?:other |\d+ )?(?:day|weekday|week|weekend|month|year)s?\b'
# Dates that no rule reads, wherever they stand.
unread_dates:
  - '<times.recurs>'
  - '\b(?:early|mid|late)[ -](?!may\b)<times.month>\b|\b(?:fiscal|financial|academic|tax) (?:year|quarter)\b'
  - '\b(?:in|within|next|last|past|previous|after) (?:<times.how_many> ){0,2}(?:business|working|work|trading) ?days?\b'
  - '\bin (?:a few|several|a couple(?: of)?) <times.unit>\b|\b(?:a few|several|a couple(?: of)?) <times.unit> ago\b'
  - '\b(?:(?:on|for|by|until|till|before|after|since|at|over|from|to) (?:easter|thanksgiving|ramadan|diwali|passover|(?:chinese|lunar) new year)|(?:for|at|over) (?:christmas|xmas|new year''?s?|halloween))(?: (?:day|eve))?(?= ?(?:$|[,.?!]|(?:at|to|and|for|please)\b))'
  - '\bthe (?:day|night|week) (?:before|after)\b|\bthe (?:following|previous|next) (?:day|morning)\b'
# An offset that stands apart from the time that it moves.
unread_offsets:
  - '\b<times.how_many>[ -]?<times.unit> (?:later|earlier|sooner|early|before(?:hand)?|after(?:wards?)?|in advance|prior|ahead)\b'
  - '\b(?:push|mov|bring|brought|put|shift|postpon|delay|defer)\w*\b[^,.;]{0,40}? (?:by|back|forward|up) <times.how_many> <times.unit>\b'
