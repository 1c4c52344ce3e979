# Everyday English, for reading requests about resources. Nothing here belongs to one system.

function_words: >
  lol haha
  a an the this that these those my our your his her their its me us you him them it i we he she they
  's 'm 'd 'll 've 're 't s im ive whats whos thats wheres hows whens theres lets
  is are was were be been being am do does did have has had having can could will would shall should may might must
  and or but so then than as while where which who whom whose what how whether of in on at to for from by with
  about into onto up down out off over through within across along around against per via back
  some any all each every both either there here now just also too very really still already yet ever even again
  please pls plz thanks thank thx hi hello hey ok okay oh ah um hmm well kindly sorry oops actually wait hang btw
  one ones yes yeah right currently quickly quick

articles: a an the of

# As a part of a name, it has no synonyms: a fleet number is no phone.
wide_heads: number

# At the end of a field's name, they only say what type of value it holds.
types_of_value: date time count flag for days

not_of_the_word: '^(?:is|has) | (?:at|on|id)$'

abbreviations: {no: number, num: number, nr: number, nbr: number}

# An order opens with its verb, which is no subject of another.
verb_of_an_example: '^[a-z]{2,}(?<!ed)(?<!ing)(?<![^s]s)(?= (?!(?:[a-z]+ |\d+ )?(?:is|are|has|have|had|was|were|can|will|wants|needs|now|just)\b))'

# A grade or a blood group may end in one.
signs: {"+": plus positive pos, "-": minus negative neg}

# The words before a verb that has a subject, and so tells what someone did: "what has he filed". A name is x.
before_a_deed: '\b(?:has|have|did) (?:he|she|they|we|you|i|x)(?: ever| already)?$'
# Or it is asked who did it, and an object follows.
asks_for_a_doer: '\bwho(?:.?s| has| have)?$'

# They ask for a row's phone numbers and email addresses.
contact_words: contact_details contact_info contact_information

contact_names: contact contact_name contact_person

due_words: due

# They stand for the rows that take place at an hour.
diary_words: diary calendar agenda schedule

# What any trade may call the people who work for it, and those whom it serves.
staff_words: staff staff_member employee crew team
customer_words: customer client

# Small words that are first names too.
small_names: will may

# What makes another word of the same root: cleaner, cleaning.
root_ending: '(?<=[a-z]{4})(?:ers?|ors?|ing|ists?)$'

key_words: id identifier

# What a row's label is called, whatever its field.
label_words: name title

# They say only what kind of verb it is.
generic_verbs: create add new update edit change modify set delete remove

negators: not non

conjunctions: and or but

# They stand for a row's main amount of a kind.
amount_words:
  weight: heavy weigh
  money: money cost spend spent spending amount worth value

titles: dr mr mrs ms miss mx prof professor sir madam doctor

# They carry no condition, so a request loses nothing if they are passed over.
light_words: >
  quid bucks lists missed_call look_after looks_after looking_after sat_in logged
  on_our_books on_file on_the_system in_the_system at_the_mo so_far to_date past_and_present past_and_future past_and_upcoming past_or_present inclusive ie on_the_shelf
  onwards onward directory roster lineup firmwide companywide the_firm the_business dollar dollars pounds euros rn atm single the_team our_team the_company the_books altogether job jobs whoever whichever pay pays paying immediately recently lately please thanks quickly event events old properly simply basically originally get got gotten give gave given go goes going gone went come comes coming came see sees seeing seen saw look looking
  take takes taking took make makes made put use uses using used want wants wanted need needs needed like know tell told
  say said says think mean meant let help try happen happened occur occurred exist exists belong belongs belonging
  work works working worked doing done hold holds holding keep keeps kept sit sits sitting stand stands run runs running
  include includes including included involve involving involved list listed record records recorded file show shown
  register registered enter entered store stored support supports offer offers offered provide provides provided
  call called named meet meeting serve served cause caused share shared receive received sell sells carry carries
  live lives located based situated aged numbered set cover covers follow following
  detail details info information data overview summary rundown profile history entry entries row rows table tables
  item items thing things stuff anything something everything anyone anybody everyone everybody someone somebody people
  value values kind kinds sort type types result system database account moment present time times date day plate radar
  current actual respective respectively corresponding specific particular whole entire full complete various general
  exact exactly roughly approximately far anyway instead away ahead straight asap soon today side way lot bit able
  available possible main usual own same together alongside along well else more other another new existing
  request requests order ordered up end ended ending origin number amount level figure figures

