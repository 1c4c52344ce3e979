# What the names and descriptions in a schema say about an argument. A name is matched as its words, one space
# apart; `<topic.name>` stands for another entry.

# Words that describe no argument, and what follows these is about a value's form, not its meaning.
empty_words: default optional specify e g eg example format string use whether flag boolean indicate
aside: '\. |\(|\be\.g|such as|for example|\bdefault'
# A name that counts what follows, and one that names what comes first: "city of event".
number_of: '^(?:number|num) '
belongs_to: ' of '
counts: '^(?:number|num|no|n|count) (?:of )?\w|\bhow many\b'
name_word: name

# The kind of value, by the name. The first that matches counts; `count` is a number.
kinds:
  phone: '\b(?:phone|mobile|tel|telephone)(?: number| no)?$'
  email: '\be ?mails?(?: address(?:es)?)?$'
  url: '\b(?:urls?|uri|link|website|endpoint)$'
  ip: '\bip(?: address)?$'
  path: '\b(?:path|file|file ?name|directory|folder|dir)$'
  count: '<schema.counts>'
  identifier: '(?:\b(?:ids?|uuid|guid|code|key|ref|reference|sku|slug|sn|serial|isbn|zip|token|pin)|. (?:no|numbers?))$'
  period: '\b(?:(?:time|date) ?(?:range|frame|period|span|window)|period)$'
  moment: '\b(?:date ?time|timestamp)\b|. at$'
  date: '\b(?:dates?|birthday|dob|deadline|since|until)\b|\bday$|^check ?(?:in|out)$'
  number: '\b(?:amount|price|cost|budget|fee|salary|quantity|qty|count|rating|duration|weight|height|age|year|days|nights)$'
  time: '\btime$|^time of'
  address: '\baddress$'
  place: '\b(?:city|town|location|loc|destination|origin|place|region|area|country|county|province|airport|station|where)\b(?! (?:type|size))'
  category: '\b(?:genre|(?:sub)?category|type|kind|cuisine|style)$'
  person:
    - '\b(?:recipient|receiver|payee|payer|sender|author|artist|singer|director|directed by|actors?|cast|starring)(?: name)?$'
    - '\b(?:person|player|assignee|owner|contact|doctor|customer|patient|employee|guest)(?: name)?$'
  product: '\b(?:products?|items?|goods|dish(?:es)?|ingredients?)(?: name| list)?$'
  prose:
    - '\b(?:query|q|keywords?|search(?: term)?|text|message|msg|content|body|reason|notes?|comment|description)$'
    - '\b(?:question|answer|prompt|subject|summary|topic|memo)$'
# By the description, where the name does not settle it.
opens: '^(?:(?:the|an?) )?(?:\w+ )?'
described_kinds:
  identifier: '<schema.opens>(?:id|identifier)\b(?! or\b)'
  number: '<schema.opens>(?:number|amount) of\b'
  date: '<schema.opens>date\b|yyyy'
  place: '<schema.opens>(?:name of (?:the )?)?(?:city|location|place|town|country)\b'
  person: '\bname of (?:the |an? )?(?:\w+ )?(?:person|actor|artist|author|director|player|athlete|recipient|contact)\b|^(?:the )?recipient'
  product: '\bname of (?:the |an? )?(?:product|item)\b'
unix_time: '\b(?:unix|epoch|timestamp)\b'
described_count: 'number of'
date_and_time: 'yyyy.{0,9}hh|\d{4}-\d\d-\d\d[t ]\d|date and time'
instant: 'iso.?8601|timestamp'

# Which end of a journey, a transfer or a range. A sign or a last word says more than a first: `start time <`.
bound_roles:
  from: '>=?$|. (?:gte?|ge|min|after|since|from)$'
  to: '<=?$|. (?:lte?|le|max|before|until|to)$'
roles:
  from: '\b(?:from|source|src|origin\w*|start\w*|begin\w*|since|depart\w*|leav\w+|pick ?up|check ?in|outbound|sender|min|minimum|after|base|old|gte?)\b'
  to: '\b(?:to|target|dest|destination|end|ending|until|till|arriv\w+|return\w*|drop ?off|check ?out|inbound|recipient|receiver|payee|max|maximum|before|new|lte?)\b'
described_roles:
  from: '\b(?:from(?=$|[.,;])|start(?:ing)?|origin\w*|source|departure)\b'
  to: '\b(?:to(?=$|[.,;])|end(?:s|ing)?|destination|target|arrival)\b'
# What is left of a name without these is the field that it bounds: `created after`, `min price`.
bound_words: ' ?[<>]=?$|(?<=.) (?:gte?|ge|lte?|le|min|max|after|before|since|until|from|to)$|^(?:min|max) '
# Of several fields with bounds, the one that a bare date narrows.
main_time: '\b(?:start\w*|creat\w+|date|time)\b(?<!end date)(?<!end time)'

