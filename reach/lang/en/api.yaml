# How API documents name things. Names are spelled without separators: `pagesize` is pageSize and page_size.

# Addresses
path_prefixes: api apis rest restapi odata adminapi appapi openapi webapi
title_fillers: api apis rest http web documentation docs reference swagger openapi the s
operation_words: >-
  list page paged paging pagination search query find all filter select get fetch retrieve describe read show view
  detail details info one lookup create add new insert save update edit modify patch delete remove del destroy
  lst qry srch inq upd chg
operation_endings: list page detail details info query search create add save update edit delete remove get
# Operation words that are also things.
by: by
operation_nouns: page query view filter list search lookup patch
list_words: lst qry srch inq list page paged paging pagination search query find all filter select
sure_list_words: list search find
id_verbs: query search create update cancel
get_words: get fetch retrieve describe read show view detail details info one lookup
create_words: create add new insert save
update_words: upd chg update edit modify patch save
delete_words: delete remove del destroy
me: me viewer myself self current whoami profile
my: me my user self mine current
privileged: admin internal
people: user person employee staff staffmember teammember member agent account technician worker teammate operator
probes: count check validate validation exist exists permission allowed new
responsible: assignee owner lead
person_roles: >-
  assignee assigned assignedto owner author creator createdby createby updatedby updateby modifiedby lead leader manager
  reporter requester requestedby submitter submittedby approver approvedby reviewer reviewedby member watcher
  follower participant attendee organizer responsible supervisor handler operator user closedby completedby
  assigneduser collaborator custodian technician assignedby subscriber stargazer borrower applicant auditor caller openedby resolvedby
# With `_id` after it, one of these is a member of the staff, where no resource has its name.
staff_roles: >-
  assignee owner manager agent rep salesperson technician tech engineer mechanic inspector worker keeper steward advisor
  adviser coordinator dispatcher planner clerk cashier officer analyst consultant instructor trainer coach
  supervisor approver reviewer author creator attorney lawyer doctor physician nurse vet dentist therapist stylist
  teacher tutor driver courier photographer designer editor recruiter interviewer rep salesrep seller chef waiter

# Schemas' names
type_affixes: >-
  vo dto bo po do entity model schema response resp res out output read public detail details summary item
  list base simple brief meta info data object resource view full compact short lite ref reference result
  with serializer bean basic
type_prefixes: entity model biz simple simplified private base full minimal nullable public short compact sys tb t get list

# Replies
item_holders: node resource source document doc item record
item_facts: fullurl search score
keyed_wrappers: jsonrpc entry
counts_rows: count
row_tags: type url
reference_values: value
reference_facts: link href displayvalue
reference_endings: ref reference fk
own_addresses: url self href resourceuri selfurl selflink
link_holders: links
link_objects: urls
page_turners: next previous offset limit
value_leaves: name fullname label
derived_endings: dicttext
meaning_endings: dicttext text name label display desc str cn
holders: data items results records rows list content value values result entries entry elements objects embedded edges nodes hits payload body response d page
# Reads whose reply is one record, though it may hold a list.
reports: summary report stat stats statistic overview dashboard total breakdown setting config statement balance cart
side_lists: errors warnings messages links included facets sort columns aggregations
side_objects: meta metadata head header links paging pagination pager error status
call_words: ret rtn rsp resp response result res rc rm err error req request trace txn biz sub return status server api
statuses: success ok code errcode msg
envelope: >-
  code msg message success ok status error errors errcode errmsg errorcode errormsg errormessage meta metadata links
  object kind etag requestid traceid timestamp time took warnings warning included jsonapi odatacontext odatacount
  odatanextlink first last empty number sort pageable size current self href url uri responsemetadata
  numberofelements searchcount optimizecountsql countid maxlimit incompleteresults start end facets type
  startat maxresults startrow endrow done link resourcetype typename