# The stemmer would make "hourly" an hour, and "production" a product.
own_stem: '(?:hour|night|dai|week|month|quarter|year|late|current|total|direct|final|complete|official)ly|\w{3,}able|departments?|exceptions?|production|general|organ|openings?|mailing'

joined_verb: '(check|sign|log|clock|pick|drop|write|hand|top|call)(in|out|up|off|on|over)'

past_forms: >
  paid sent sold bought wrote written gave given took taken made held left lent spent won lost frozen taught driven led
  begun withdrawn hidden broken built brought chosen found flown stolen done gone seen shown kept met

irregular:
  pay: paid
  send: sent
  sell: sold
  buy: bought
  write: wrote written
  give: gave given
  take: took taken
  make: made
  hold: held
  lend: lent
  spend: spent
  win: won
  lose: lost
  freeze: froze frozen
  teach: taught
  drive: drove driven
  lead: led
  begin: began begun
  withdraw: withdrew withdrawn
  hide: hid hidden
  break: broke broken
  build: built
  person: people
  child: children
  approve: approval approvals
  cancel: cancellation cancellations cancelation cancelled canceled cancelling
  renew: renewal
  expire: expiry expiration
  fail: failure
  weight: weigh weighs weighed
  assign: assignee assignees assignment
  direct: director directors
  create: creator creation
  subscribe: subscription subscriptions
  prescribe: prescription prescriptions
  redeem: redemption redemptions
  injure: injury injuries injured
  depth: deep
  width: wide
  height: tall
  allergy: allergic allergies
  road: rd
  street: st
  avenue: ave
  department: dept depts departments
  appointment: appt appts
  quantity: qty
  minimum: min
  maximum: max
  amount: amt
  account: acct
  manager: mgr
  hour: hr hrs
  analysis: analyses
  shelf: shelves
  bring: brought
  choose: chosen
  find: found
  fly: flew flown
  steal: stole stolen
  maintain: maintenance
  admit: admission admissions
  apply: application applications
  enrol: enroll enrolled enrolling enrollment enrolment enrollments enrolments
  reserve: reservation reservations
  register: registration registrations
  inspect: inspection inspections
  ship: shipment shipments
  attend: attendance
  arrive: arrival arrivals
  depart: departure departures
  donate: donation donations