# Units. What stands before one in a name, and in a description.
unit_ends_name: '(?<!per )(?<![a-z])(?!.$|year$|month$|day$)'
unit_counted: '^(?:number|num) (?:of )?'
unit_described: '\bin |\(|\b(?:number of|many) (?:\w+ )?'
in_cents: 'smallest (?:currency|unit)|(?:minor|lowest) (?:currency )?(?:unit|denomination)'
year: '\byear$'
a_count: '<schema.counts>|^(?:the )?number of|\b(?:quantity|qty|count)\b'
dimensions:
  percent: '\b(?:percent\w*|pct|rate|ratio|discount|probability)\b'
  money: '\b(?:amount|price|cost|budget|fee|salary|income|money|monetary|balance|principal|investment|payment|revenue|fare|cents)\b'
  rating: '\b(?:rating|stars?)\b'
  age: '\bage\b'
  time: '\b(?:duration|time|timeout|interval|period|term)\b'
  mass: '\b(?:weight|mass)\b'
  length: '\b(?:distance|radius|height|width|length|depth|diameter)\b'
  speed: '\b(?:speed|velocity)\b'
  degrees: '\b(?:temperature|angle)\b'
  area: '\barea\b'

# Numbers.
as_fraction: 'decimal|fraction|0 (?:and|to) 1\b|\b0\.\d'
as_percent: 'percent|pct|%'
amount: '\b(?:amount|total|sum)\b'
# Integers that many systems count in cents.
may_be_cents: '\b(?:amount|total|price|cost|fee|value|balance|credit|refund|charge|tip)(?: off| due| paid| money)?$'
bound: '\b(?:min|max|minimum|maximum|from|to|start|end|lower|upper)\b'
takes_bound:
  least: '\b(?:min\w*|at least|lower|lowest|threshold|above|over|greater|more than|floor|gte?|from)\b|>'
  most: '\b(?:max\w*|at most|up to|upper|highest|threshold|limit|budget|below|under|less than|within|radius|cap|ceiling|lte?)\b|<|^to\b'
takes_rate: '\b(?:per|each|every|unit|rate|daily|weekly|monthly|yearly|annual\w*|recurring|periodic)\b'
# A change with its sign; the size of a change whose direction is fixed; and a size that an action may add.
delta: '^[^:]*\b(?:delta|change|adjust\w*|offset|diff\w*)\b|<schema.signed>'
signed: '\bnegative (?:\w+ )?(?:to|for|means|reduces|removes|decreases)\b|\bsigned\b'
size_of_change:
  up: '\b(?:increment|increase|raise|growth|extension|exten[dt]\w*|extra|additional|add|step|by)\b'
  down: '\b(?:decrement|decrease|reduction|discount|off|deduct\w*|step|by)\b'
# A count of whatever the request is about.
counts_anything: '^(?:quantity|qty|count|number|num|n|units|limit)$'
people: passengers
position: ' ?\d$|^(?:first|second|third) |\b[a-z]$'

# Dates. The ends of a trip are two events; the ends of a report cover whatever time is named.
trip: 'depart|leav|return|pick ?up|drop ?off|check ?(?:in|out)|arriv|reserv|book|rental|stay|trip|meeting'
time_bound: '\b(?:since|until|after|before|from|to|gte?|lte?)\b|[<>]'
has_layout: 'format|yyyy|e\.g'
layout_mark: '[-/.]'
exclusive: 'exclusive'
milliseconds: 'milli|\bms\b'

# Choices and flags.
state: '^stat(?:us|e)'
# It narrows or widens what a reply holds, so a field's name elsewhere in the request is no value for it.
selector: '^(?:\w+ )?\$?(?:fields?|field mask|columns?|select|expand|embed|includes?|projection|properties|attributes):|\b(?:fields?|properties|columns|attributes) to (?:be )?(?:include|return|expand|select|show)'
flag_filler: is has have include enable allow use with show need want flag option good available offers return apply visibility mode

# Names, places and free text.
title: '\b(?:name|title|label|message|text)\b'
never_a_name: '\b(?:status|method|mode|format|info|record|data|parameters|level|unit)$'
maker: '\b(?:director|directed|artist|author|singer|writer|composer|creator)\b'
actor: '\b(?:actors?|cast|starring)\b'
receiver: '\b(?:recipient|receiver|payee|payer|assignee|contact|to)\b'
wants_region: '(?:format\w*.{0,24}|[''"])city, ?(?:state|country)|''[a-z ]+, [a-z]{2}'''
wide_place: '\b(?:country|state|province)\b'
country: 'country'
city_or_country: 'city|country'
dish: 'dish|food'
facilities: 'amenit|facilit'
examples: '(?i:\be\.?g\b\.?|such as|for example|examples?(?=[:, ])|\blike |options(?: are)?|values(?: are)?|can be)'
example_joint: ',|\b(?:or|and|etc)\b|\.$'
# Which of `synonyms.classes` an argument takes.
classes:
  language: '(?<!programming )language'
  cuisine: 'cuisine|of food'
  color: 'colou?r'
  sport: sport
  genre: genre
  season: season
# What free text is about; `cues.prose` has the words that open each.
prose:
  reason: 'reason'
  message: 'message|text|body|content|note'
  query: 'query|^q$|keyword|search|topic'
follows_is: 'reason|address|note|message'