paging_words: page pages total count limit offset cursor next previous prev more paging pagination token skip
body_wrappers: body input request payload
field_wrappers: attributes relationships fields properties data node spec embedded metadata
noise: links self href etag nodeid odataetag odataid odatatype odatacontext params searchvalue livemode delflag avatar

# Fields
keys: id uuid guid pk sid gid uid oid sysid objectid
identifier_endings: number no num nbr nr cd code key sku slug sn ref reference handle
identifiers: >-
  number no code key sku slug sn reference handle login username email emailaddress plate licenseplate licenceplate plateno
  platenumber registration vin isbn barcode serial serialnumber serialno assettag tagname identifier
  confirmationcode confirmationnumber trackingcode bookingcode bookingref bookingreference referencecode
serials: no number sn
# What a plate is of. A pass or a fine only cites one.
vehicles: vehicle car truck van bus lorry trailer taxi motorcycle bike fleet unit asset
plates: plate licenseplate licenceplate plateno platenumber
premises: listing property house home building site premise unit apartment flat
things: item product part article material equipment asset tool machine category type service sku stock good code
person_facts: gender sex age birthday dateofbirth idcard
person_nouns: carer nanny cleaner therapist beautician photographer courier engineer student pupil teacher coach doctor nurse patient driver resident guest visitor candidate
catalog_codes: sku isbn vin barcode plate licenseplate licenceplate plateno platenumber
registrations: registration registrationnumber tailnumber hullnumber fleetnumber callsign
subjects: title subject
line_nouns: item line detail
contacts: phone mobile email
head_counts: guests people num count seats attendees
staff_facts: role specialty speciality extension jobtitle shift team department territory
side_amounts: tip bonus commission deduction tax discount deposit deductible
flag_openings: is has
code_endings: id code
clock_names: curfew cutoff opening closing hours schedule slot
time_zones: utc gmt
moment_openings: start end begin finish expire expiry pay paid order submit login modify modified publish close open due cancel complete
# By a field's last word and the letter, or by the letters alone.
letter_codes:
  am: morning
  pm: afternoon
  gender_m: male
  gender_f: female
  sex_m: male
  sex_f: female
  priority_h: high
  priority_m: medium
  priority_l: low
flag_endings: flag yn ind
versions: version lockversion rowversion revision
models: species breed merchant make model brand brandmodel goodsname itemname productname
stocks: stock onhand instock
ratings: rating score stars star
commands: action command operation op operate
labels_not_unique: name type path filename
not_numbers: version openinghours openhours officehours businesshours workinghours storehours
currency_fields: currency currencycode
dictionary_values: dictvalue itemvalue dictcode
dictionary_labels: dictlabel itemtext itemlabel dictname
not_identifying: phone mobile zip postal post country currency area status error type category language region city state room seat floor house version page line
handles: login username slug handle name key code email
numbers: number index iid no num
labels: name title displayname subject realname nickname summary label headline fullname hostname filename titlerendered nametext
lookup_labels: email username slug
streets: addressline1 address1 street addressstreet streetaddress addressaddress1
person_labels: fullname realname displayname nickname name login username
whole_names: name fullname
given_names: namefirst namegiven firstname givenname fname forename
family_names: namelast namefamily lastname familyname surname lname
states: status state stage phase enabled active
decisions: result decision outcome resolution action verdict event transition
opinions: opinion feedback message
periods: period window slot schedule time
kinds: type kind
grades: category priority urgency severity level tier role
outcomes: result outcome
roles: role type kind
parents: parent
tags: label tag
texts: body text
remarks: reply remark remarks note notes memo comment
reasons: reason
notes: comment note reply
days: date
day_endings: ["on"]
openings: start starts begin pickup checkin in from arrival departure
# The word in the name of a period's start, and those that take its place in the name of its end.
period_pairs:
  start: end finish
  starts: ends
  started: ended finished
  begin: end
  from: to until
  arrival: departure
  departure: arrival
  in: out
  checkin: checkout
  pickup: return dropoff