# Words that may stand for each other. A catalog that uses one is found by all.
synonyms:
  - phone telephone phone_number telephone_number mobile cell tel ph mob number contact_number
  - email e_mail email_address mail
  - date_of_birth birth_date birthday dob born birthdate
  - customer client account acct company buyer
  - employee staff worker colleague team_member
  - user member person login
  - supplier vendor provider
  - doctor physician dr clinician
  - teacher instructor tutor
  - student pupil learner
  - shop store outlet
  - product item goods article
  - invoice bill
  - issue ticket
  - task todo to_do job
  - repository repo
  - pull_request pr merge_request
  - subscription sub
  - organization organisation org
  - appointment booking visit reservation schedule appt
  - comment note remark said say reply
  - message note
  - label tag
  - category type kind class
  - status state stage
  - name title
  - description summary
  - reason why cause
  - price cost charge fee rate
  - amount total value
  - quantity qty units stock
  - salary pay wage earnings
  - due due_date deadline due_on
  - start begin starts_at start_date
  - end finish end_date expire
  - assignee assigned owner working_on responsible
  - author creator reporter created_by opened_by raised_by
  - lead leader manager head running manage
  - country nation nationality
  - city town
  - address location mailing_address postal_address
  - insurer insurance insured
  - coupon discount_code promo_code voucher promo
  - member staffed team
  - slot availability opening free open available
  - remaining left
  - contact contact_details
  - transaction history
  - collaborator contributor
  - work_order works_order job repair repair_job maintenance_request service_request
  - ticket case request incident
  - property place home house
  - tenant resident occupant renter live
  - tenancy lease rental
  - contract agreement
  - contractor tradesman tradesperson
  - vehicle car van truck
  - device equipment machine asset kit
  - technician engineer tech mechanic
  - payment receipt paid
  - expense claim expense_claim
  - leave time_off holiday vacation absence pto
  - candidate applicant
  - opening vacancy position job role
  - deal opportunity
  - lead prospect
  - course class lesson session
  - shipment delivery parcel package consignment
  - carrier courier
  - order purchase
  - purchase_order po
  - booking reservation stay
  - guest visitor
  - loan checkout borrowed borrowing
  - member patron reader
  - member membership
  - sms text
  - waitlist waiting_list wait_list waiting_entry
  - mailing_list newsletter marketing_opt_in marketing_consent email_opt_in
  - collection pickup
  - book title
  - shift rota roster
  - site branch location office venue
  - pet animal
  - donation gift
  - donor supporter
  - attendee participant delegate
  - quote quotation estimate
  - plan tier package
  - certificate certification licence license
  - expiry expire run_out runs_out lapse valid_until ends
  - severity priority urgency
  - rating score stars
  - distance mileage miles odometer
  - capacity seats places cap
  - department team division
  - job_title role position
  - postcode postal_code zip zip_code
  - last_name surname family_name
  - first_name forename given_name
  - registration plate reg number_plate licence_plate license_plate
  - specialty speciality specialism trade
  - balance credit
  - goal target
  - recurring regular repeating

# The same, for verbs and states.
verb_synonyms:
  - cancel call_off scrap kill terminate abort
  - void cancel annul
  - close shut resolve
  - reopen re_open
  - approve accept sign_off ok okay authorize authorise
  - reject decline deny refuse turn_down
  - complete finish done tick_off reach
  - pause suspend hold freeze
  - resume unpause reactivate restart unfreeze turn_on switch_on
  - power_on turn_on switch_on boot start_up
  - power_off turn_off switch_off shut_down
  - enable activate switch_on turn_on
  - disable deactivate switch_off turn_off
  - archive retire
  - send resend
  - submit resubmit
  - remind reminder nudge chase
  - pay settle charge
  - payment pay settle
  - refund reimburse pay_back money_back
  - ship dispatch
  - transfer move
  - block stuck
  - no_show missed did_not_attend did_not_show didn't_show didn't_show_up didn't_turn_up didn't_come never_showed never_showed_up never_turned_up never_came
  - in_progress started ongoing underway
  - pending waiting awaiting requested queued undecided
  - unpaid outstanding owing
  - free available vacant
  - urgent critical
  - retry charge collect
  - complete fixed repaired sorted done close
  - pay receipt receive
  - return check_in come_back came_back bring_back hand_back hand_in give_back drop_back
  - lend loan issue check_out borrow
  - check_in arrive arrived here
  - stop shut_down shut halt
  - start restart start_up
  - limit cap
  - renew extend
  - publish go_live
  - escalate bump_up
  - acknowledge ack
  - withdraw pull take_off come_off
  - deliver drop_off dropped_off
  - enrol sign_up register
  - waive write_off forgive
  - lost missing
  - failed failing broken bounced
  - hire offer
  - submit hand_in send_in
  - active live current running
  - draft unsent
  - monday mondays mon
  - tuesday tuesdays tue
  - wednesday wednesdays wed
  - thursday thursdays thu
  - friday fridays fri
  - saturday saturdays sat
  - sunday sundays sun