leavings: departure checkout out
period_ends: start end begin open close
deadlines: due end ends expire expires expiry out deadline
bookkeeping: >-
  sortorder sortkey pinorder displayorder delflag etag rowversion lockversion
  sysupdatedon sysmodcount updatedat updatetime updateby createby gmtmodified modifiedat isdeleted deleted deletedat version
moments: >-
  created updated modified timestamp createtime updatetime createdtime updatedtime creationtime gmtcreate
  gmtmodified lastmodified datecreated dateupdated
times: time
not_moments: full part lead wait cook prep travel run response processing total elapsed
moment_endings: at timestamp datetime ts
deeds: paid completed closed
created: createdat created createdon createddate createdtime createtime createdate creationdate creationtime datecreated gmtcreate createddatetime insertedat
scheduled: startsat startat starttime scheduledat scheduledfor date datetime start begintime occurredat
not_main_times: period updated update modified deleted closed archived canceled cancelled birth birthday dob last end ends expires expiry expire due paid completed expect expected current trial by
money: fine amount price cost fee total subtotal balance salary rate revenue tax discount deposit rent charge budget bonus wage premium deductible reserve commission deduction freight payout tip fare retainer allowance spend refund surcharge levy
money_phrases: ordervalue contractvalue dealvalue dayrate weekrate monthrate hourrate nightrate creditlimit spendinglimit
takings: sale earning takings proceed due saving
quantities: hours quantity qty weight percent percentage
counts: day month year week type count number num quantity qty hours days minutes lessons items pages seats percent limit rows time
currency_units: USD EUR GBP CNY JPY
formats:
  email: email emailaddress mail
  phone: phone mobile telephone tel phonenumber phoneno cell fax mobileno
  url: url uri href link urls
  prose: description body note notes comment remark remarks text content message reason memo bio desc feedback instructions reply

# Arguments
searches: q query search keyword keywords searchterm term searchtext searchkey searchvalue text kw
every: all any
filter_wrappers: filter filters where params criteria condition
other_times: updated modified changed
authors: author creator
affirmative: ["yes", "true", y, t]
negative: ["no", "false", n, f]
argument_prefixes: new body
linking_verbs: assign unassign reassign allocate bind attach
# After a word such as `modify`, these add nothing to what is changed.
parts: attribute attributes property properties batch bulk
setting_verbs: set change edit update
creating_verbs: post send place submit register
excludes: exclude hide only
# A switch that opens with one of these leaves the rows as they are, or leaves some out.
not_narrowing: exclude hide expand embed return fetch load use enable need no skip force exact case sort order
subset_fillers: only just is list
# Said of a few rows, these mean nothing that lasts, or what the rows' own fields tell better.
not_subsets: >-
  asc desc ascending descending reverse count total recursive cascade deep verbose minimal compact full detailed brief simple paged paging
  page fuzzy cache isnull null unassigned mine my me recent latest top popular random suggest suggestions autocomplete
  options select tree export today upcoming batch bulk
includes: include show with
hidden_rows: closed archived inactive completed disabled done cancelled canceled resolved expired all
bounds:
  gte: gte ge min minimum from start begin
  lte: lte le max maximum to
  gt: gt after since
  lt: lt before until end till