# What a field or a resource is, by a word in its name.
kinds:
  state: status state stage phase
  identifier: id no number code year uid uuid index zip last4
  person: >
    clinician dentist therapist surgeon physician pharmacist hygienist stylist barber groomer practitioner
    consultant counsellor counselor tutor pupil learner child parent guardian carer caregiver worker colleague
    helper assistant clerk cashier cleaner guard courier rider player referee coordinator planner buyer seller
    writer contributor translator linguist interpreter researcher scientist investigator speaker patron visitor
    traveller traveler contractor plumber electrician installer surveyor broker accountant salesperson responder
    picker packer temp
    user person people member employee staff customer client patient doctor student teacher contact owner author
    assignee creator manager lead agent operator guest applicant candidate requester reporter approver supplier vendor
    adjuster attorney lawyer recruiter rep mechanic artist curator conservator vet chef guide pilot officer analyst designer developer reviewer editor producer host organizer organiser supervisor mentor advisor inspector keeper holder recipient tenant landlord driver technician engineer volunteer donor borrower attendee resident nurse coach trainer instructor passenger subscriber sender by collaborator
  assignee: adjuster attorney recruiter rep mechanic engineer assignee assigned owner responsible lead manager handler agent technician
  worker: >
    staff employee officer clinician doctor vet nurse dentist therapist stylist practitioner provider teacher tutor
    instructor coach trainer driver guide inspector operator consultant advisor surveyor cleaner guard writer
  seller: supplier vendor carrier contractor
  holder: user holder borrower occupant tenant driver keeper
  doer: by creator author
  creator: author creator reporter requester created_by poster user operator
  money: >
    money price amount cost fee total balance rate salary wage budget revenue charge deposit bonus
    usd eur gbp cny dollar euro pound cent
  price: price cost fee rate
  total: total subtotal
  quantity: on_hand quantity qty stock count units inventory seats
  stock: stock inventory balance
  duration: hours minutes duration days
  age: age
  birth: birth born birthday dob
  weight: weight kg tonnage
  size: words pages size area capacity length height
  distance: distance mileage miles km
  rating: rating score rank stars
  due: requested required due deadline expected expires promised target
  created: created issued opened placed added submitted
  updated: updated modified changed
  start: start starts begin from arrival
  end: end ends finish until departure
  # They have a name and a phone, and are no people.
  premises: shop store branch site warehouse depot outlet campus
  place: location address room city country hometown site place region district building floor
  note: note notes remark remarks comment comments memo
  reason: reason cause note notes remark comment memo description message failure error
  department: department
  category: type category kind class
  method: method channel via
  paid: paid received raised spent
  owed: left remaining outstanding unpaid arrears balance_due owed
  free: available free spare
  balance: balance
  expiry: expiry expire valid_until valid_to ends
  personal_name: name forename surname
  limit: goal target capacity limit max maximum budget quota
  floor: reorder minimum min safety par
  on_hand: on_hand
  aim: goal target budget
  year: year
  date: date
  months: month year
  percent: percent percentage
  title: name title subject
  done: done complete completed finished reached resolved closed
  closing: returned_on returned_at closed_on closed_at completed_on completed_at resolved_on resolved_at
  assigning: assign reassign allocate
  inflow: deposit top_up restock receive increase
  outflow: withdraw consume deduct decrease
  source: from source origin
  destination: to destination target

# Codes of a state field.
states:
  ended: >
    done completed complete closed finished resolved cancelled canceled void voided paid refunded rejected declined
    expired archived deleted delivered shipped received returned merged ended terminated no_show uncollectible
    withdrawn succeeded settled written_off checked_out departed discharged fulfilled dispatched denied refused
    rescinded waived reimbursed solved collected sold lost won closed_won closed_lost converted hired graduated
    played attended missed did_not_attend dna no_access abandoned aborted called_off revoked superseded rolled_back
    lapsed forfeited redeemed dispensed repaid paid_off paid_out paid_in_full fully_paid fixed wont_fix duplicate
    retired scrapped disposed decommissioned discontinued resigned deceased moved_out vacated signed_out handed_over
    unsuccessful disqualified churned
  pending: >
    pending submitted requested offered sent proposed awaiting waiting open in_review under_review quoted applied
    pending_approval awaiting_approval pending_review awaiting_review awaiting_decision awaiting_response
  dropped: >
    cancelled canceled void voided rejected declined denied refused rescinded deleted withdrawn draft
    abandoned aborted called_off revoked duplicate
  owed: >
    unpaid open due overdue past_due outstanding partial partially_paid part_paid issued sent
    invoiced billed owing unsettled in_arrears awaiting_payment pending_payment payment_due