contains_words: contains icontains like
exact_words: eq exact iexact equals filter
time_words: date time day at on datetime
technical: fields expand include select sort order orderby ordering format pretty callback idempotencykey requestid updatemask validateonly dryrun sudo typecast
logic: and or not onconflict columns
paging_prefixes: sysparm pagination paging pager
page_sizes: perpage pagesize limit size maxresults top pagelimit maxitems take count rows first maxrecords max maxrows maxcount pagelen pagelength length pgsz pgsize psize ps lim per rowcount batchsize showcount
whole_limits: top
limits: limit maxresults top perpage pagesize
pagers: page pageno pagenum pagenumber offset cursor pagetoken nexttoken
page_numbers: page pagenumber pageno pagenum pageindex current currentpage pagecurrent currpage curpage p pg pgno pgnum pn pageidx pagenr
offsets: offset skip startat startindex start pageoffset skipcount startrow firstrow firstresult startposition startpos from off
cursors: cursor pagetoken nexttoken nextpagetoken continuationtoken startcursor pagecursor pageafter after marker continue nextcursor offset
last_keys: lastid startafter startingafter afterid sinceid after
next_cursors: nextcursor nextpagetoken nexttoken continuationtoken endcursor aftercursor nextmarker marker pagetoken continue cursor after offset next
next_links: next linksnext nextlink nexturl nextpageurl odatanextlink nextpage nextpageuri nextrecordsurl
more: hasmore hasnext hasnextpage more moreresults
last: last islast islastpage
# Beside rows that have no pages, more of these than of rows means that some are missing.
row_counts: count cnt n num number
page_counts: totalpages pagecount pages lastpage numpages totalpage
# Not `count`, which is as often the size of the page as of the whole.
totals: total totalcount totalelements totalitems totalresults totalrecords totalrows totalsize totalentries odatacount recordcount numfound totalresult recordstotal totalcnt totcnt totalnum tot

# What descriptions say, as patterns over lower case
means: '\b(?:is|means|for)\b'
no_value: 'unspecified$'
last_joint: '\s+(?:and|or)$'
operator_value: '(?<![\w.])eq\.\S'
about_me_alone: '^(?:the )?(?:current|authenticated|signed.in|logged.in) user\.?$'
resource_name: 'resource name|\w+s/\{?\w+\}?(?:\W|$)'
creating_summary: '^(?:create|add)s? (?:an?|new) '
adding_summary: '^(?:add|append|attach)s? '
not_a_gloss: '^(?:to|and|or|through|if|when|by|per|days?|hours?|minutes?|seconds?|characters?|items?|based|digits?)\b'
unix: 'unix|epoch'
duration: 'duration|how long|number of'
milliseconds: 'milli|\bms\b'
moment_format: 'yyyy-mm-dd.?.?hh|rfc ?3339'
day_format: 'yyyy-mm-dd'
month_format: 'yyyy-mm(?![-\w])'
all_in_cents: '\b(?:amounts|prices|money|monetary)\b[^.]*\b(?:cents|pence|minor (?:currency )?units?|smallest (?:currency )?unit)'
stated_dictionary: '\bdict(?:ionary)?(?: type)?[ :=`]+([a-z]+(?:_[a-z]+)+)'
clock_format: 'hh:mm|(?:如|e\.g\.,?|such as) ?\d\d:\d\d(?![\d:])'
yes_or_no: '(?<![a-z/])y ?(?:/|or|或) ?n(?![a-z/])'
one_or_zero: '^\W*1 (?:if|when)\b|(?<![\d/])(?:0 ?/ ?1|1 ?/ ?0|0 or 1|1 or 0)(?![\d/])'
decimal: '\bdecimal\b'
fuzzy: 'partial|contain|substring|fuzzy|part of|\blike\b'
widens: '^(?:whether to |also )?includes?\b|prioriti[sz]e|\bexclud|comma|\bsort'
exclusive: 'exclusive|not includ|strictly'
a_count: '\bnumber of\b|how many'
inclusive: 'inclusive|on or (?:after|before)|at or (?:after|before)|earliest|latest'
whole_update: 'replaces? the (?:whole|entire|full)(?! (?:list|set|array))|full replace|(?:omitted|left out)[^.]* (?:cleared|reset)'
partial_update: 'partial|(?:omitted|missing|absent) \w+ (?:are|stay|remain|keep) (?:left alone|un|as|the|kept)|changed fields|fields only|only (?:the )?(?:fields|attributes|properties)|left unchanged|not (?:sent|provided|given) (?:are|stay|remain) (?:un|the same|kept)'
aside: '^\W*(?:note|warning|important|deprecated|beta)\W*:'
deprecated: '^\W*deprecated'
stated_default: 'defaults?(?: value)?(?: to| is|:)\s*[`"'']?([\w-]+)'
stated_maximum: '(?:max(?:imum)?|at most|up to|between \d+ and)\D{0,20}(\d{2,4})\b'
counts_from_zero: 'zero.(?:based|indexed)|\b0.(?:based|indexed)|(?:from|at) (?:0|zero)\b'
counts_from_one: '\b(?:1|one).(?:based|indexed)|(?:from|at) (?:1|one)\b'
agent_noun: '(?:er|or|ist|ian|ant)$'
a_cited_number: '^(?:the )?(?:\w+ ){1,2}number\.?$'
owed_if_negative: '\b(?:negative|below zero)\b(?:(?!\b(?:we|credit|positive)\b)[^.;,]){0,40}\b(?:owes?|owing|arrears|in debt|overdrawn)\b'
a_scale: '\b(?:from|between) \d+\b.{0,25}\b(?:to|and) \d+\b'
opens_with_a_truth: '^\W*(?:true|false)'
is_required: '\b(?:required|needed) (?:for|by|with|when|if)\b'
submitting_summary: '^(?:submit|record|leave|give|add|post|send)s? '
# For a name that no list above has. These are matched against `its words: its description`.
is_page_numbers: '^(?:\w+ page|page (?:idx|nr|no)):|: (?:the )?(?:\d-based |current )?page (?:number|index|to)|: which page'
is_page_sizes: '^page (?:rows|length|len|count):|^\w+ per page:|: .{0,40}(?:per page|page size)|: (?:the )?max(?:imum|\.)? number of'
is_offsets: ': .{0,40}to skip|: (?:the )?(?:zero-based )?(?:offset|index of the first)'
is_cursors: ': .{0,60}\b(?:cursor|(?:page|continuation) token|from (?:the|a) previous (?:page|response))'
is_next_cursors: '^next (?!page:|link|url)\w+:|: .{0,40}(?:cursor|token) (?:for|of|to).{0,20} next page'
is_totals: ': (?:number of )?(?:matching|all) (?:rec|row|item|result)|^total (?:num|number|hits|matches|found):|: (?:the )?total (?:number|count) of (?!pages)'
is_more: '^(?:has|is) (?:more|truncated)\b|^more \w+:|^truncated:'
about_me: 'who ?am ?i|(?:current|authenticated|signed.in|logged.in) (?:user|person|account|member)'
listing_summary: '^(?:list|search|browse)(?:es|s)? '
updating_summary: '^(?:update|amend|edit|modify|change)s?\b'
deleting_summary: '^(?:delete|remove)s?\b'
type_tag: 'rest resource|kind of resource|type of (?:the )?(?:object|resource)|object.s type'
trigger: '\b(?:when|whenever|if|use (?:it |this )?(?:to|for))\b'
payment_cards: 'cv[vc]|credit|debit|\bpan\b|bank|payment|billing'
limited_range: '(?:at most|max(?:imum)?|up to|no more than|within)\D{0,12}\d+ (?:days|weeks|months)'
secret_names: 'password|passwd|secret|token|api[ _-]?key'
equals: ' is |\s?[=:]\s?'
cursor_words: 'cursor|token|opaque'
address_words: '\bur[li]\b|\blink'
reading_summary: '^(?:gets?|lists?|search(?:es)?|quer(?:y|ies)|finds?|fetch(?:es)?|retrieves?|returns?|shows?|describes?|looks? ?up|counts?|checks?|filters?|reads?|views?|downloads?)\b'
# Fewer verbs than above: a POST may well check a guest in, return goods, or list a house.
searching_summary: '^(?:gets?|lists?(?! an? (?!.*''))|search(?:es)?|quer(?:y|ies)|finds?|fetch(?:es)?|retrieves?|describes?|looks? ?up|counts?|filters?|returns? (?:an? |the )?(?:list|page|number|count))\b'
writing_summary: '\b(?:and|or|then) (?:create|update|delete|remove|replace|save|send|mark|lock|assign|book|hold|reserve|claim|cancel)|\btoken\b'
key_heading: '^(?:the )?(?:\w+ ){0,2}(?:id|identifier|primary key)\b'
names_a_key: '\b(?:ids?|identifiers?|primary key)\b'
# The word before an API key. This pattern is matched against the text as it is written.
key_prefix:
- >-
  (?i:prepended|prefix(?:ed)?|preceded)(?: it| the \w+)?(?: with| by)?(?: the (?:word|string))?:?\s*["'`]([A-Za-z][\w-]*) ?["'`]
- >-
  (?:^|["'`:(]\s*|\s)((?i:bearer|token|apikey|api-key|key|ssws))\s(?:[<{\[$]|YOUR|(?i:xxx))
currencies:
  thousand: '\bin thousands\b|\(thousands\b'
  million: '\bin millions\b|\(millions\b'
  USD: '\busd\b|dollars|\bus cents'
  EUR: '\beur\b|euros|euro cents'
  GBP: '\bgbp\b|pounds sterling|pence|\bpounds\b.*\((?:\w+ )?(?:amount|price|cost|fee|rent|total)\)$'
  CNY: '\bcny\b|\brmb\b|yuan'
  JPY: '\bjpy\b'
minor_units:
  money: '\bcents\b|pence|minor (?:currency )?units?|smallest (?:currency )?unit|\bminor\)'
units:
  '%': 'percent|\bpct\b'
  minutes: '\bin minutes|minutes\)|\bmins?\)$'
  hours: '\bhours\b'
  days: '\bdays\b'
  seconds: '\bin seconds|seconds\)'
  months: '\bmonths\b'
  km/h: 'km/h'
  litres: 'lit(?:re|er)s'
  kg: '\bkg\b|kilograms'
  grams: '\bgrams\b'
  GB: '\bgb\)$'
  MB: '\bmb\)$'
  km: '\bkm\b|kilomet'
  miles: '\bmiles\b'

# Grammar
plurals:
  people: person
  children: child
  men: man
  women: woman
  indices: index
  analyses: analysis
  movies: movie
  cookies: cookie
  caches: cache
  buses: bus
  aliases: alias
  shelves: shelf
  quizzes: quiz
  menus: menu
  skus: sku
  criteria: criterion
# Too general to stand for a resource whose name they end.
vague_nouns: stock period date day left mirror entry type status state key name information record time link count request log set method setting info event item line var watch
weekdays: monday tuesday wednesday thursday friday saturday sunday
not_plural: stats series news species dns sms gps ios alias canvas analytics was has is does
read_verbs: list get show find search fetch retrieve return read view query browse describe
determiners: individual a an the all one single specific new existing this that any every given specified your my
noun_fillers: enquiry inquiry lookup search sheet register master entity entities record detail information info list data object
function_words: >-
  for of by to in from with on at as and or that which who whose when where whether if is are was were be has have can
  will not no per into without about across against within under via waiting using matching this it its than only after before
not_headings: pounds comma-separated id ids identifier deprecated optional required unix timestamp iso decimal true false null defaults read-only unique uuid e string local percent inclusive two-letter
not_nouns: annual monthly weekly daily hourly including excluding
unit_endings: months years gb mb tb kg km kwh mins minutes grams
outward_particles: out off down
# Initials that are also words.
plain_initials: am an as at be by do go has he his hi id if in is it its me my no of oh ok on or pm so to up us was we yes
# Unless it holds a key, one of these is not about the staff.
outsiders: signedby receivedby collectedby paidby referredby donatedby neededby dueby
elsewhere: external original legacy remote foreign imported
owns_another: '^s (?!ids?$|identifier|uuid|unique|primary|key|reference|number|code|own)\w'
key_fillers: id ids identifier uuid unique primary foreign key reference
stating_verbs: declare indicate show say flag
verb_fillers: action function entity
particles: in out up off on down back over
phrasal: move check sign log turn clock hand switch
recording_verbs: record register log enter
naming_verbs: register add create new log open raise enrol enroll
light_verbs: invoke mark set make put do perform add create update change edit modify post get delete remove patch
abbreviations:
  qty: quantity
  amt: amount
  num: number
  "no": number
  desc: description
  addr: address
  dept: department
  dob: date_of_birth
  tel: phone
  acct: account
  adj: adjustment
  agt: agent
  appt: appointment
  avail: available
  avg: average
  bal: balance
  bkg: booking
  cat: category
  chg: charge
  cmt: comment
  cnt: count
  ctry: country
  curr: currency
  cust: customer
  dest: destination
  disc: discount
  doc: document
  dur: duration
  emp: employee
  eqp: equipment
  equip: equipment
  est: estimated
  exp: expiry
  grp: group
  hrs: hours
  lic: licence
  lim: limit
  loc: location
  lvl: level
  mbr: member
  mfr: manufacturer
  mgr: manager
  mob: mobile
  msg: message
  mth: method
  mtd: method
  opn: opened
  ord: order
  org: organization
  pct: percent
  pmt: payment
  pri: priority
  prio: priority
  prod: product
  proj: project
  rcvd: received
  recv: received
  ret: return
  rsn: reason
  sched: scheduled
  src: source
  stk: stock
  supp: supplier
  svc: service
  tkt: ticket
  tot: total
  txn: transaction
  usr: user
  val: value
  sev: severity
  veh: vehicle
  vend: vendor
  whs: warehouse
  whse: warehouse
  wt: weight
  yr: year
# Short forms of the words that say what kind of field it is. A name is read with these written out.
short_forms:
  nm: name
  nme: name
  dt: date
  dte: date
  tm: time
  dttm: datetime
  dtm: datetime
  cd: code
  nbr: number
  nr: number
  stat: status
  sts: status
  typ: type
  amt: amount
  prc: price
  dsc: description
  descr: description
  txt: text
  rmk: remark
  flg: flag
  ph: phone
  phn: phone
  eml: email
  crt: created
  upd: updated
  strt: start
  frm: from
# Only before a word for a time.
short_times:
  st: start
  beg: begin
# Names of few vowels that stand for no word of their description.
plain_short_words: ttl qty by sku url uri sms gps ip pdf vat mpg kg km gb mb tb kwh ms ts sn pk fk
field_synonyms:
  assignee: assigned_to assigned
  assignees: assignee assigned_to assigned
  state: status
  status: state
  createdby: creator author
  dateofbirth: birthday born
  phone: phone_number
  email: email_address
  duedate: deadline
  dueon: deadline
  dueat: deadline
# Things that are made by a verb of their own.
making_verbs:
  booking: book
  reservation: book reserve
  appointment: book schedule
  enrollment: enroll enrol
  enrolment: enrol enroll
  registration: register
  subscription: subscribe
  loan: lend
  rental: rent
  assignment: assign
  donation: donate
  application: apply
update_verbs: update amend edit change modify
kind_verbs:
  create: create
  update: update
  delete: delete
  add: add
  remove: remove
state_verbs:
  open: reopen
  opened: reopen
  active: activate reactivate
  inactive: deactivate
  cancelled: cancel
  canceled: cancel
  paid: pay
  sent: send
  done: finish complete
  complete: complete finish
  completed: complete finish
  void: void
  in_progress: start
  on_hold: put_on_hold hold pause
  hold: put_on_hold hold
  hidden: hide
  frozen: freeze
  withdrawn: withdraw
  sold: sell
  lost: lose
  read: mark_read
  won: win
  fulfilled: fulfil fulfill
  approve: approve
  reject: reject
  accept: accept
  decline: decline
  deny: deny
  close: close
  reopen: reopen
  cancel: cancel
undoing_verbs:
  pause: resume
  suspend: reinstate resume
  block: unblock
  disable: enable
  deactivate: activate reactivate
  retire: reactivate
opposites:
  active: deactivate
  enabled: disable
  disabled: enable
  archived: unarchive
  locked: unlock
  approved: reject
  accepted: decline
  published: unpublish
  blocked: unblock
  pinned: unpin
  starred: unstar
  suspended: unsuspend reinstate
  paused: resume
  closed: reopen
  completed: reopen
  done: reopen
  hidden: unhide
  muted: unmute
  flagged: unflag
  frozen: unfreeze

# Whether an operation reads or acts
reading_words: qry srch get list search query find page fetch retrieve describe lookup count detail details info filter
destroying_words: delete remove purge destroy drop wipe revoke reset cancel rollback disable
paying_words: pay payment payments payout refund transfer transfers charge
secrets: secret secrets token tokens credentials password env
plain_reads: search
getting_words: get describe retrieve
acting_words: >-
  upd chg create add insert update edit modify set put save delete del remove purge destroy drop wipe clear flush revoke reset
  cancel rollback disable enable activate deactivate send resend start stop restart reboot shutdown kill terminate
  login logout signout logoff install uninstall exec execute run trigger invoke approve reject confirm submit publish
  unpublish subscribe unsubscribe invite kick ban unban block unblock lock unlock archive unarchive restore rename move
  merge close reopen pay refund transfer charge suspend resume pause rotate regenerate renew assign unassign attach
  detach deploy upload import sync mark leave join accept decline register unregister change toggle switch grant
  reload upgrade migrate erase truncate withdraw void expire
# Acting words that as often name a thing that is read.
acting_nouns: >-
  run trigger block lock archive merge pay refund transfer charge deploy upload import sync mark leave change switch
  grant set put update invite login start stop install register upgrade drop ban move close

# Templates of an operation's first examples
list_examples: ["list the {it}{of}", "show the {it}{of}", "show all {it}{for}", "what {it} {have}", "get my {it}{of}"]
get_examples: ["get this {it}{of}", "show the details of one {it}{for}", "look up that {it}{of}"]
method_verbs: {get: get, post: create, put: update, patch: update, delete: delete, head: check, options: check, trace: check}
example_verbs:
  create: create add
  update: update change edit
  delete: delete remove

# What the importer reads in a field's name or description.
# A description that says which row, or which person, a number stands for.
describes_a_row: '^(?:the |an? )?(?:\w+ ){1,2}(?:who|whose|that|which)\b'
describes_a_person: '^who\b|\bwho\b'
# Names of sums that lack the usual words for money.
money_names: '^(?:(?:net|gross|vat|gst|paid|outstanding|owed|owing|debt|arrears)|\w+ (?:profit|payment)|profit|(?:annual|monthly|total|insured|estimated|sale|market) value)$'
# How a whole source names its currency, where the name has other meanings too.
source_currencies:
  money: '\b(?:cad|aud|nzd|sgd|hkd)\b|(?:canadian|australian|zealand|singapore|kong) dollars'
  GBP: '\b(?:amounts|prices|money|fees|costs)\b[^.]{0,20} pounds\b|£'
# Units that end a name, and a unit that a description states by itself.
units_in_names: cm mm m kw kwh mw lb sqm sqft
money_endings: minor cents pence fen usd eur gbp cny
# The ends of a scale, which are not its only values.
scale_ends: '\b(?:most|least|highest|lowest|best|worst)\b'
month_names: '\b(?:month|period)\b'
sizes:
  xs: extra_small
  s: small
  m: medium
  l: large
  xl: extra_large
  xxl: extra_extra_large
# A figure that only bounds another, or is a part of it.
lesser_figures: '^(?:min|max|minimum|maximum|safe|safety|reorder)\b|\blimit$|^(?:paid|net|vat|gst)$'
# An argument that gives a field its next value.
destinations: to target
# After this, a word such as `show` is a part of what is done.
denials: ["no"]
# A state that is named for what is to be done next.
awaits: '^(?:pending|awaiting|waiting|needs|ready|to be) '
# A list of the rows that are free, and what one of them is called.
lists_vacancies: 'availab|\bfree\b|vacan'
vacancy_words: vacancy availability available free vacant