# What people say for a stored value.
aliases:
  - monday mondays mon
  - tuesday tuesdays tue tues
  - wednesday wednesdays wed
  - thursday thursdays thu thur thurs
  - friday fridays fri
  - saturday saturdays sat
  - sunday sundays sun
  - extra_small xs
  - extra_large xl
  - usd dollar dollars us_dollars
  - eur euro euros
  - gbp sterling
  - united_states usa us the_us u.s. america american
  - united_kingdom uk gb the_uk britain british
  - canada ca canadian
  - france fr french
  - germany de german
  - spain es spanish
  - italy it italian
  - netherlands nl dutch holland
  - ireland ie irish
  - australia au australian
  - new_zealand nz
  - china cn chinese
  - japan jp japanese
  - korea kr korean
  - india in indian
  - brazil br brazilian
  - mexico mx mexican
  - russia ru russian
  - poland pl polish
  - sweden se swedish
  - switzerland ch swiss
  - portugal pt portuguese
  - alabama al
  - alaska ak
  - arizona az
  - arkansas ar
  - california ca
  - colorado co
  - connecticut ct
  - delaware de
  - florida fl
  - georgia ga
  - hawaii hi
  - idaho id
  - illinois il
  - indiana in
  - iowa ia
  - kansas ks
  - kentucky ky
  - louisiana la
  - maine me
  - maryland md
  - massachusetts ma
  - michigan mi
  - minnesota mn
  - mississippi ms
  - missouri mo
  - montana mt
  - nebraska ne
  - nevada nv
  - new_hampshire nh
  - new_jersey nj
  - new_mexico nm
  - new_york ny
  - north_carolina nc
  - north_dakota nd
  - ohio oh
  - oklahoma ok
  - oregon or
  - pennsylvania pa
  - rhode_island ri
  - south_carolina sc
  - south_dakota sd
  - tennessee tn
  - texas tx
  - utah ut
  - vermont vt
  - virginia va
  - washington wa
  - west_virginia wv
  - wisconsin wi
  - wyoming wy
  - ontario on
  - quebec qc
  - british_columbia bc
  - alberta ab
  - manitoba mb
  - saskatchewan sk
  - nova_scotia ns
  - new_brunswick nb
  - new_south_wales nsw
  - queensland qld

currencies: USD EUR GBP CNY CAD AUD money

# An order that opens with one of these is never answered by a read.
actions: >
  turn_off turn_on switch_off switch_on
  check_in check_out accept activate add adjust allocate apply approve archive arrange assign attach ban bill block book bump buy call cancel
  change charge chase clear clone close comment complete confirm connect convert copy correct create credit cut deactivate
  decline decrease deduct delete deliver deploy disable discount dispatch download drop duplicate edit email enable end
  enrol enroll erase escalate evict export extend fax file finish fire fix flag forward freeze generate grant hire import
  increase install invite invoice kill label lend link lock log lower mail make mark merge message migrate modify move notify
  order pause pay phone pin post postpone print promote publish purge push put raise reassign rebook record reduce refund
  register reject release remind remove rename renew reopen repair replace reply reschedule resend reserve reset resolve
  restart restore resume retry revert revoke ring save schedule sell send set share ship sign split start stop submit
  subscribe suspend swap switch sync tag terminate text transfer translate unassign unblock undo unlock unpause unsubscribe
  update upgrade upload void waive wipe withdraw write
