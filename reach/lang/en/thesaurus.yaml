# What people say for the words of business systems. It is model-written, with no system in view.
# A key is a system's word. `opposites` mean that it does not hold.
things:
  blackout: unavailable away time_off
  # people and organisations
  customer: client buyer shopper punter patron purchaser account cust guest
  client: customer account punter patron service_user
  user: person people login account member staff teammate colleague
  person: people individual contact human folk
  people: person individual contact folk
  contact: person people contact_person point_of_contact poc
  account: customer client company acct a/c
  company: business firm organisation organization org outfit corporation
  organization: organisation org company business firm institution
  organisation: organization org company business firm institution
  business: company firm organisation organization outfit
  employee: staff staff_member staffer worker colleague personnel people person team_member emp starter joiner
  staff: employee worker colleague team_member personnel staffer people crew
  worker: employee staff labourer laborer operative hand people
  member: user person people subscriber customer
  manager: boss supervisor line_manager mgr gaffer lead head
  supervisor: boss manager foreman foremen team_leader gaffer chargehand
  administrator: admin sysadmin superuser
  agent: rep representative advisor adviser operator handler staff
  representative: rep agent salesperson salespeople
  salesperson: rep sales_rep salesman saleswoman salespeople seller account_exec
  technician: tech engineer mechanic fitter installer repairman
  engineer: tech technician eng fitter
  mechanic: tech technician fitter
  developer: dev programmer coder engineer
  contractor: subcontractor sub subbie freelancer tradesman tradesperson builder
  subcontractor: sub subbie subby contractor trade
  supplier: vendor wholesaler seller distributor stockist provider
  vendor: supplier seller merchant provider wholesaler
  merchant: seller retailer shop store trader vendor
  seller: vendor merchant trader retailer
  buyer: purchaser customer client
  manufacturer: maker make brand mfr mfg oem producer
  distributor: wholesaler reseller dealer supplier
  partner: affiliate reseller associate
  provider: supplier vendor practitioner clinician doctor
  owner: proprietor keeper holder customer client
  team: group squad crew side unit
  crew: team gang squad
  group: team set circle
  department: dept team division unit section
  division: department business_unit div league
  role: position job access_level
  guest: visitor customer client diner attendee
  visitor: guest caller
  subscriber: member reader recipient customer sub
  recipient: receiver addressee payee
  beneficiary: payee recipient heir
  dependent: dependant child children kid family_member
  guardian: parent carer caregiver mum mom dad
  child: children kid youngster little_one toddler
  household: family home
  volunteer: helper vol
  # selling and stock
  product: item article goods merchandise sku line stock
  item: product article thing goods line sku
  article: post story piece item
  variant: variation version option sku
  catalog: catalogue range product_list
  category: type kind group class section cat
  brand: make label marque manufacturer
  bundle: kit pack package combo set
  order: purchase sale job
  sales_order: order sale customer_order
  purchase_order: po p.o. supplier_order order
  purchase: buy order spend
  requisition: req request purchase_request
  line_item: line item row position
  order_line: line item line_item order_item
  sale: order transaction purchase deal invoice
  cart: basket bag trolley
  basket: cart bag trolley
  wishlist: wish_list saved_items favourites favorites
  quote: quotation estimate bid proposal tender
  quotation: quote estimate bid
  estimate: quote quotation costing bid
  proposal: pitch bid offer quote
  bid: offer tender
  tender: bid rfp rfq
  offer: deal bid proposal
  coupon: voucher promo_code discount_code code promo
  voucher: coupon gift_certificate token code
  gift_card: gift_voucher gift_certificate giftcard voucher
  promotion: promo offer deal special sale
  price_list: pricelist rate_card tariff price_book
  return: rma send_back returned_item
  review: rating feedback testimonial write_up
  store: shop branch outlet location site
  shop: store outlet branch
  branch: office location site shop store
  register: till checkout cash_desk pos
  terminal: card_reader card_machine till pdq
  inventory: stock goods supplies stock_level
  stock: inventory goods supplies
  stocktake: stock_take stock_count stock_check inventory_count cycle_count
  adjustment: correction tweak adj
  movement: move transfer
  warehouse: depot store stockroom dc distribution_centre distribution_center wh
  bin: shelf shelves slot bay location
  batch: lot run
  lot: batch plot
  pallet: skid plt
  reward: perk prize bonus
  warranty: guarantee cover
  # sales and marketing
  lead: prospect enquiry inquiry potential_customer
  prospect: lead potential_customer
  opportunity: deal opp oppty sale
  deal: pipeline opportunity opp sale
  pipeline: funnel build workflow
  campaign: promotion mailshot mailing blast drive appeal
  audience: list segment mailing_list
  segment: audience group cohort
  advertisement: ad advert commercial
  newsletter: mailing mailshot bulletin eblast
  inquiry: enquiry question query request
  enquiry: inquiry question query request
  referral: recommendation introduction intro
  territory: patch region area turf
  survey: questionnaire poll feedback_form
  response: reply answer submission
  submission: entry response
  # money
  invoice: bill inv
  bill: invoice check tab
  credit_note: credit credit_memo cn
  payment: remittance transaction pmt pymt collect collected
  refund: money_back reimbursement repayment
  charge: payment fee cost
  transaction: txn trans tx payment entry
  transfer: wire move xfer payment
  payout: payment disbursement settlement withdrawal
  disbursement: payout payment outlay
  deposit: down_payment bond pay_in
  withdrawal: cash_out drawdown
  receipt: proof_of_purchase slip stub
  expense: spend spending cost outgoing expenditure claim
  expense_report: expense_claim expenses claim
  reimbursement: repayment refund expense_claim
  budget: allowance allocation spending_plan
  journal_entry: journal je posting entry
  ledger: books gl nominal
  statement: stmt account_summary
  bank_account: account bank bank_details
  card: credit_card debit_card plastic
  payment_method: card way_to_pay payment_option
  wallet: purse account
  loan: advance borrowing mortgage credit checkout
  mortgage: home_loan loan
  borrower: debtor customer client
  installment: instalment repayment payment
  instalment: installment repayment payment
  dispute: chargeback challenge complaint
  chargeback: dispute reversal
  mandate: direct_debit dd authorisation authorization
  subscription: sub plan membership
  plan: package tier subscription scheme
  membership: subscription plan pass sub
  receivable: debtor ar money_owed
  payable: creditor ap bill
  cheque: check chq
  fund: pot pool
  holding: position investment
  security: stock share bond instrument
  trade: deal transaction
  fine: penalty ticket late_fee
  forecast: projection prediction outlook
  cost_center: cost_centre department budget_code
  # HR
  candidate: applicant interviewee jobseeker
  applicant: candidate jobseeker
  application: app submission request
  job: role vacancy position task gig work req requisition
  job_posting: vacancy opening job_ad advert role job
  vacancy: opening job role position
  position: job role post opening
  resume: cv curriculum_vitae
  interview: screening phone_screen chat
  recruiter: headhunter talent_partner
  leave: holiday vacation time_off pto day_off absence
  time_off: holiday vacation leave pto day_off annual_leave
  absence: time_off day_off sick_day leave sickie
  holiday: vacation day_off leave
  shift: duty stint slot turn
  roster: rota schedule lineup
  schedule: rota roster timetable calendar diary
  timesheet: time_sheet timecard time_card hours
  time_entry: hours time_log logged_time timesheet
  payroll: pay_run wages payrun
  payslip: pay_slip paystub pay_stub wage_slip paycheck
  benefit: perk entitlement
  performance_review: appraisal review evaluation
  appraisal: review valuation evaluation assessment
  goal: objective target okr aim
  skill: competency ability expertise
  certification: cert certificate qualification ticket credential
  certificate: cert certification diploma
  training: course class workshop cpd
  # work, support and content
  ticket: case issue request problem query tkt
  issue: ticket bug problem defect
  case: ticket matter file issue
  incident: outage issue problem accident event
  problem: issue fault trouble
  defect: bug fault flaw snag
  bug: defect issue glitch fault
  request: req ask ticket
  complaint: grievance gripe moan
  task: todo to_do job chore action_item
  subtask: sub_task child_task step
  project: job proj engagement initiative
  program: programme scheme initiative
  milestone: checkpoint deliverable stage
  sprint: iteration cycle
  work_order: job wo ticket job_card job_sheet works_order
  activity: action task event interaction
  checklist: check_list tick_list todo_list
  workflow: process flow automation
  approval: sign_off signoff okay authorisation authorization
  queue: line backlog inbox
  comment: note remark reply
  note: comment memo remark
  message: msg text email dm
  email: mail e-mail message
  sms: text text_message txt
  conversation: chat thread convo discussion
  call: phone_call ring
  channel: room chat group
  notification: alert notice ping notif
  announcement: notice bulletin news
  reminder: nudge chaser prompt
  document: doc file paperwork paper
  file: document doc attachment upload
  attachment: file document doc upload
  folder: directory dir
  image: picture photo pic img snap
  photo: picture pic image photograph snap shot
  video: clip vid film footage
  template: boilerplate pro_forma layout
  tag: label keyword
  label: tag sticker
  post: article blog entry
  page: webpage web_page
  author: writer contributor
  report: rpt summary write_up
  record: entry row
  log: history record trail
  version: revision rev release
  revision: version rev edit
  setting: preference option config
  workspace: space team org
  # time and place
  appointment: appt booking visit slot session
  booking: reservation appointment stay res resa
  reservation: booking res resy stay hold
  meeting: call catch_up mtg sync
  event: function occasion gig show
  session: class appointment slot sitting
  slot: time opening space timeslot
  calendar: diary schedule planner
  visit: appointment call callout call_out
  waitlist: waiting_list wait_list queue standby
  attendee: guest delegate participant
  participant: attendee entrant member subject
  registration: signup sign_up enrolment enrollment entry
  speaker: presenter panellist panelist
  venue: location place hall ground
  location: site place branch premises loc
  site: location premises place website
  facility: site centre center building plant
  region: area territory zone patch
  zone: area sector region
  building: block premises bldg
  office: branch site location
  desk: workstation hot_desk seat
  # health and animals
  patient: pt client case service_user
  practitioner: doctor clinician provider doc gp therapist
  physician: doctor doc dr gp md
  doctor: doc dr gp physician medic consultant
  nurse: rn sister
  caregiver: carer care_worker aide support_worker
  therapist: counsellor counselor physio practitioner
  encounter: visit consultation appointment
  consultation: consult appointment visit
  admission: stay hospital_stay intake
  prescription: script rx scrip meds
  medication: med medicine drug tablet pill
  drug: medicine medication med
  diagnosis: diagnoses condition dx illness
  condition: illness diagnosis problem ailment
  allergy: intolerance sensitivity
  immunization: immunisation vaccination vaccine jab shot
  vaccination: jab shot vaccine vax booster immunisation immunization
  procedure: operation op surgery treatment
  surgery: operation op procedure
  treatment: therapy procedure service tx
  observation: obs vitals reading measurement
  ward: unit floor
  clinic: practice surgery health_centre health_center
  specimen: sample swab
  sample: specimen swab
  test: assay check exam lab
  analysis: analyses test assay
  result: outcome finding score
  experiment: trial study test
  reagent: chemical consumable
  instrument: analyser analyzer machine equipment
  pet: animal patient dog cat
  animal: pet beast livestock critter head
  veterinarian: vet doctor dvm
  # schools and sport
  student: pupil learner kid child children scholar
  learner: student trainee pupil
  teacher: tutor instructor lecturer educator faculty
  instructor: teacher trainer coach tutor
  trainer: coach pt instructor
  course: class module subject programme program
  class: lesson session course form
  lesson: class period session
  enrollment: enrolment registration signup sign_up
  enrolment: enrollment registration signup sign_up
  assignment: homework coursework task essay
  exam: test paper examination assessment
  assessment: test exam evaluation
  term: semester trimester
  cohort: intake year_group class
  attendance: register roll roll_call turnout
  scholarship: bursary grant award
  alumni: alum alumnus graduate grad former_student
  book: title volume copy
  patron: borrower reader member
  player: athlete footballer squad_member
  athlete: player competitor runner
  match: game fixture tie
  fixture: match game
  tournament: competition comp cup tourney
  referee: ref umpire official
  court: pitch field
  workout: session training routine wod
  stylist: hairdresser barber beautician
  service: treatment job offering svc
  # transport
  shipment: delivery parcel consignment load package
  delivery: drop drop_off shipment dropoff
  package: parcel box packet pkg
  parcel: package box packet
  consignment: shipment load delivery
  cargo: freight load goods
  container: box can ctr
  carrier: courier haulier hauler shipping_company trucker
  courier: driver rider messenger carrier
  driver: courier trucker chauffeur cabbie rider
  vehicle: car van truck lorry motor auto wagon
  truck: lorry wagon hgv rig semi
  vessel: ship boat
  aircraft: plane aeroplane airplane jet
  bicycle: bike cycle
  route: round run line
  trip: journey ride run tour
  stop: drop call waypoint
  pickup: collection pick_up uplift
  bill_of_lading: bol b/l waybill
  depot: yard base hub garage
  passenger: pax traveller traveler rider
  traveler: traveller passenger pax guest
  itinerary: trip travel_plan schedule
  baggage: luggage bag suitcase
  tour: excursion trip outing
  rental: hire let lease
  parking_space: bay spot space stall
  tire: tyre rubber
  # property and hospitality
  property: house home building place premises
  unit: flat apartment apt suite condo
  apartment: flat apt unit condo
  listing: ad advert property
  tenant: renter resident occupant lessee customer
  resident: tenant occupant
  landlord: owner lessor landlady
  lease: tenancy rental_agreement let contract
  tenancy: lease let rental
  viewing: showing tour walkthrough
  maintenance_request: repair job ticket work_order
  room: bedroom suite rm
  hotel: property accommodation lodging
  amenity: facility feature
  folio: bill tab guest_account
  housekeeper: cleaner maid room_attendant
  restaurant: eatery diner outlet venue
  menu_item: dish plate food item
  dish: meal plate menu_item
  beverage: drink bev
  modifier: extra add_on option topping
  waiter: server waitress waitstaff
  # making, building, farming, utilities
  asset: equipment kit gear device machine
  equipment: kit gear machine machinery plant tool
  machine: equipment machinery plant
  part: spare component piece
  component: part piece module
  material: supplies stock raw_material
  bill_of_materials: bom recipe parts_list
  production_order: job run works_order work_order
  work_center: work_centre workstation station cell
  plant: factory works mill site
  inspection: check audit survey walkthrough
  audit: inspection check review
  maintenance: service servicing upkeep repair
  repair: fix job
  nonconformance: ncr defect non_conformance
  change_order: variation co change
  punch_list: snag_list snag snagging punchlist
  drawing: plan blueprint dwg
  hazard: risk danger
  field: paddock plot block
  farm: holding ranch
  grower: farmer producer
  harvest: crop pick yield
  herd: mob flock
  cattle: cow beast livestock
  fertilizer: fertiliser fert
  reading: read measurement
  outage: blackout power_cut downtime interruption
  tariff: rate plan price_plan
  sensor: probe detector gauge
  charger: charge_point charging_station chargepoint
  # law, insurance, government, charities, media
  contract: agreement deal
  agreement: contract deal
  matter: case file
  attorney: lawyer solicitor counsel barrister
  hearing: court_date trial
  policy: cover coverage insurance plan
  policyholder: insured customer client policy_holder
  claim: loss case
  insurer: carrier underwriter insurance_company
  adjuster: assessor loss_adjuster claims_handler
  broker: agent intermediary
  endorsement: rider amendment mta
  permit: licence license permission pass
  license: licence permit seat
  licence: license permit seat
  violation: offence offense breach infraction citation
  citizen: resident constituent
  donor: supporter giver contributor benefactor
  donation: gift contribution
  pledge: promise commitment
  grant: award funding
  sponsor: backer funder
  episode: ep show
  track: song tune
  movie: film flick picture
  artist: musician band performer act
  publication: magazine journal title paper
  # computing
  device: machine gadget laptop phone handset
  computer: pc machine laptop desktop workstation
  server: box host machine node
  host: server box machine
  instance: vm server box machine
  virtual_machine: vm instance box
  database: db datastore
  repository: repo codebase
  pull_request: pr merge_request mr
  merge_request: mr pr pull_request
  deployment: deploy release rollout
  release: version build rollout
  environment: env stage
  alert: alarm warning page notification
  monitor: check probe
  backup: snapshot copy dump
  volume: disk drive
  credential: login password creds
  token: key api_key
  permission: access right privilege perm
  vulnerability: vuln cve security_hole weakness
  feature_flag: flag toggle switch
  integration: connector connection plugin
  webhook: hook callback
fields:
  openings: headcount
  guest_count: headcount
  # names and contact
  name: called named title known_as
  first_name: forename given_name christian_name firstname
  given_name: first_name forename christian_name
  last_name: surname family_name second_name lastname
  family_name: surname last_name second_name
  surname: last_name family_name second_name
  display_name: name screen_name shown_as
  nickname: alias known_as goes_by preferred_name
  legal_name: registered_name official_name
  username: login handle user_name user_id screen_name
  title: name heading headline called subject
  subject: title topic heading subject_line
  description: details desc summary blurb write_up
  summary: overview synopsis gist title
  body: text content message wording
  content: text body copy wording
  notes: comments remarks memo
  instructions: directions notes guidance
  reason: cause grounds explanation why
  purpose: reason aim use
  identifier: id ref reference number
  number: num nr ref
  reference: ref number code
  code: ref reference id
  email: mail e-mail email_address addy
  phone: telephone tel number mobile cell phone_number contact_number
  telephone: phone tel number landline
  mobile: cell cellphone cell_phone phone mob
  extension: ext extn
  website: site url homepage web_address
  url: link address web_address
  address: addr live located street
  street: road st rd
  city: town live based
  state: province county status
  province: state region county
  country: nation based
  postal_code: postcode post_code zip zip_code zipcode
  postcode: zip zip_code postal_code post_code
  zip: postcode post_code postal_code
  shipping_address: delivery_address ship_to deliver_to
  billing_address: invoice_address bill_to
  location: place whereabouts based located site
  latitude: lat north_south
  longitude: lng lon long
  coordinates: coords gps position
  timezone: time_zone tz
  language: lang speak spoken tongue
  locale: language lang
  date_of_birth: dob birthday born birthdate birth_date d.o.b.
  birth_date: dob birthday born date_of_birth birthdate
  age: old aged years_old
  gender: sex
  sex: gender
  nationality: citizenship citizen_of national
  salutation: title honorific
  emergency_contact: next_of_kin nok ice
  relationship: relation related
  avatar: profile_picture profile_pic photo picture
  password: passcode pw pwd passphrase
  biography: bio profile background
  # classing
  status: state stage standing progress
  stage: phase step status
  phase: stage step
  type: kind sort category
  kind: type sort category
  category: type kind sort group class
  priority: urgency importance prio pri
  severity: sev seriousness serious impact
  urgency: priority urgent
  level: tier grade band
  tier: level band plan grade
  rank: ranking position place standing
  position: rank place order
  sequence: order seq
  source: origin came_from come_from channel
  channel: source medium route
  method: way means mode
  industry: sector vertical trade line_of_business
  tags: labels keywords tagged
  outcome: result upshot
  resolution: fix solution outcome
  condition: state shape nick
  rating: stars score rated
  score: mark points result rating
  satisfaction: csat happiness happy
  sentiment: mood tone feeling
  probability: likelihood chance odds likely
  risk: risky exposure danger
  progress: percent_complete far_along completion
  percentage: percent pct per_cent share
  version: ver rev revision
  # who
  owner: owned_by belong_to responsible in_charge looks_after
  assignee: assigned_to owner handler working_on handled_by
  assigned_to: assignee owner handling working_on dealing_with
  created_by: creator author made_by raised_by added_by entered_by
  creator: author made_by created_by set_up_by
  author: writer written_by wrote
  reporter: raised_by reported_by logged_by filed_by
  requester: requestor asked_by raised_by requested_by
  approver: approved_by signed_off_by authoriser authorizer
  reviewer: checker reviewed_by checked_by
  updated_by: changed_by edited_by modified_by
  manager: boss reports_to supervisor line_manager managed_by
  sender: sent_by sent_from
  recipient: sent_to addressee receiver
  organizer: organiser host run_by
  payer: paid_by payor
  payee: paid_to recipient
  # when
  created: added made raised opened entered logged set_up
  created_at: added made raised opened entered logged date_added
  updated: changed modified edited touched amended
  updated_at: changed modified edited last_touched last_changed
  modified: changed updated edited amended
  date: day dated
  timestamp: time date
  start: begin began begun commence kick_off
  start_date: begin began begun commence kick_off first_day
  start_time: begin began kick_off
  end: finish stop until
  end_date: finish last_day until run_out
  end_time: finish until knock_off
  due: deadline needed_by expected
  due_date: deadline due needed_by due_by pay_by
  deadline: due due_date cutoff cut_off
  expiry: expiration expire run_out lapse valid_until use_by
  expiration: expiry expire run_out lapse valid_until
  expires: expiry run_out lapse valid_until good_until
  valid_until: expire expiry run_out good_until
  effective_date: start takes_effect valid_from in_force_from
  renewal_date: renew up_for_renewal
  issue_date: issued dated raised
  order_date: ordered placed bought
  purchase_date: bought purchased acquired
  delivery_date: delivered arrive arrival eta
  ship_date: shipped sent dispatched despatched went_out
  paid_at: paid settled payment_date
  completed_at: finished done completion_date wrapped_up
  closed_at: closed finished shut
  resolved_at: fixed solved sorted
  published_at: published went_live posted released
  received_at: came_in arrived got
  scheduled: booked planned set_for slated
  hire_date: start_date started joined hired taken_on
  joined: signed_up started member_since registered
  termination_date: leaving_date left last_day end_date
  last_login: last_seen logged_in signed_in last_active
  last_seen: last_active last_online last_heard_from
  arrival: arrive eta get_in land
  departure: depart leave etd set_off take_off
  estimated_arrival: eta due_in expected
  check_in: arrival arrive checkin
  check_out: departure leave depart checkout
  duration: length long last took run_time
  frequency: often interval cadence
  interval: frequency period gap cycle
  recurrence: repeat frequency
  period: term timeframe span
  term: length duration period
  hours: hrs time
  minutes: mins min
  seconds: secs sec
  year: yr
  quarter: qtr
  fiscal_year: financial_year fy tax_year
  opening_hours: opening_times business_hours open trading_hours
  lead_time: turnaround delivery_time wait
  response_time: reply_time time_to_respond latency
  delay: late lateness holdup behind
  notice_period: notice
  estimate: est guess guesstimate
  time_spent: logged hours_worked took effort
  # money
  amount: sum value total amt worth much
  total: amount sum value come_to came_to worth
  subtotal: sub_total net before_tax
  value: worth amount val
  price: cost rate charge go_for sell_for priced
  unit_price: price_each each price cost per_unit
  list_price: rrp msrp retail_price sticker_price
  sale_price: offer_price reduced_price selling_price
  cost: price spend expense outlay
  unit_cost: cost_price cost_each buy_price
  purchase_price: cost paid bought_for
  rate: price charge fee tariff
  hourly_rate: per_hour an_hour rate hourly_pay
  daily_rate: day_rate per_day a_day per_diem
  nightly_rate: per_night a_night room_rate
  fee: charge cost price
  fare: price ticket_price cost
  surcharge: extra supplement extra_charge
  balance: owe owing owed outstanding left bal
  amount_due: owe owing owed outstanding balance left_to_pay
  outstanding: owed owing unpaid left_to_pay
  amount_paid: paid received paid_so_far
  arrears: behind overdue back_rent owed
  discount: reduction markdown money_off saving disc
  tax: vat gst sales_tax duty
  vat: tax sales_tax
  tax_id: vat_number tax_number ein tin utr
  net: after_tax take_home ex_vat after_deductions
  gross: before_deductions inc_vat
  currency: ccy curr
  exchange_rate: fx fx_rate conversion_rate
  revenue: sales turnover income takings earnings brought_in
  income: earnings earn revenue
  profit: earnings gain bottom_line made
  margin: profit gp profitability
  markup: mark_up uplift
  budget: allowance allocation funds
  spent: spend used outlay
  commission: cut comm
  tip: gratuity
  gratuity: tip service_charge
  deposit: down_payment upfront bond
  credit_limit: limit credit_line line_of_credit
  limit: cap max maximum ceiling
  threshold: limit trigger cutoff
  minimum: min least floor
  maximum: max cap ceiling limit
  target: goal quota aim
  quota: target allowance limit
  interest_rate: apr interest rate
  principal: loan_amount capital borrowed
  payment_terms: net terms credit_terms days_to_pay
  payment_method: paid_by paid_with pay_by tender
  billing_cycle: billing_period billed billing_frequency
  account_number: account_no acct_no acc_no
  routing_number: sort_code aba
  shipping_cost: postage delivery_charge carriage freight p&p
  shipping: delivery postage carriage
  lifetime_value: ltv clv total_spend
  monthly_recurring_revenue: mrr
  annual_recurring_revenue: arr
  depreciation: write_down depn
  valuation: value worth valued
  penalty: fine late_fee
  points: pts credits
  premium: price cost payment
  deductible: excess
  excess: deductible
  coverage: cover covered sum_insured
  copay: co_pay copayment patient_share
  rent: rental pcm monthly_rent
  tuition: fees school_fees
  raised: collected brought_in donated
  # work
  salary: pay wage earn paid_a_year earnings comp
  wage: pay earn salary rate
  compensation: pay salary comp package remuneration
  bonus: incentive extra_pay
  deduction: withholding stoppage taken_off
  overtime: ot extra_hours
  allowance: entitlement allocation stipend
  leave_balance: days_left holiday_left pto_left vacation_left
  job_title: role position title job works_as
  occupation: job profession trade line_of_work
  department: dept team works_in
  employer: company works_for workplace
  employment_type: contract_type worker_type
  employee_count: headcount staff size employees
  headcount: staff_numbers head_count team_size
  tenure: length_of_service years_of_service service
  seniority: level grade
  experience: exp experienced
  qualification: degree credential qualified
  specialty: speciality specialism specialise specialize field
  social_security_number: ssn social
  national_insurance_number: ni_number nino ni
  story_points: points pts size effort
  # goods and measures
  quantity: qty count units amount many number
  count: number tally qty total
  stock: inventory on_hand left in_stock
  on_hand: in_stock stock left available
  remaining: left left_over to_go
  reorder_level: reorder_point min_stock par par_level
  reorder_point: reorder_level min_stock par par_level
  sku: product_code item_code stock_code part_number
  barcode: upc ean gtin bar_code
  serial_number: serial sn s/n serial_no
  part_number: part_no pn p/n mpn
  batch_number: lot lot_number batch
  unit_of_measure: uom unit
  weight: weigh heavy wt kilos kg lbs
  height: tall high ht
  width: wide breadth
  length: long len
  depth: deep
  thickness: thick gauge
  diameter: dia bore
  dimensions: size measurements dims
  size: big large dimensions
  area: size square_feet sq_ft sqft square_metres square_meters sqm
  square_feet: sqft sq_ft square_footage size floor_area
  volume: vol capacity cube
  capacity: hold seats fit spaces places size
  color: colour shade
  colour: color shade
  material: made_of made_from fabric
  flavor: flavour taste
  brand: make made_by label
  make: brand manufacturer marque
  manufacturer: maker make made_by brand
  country_of_origin: made_in origin coo
  shelf_life: keeps_for lasts
  best_before: use_by bbe sell_by expiry
  temperature: temp degrees hot cold warm
  humidity: rh damp moisture
  pressure: psi bar
  speed: fast mph kph velocity
  distance: far miles km kilometres kilometers
  concentration: conc strength
  tolerance: allowance leeway
  yield: output harvest production
  scrap: waste rejects wastage
  downtime: time_down outage stoppage
  utilization: utilisation usage busy
  usage: use used consumption
  consumption: usage use used burn
  acreage: acres hectares area size
  variety: cultivar strain type
  rainfall: rain precipitation
  power: wattage watts kw output
  emissions: co2 carbon footprint
  # transport, property, hospitality
  tracking_number: tracking tracking_code tracking_no consignment_number awb
  origin: coming_from start source pickup
  destination: going_to headed bound_for dest drop_off
  carrier: courier shipped_with sent_with haulier
  mileage: miles odometer on_the_clock km
  odometer: mileage miles clock odo
  license_plate: plate reg number_plate registration tag licence_plate
  registration: reg plate number_plate rego
  vin: chassis_number chassis
  fuel: petrol gas diesel gasoline
  fuel_economy: mpg fuel_consumption gas_mileage
  transmission: gearbox trans
  payload: load carry
  battery: charge batt juice
  cabin_class: class cabin travel_class
  confirmation_number: booking_ref conf_number confirmation_code pnr
  bedrooms: beds bed br bdrm
  bathrooms: baths bath ba
  floor: storey story level
  year_built: built constructed
  occupancy: full occupied sleeps
  party_size: covers guests people pax heads party_of
  guests: people pax persons heads
  adults: grown_ups grownups
  children: kids child
  nights: length_of_stay stay los
  meal_plan: board board_basis
  dietary: diet food_requirements
  allergens: allergies contains
  calories: kcal cals energy
  servings: portions serves feeds
  prep_time: preparation_time time_to_make
  cuisine: food style_of_food
  special_requests: requests preferences asks
  seats: places spaces spots
  # health, school, sport, law
  dosage: dose strength
  dose: dosage amount
  refills: repeats
  diagnosis: dx condition diagnosed
  symptoms: complaint signs presenting_with
  allergies: allergic intolerances
  blood_type: blood_group
  blood_pressure: bp
  heart_rate: pulse hr bpm
  medical_record_number: mrn hospital_number chart_number
  species: animal kind_of_animal
  breed: pedigree type
  microchip: chip chip_number
  grade: mark score result year
  grade_level: year year_group grade form
  gpa: grade_point_average average grades
  credits: units credit_hours
  major: degree subject studying
  attendance: turnout showed_up turned_up
  jersey_number: shirt_number squad_number number
  wins: won victories
  losses: lost defeats
  draws: ties drew tied
  difficulty: hard level tough
  repetitions: reps
  jurisdiction: governing_law venue
  practice_area: area_of_law specialism
  verdict: ruling judgment judgement decision
  # media and computing
  views: hits viewed watched pageviews seen
  impressions: views imps shown
  clicks: clicked click_throughs
  click_through_rate: ctr click_rate
  conversions: signups sales converted
  likes: liked thumbs_up hearts
  followers: fans following subscribers
  downloads: installs downloaded
  votes: upvotes voted
  genre: style category type
  word_count: words length
  ip_address: ip addr
  hostname: host machine_name server_name
  operating_system: os platform
  memory: ram mem
  cpu: processor cores vcpu
  storage: disk space disk_space
  latency: lag delay response_time ping
  uptime: availability
  error: failure fault err
  attempts: tries retries goes
  visibility: privacy who_can_see
  # flags
  active: live current enabled in_use
  enabled: switched_on turned_on active live
  available: free open spare vacant
  in_stock: available on_hand on_the_shelf stocked
  archived: shelved filed_away put_away
  deleted: removed binned trashed
  verified: confirmed checked validated
  required: mandatory compulsory needed must_have obligatory
  mandatory: required compulsory obligatory
  default: main standard usual primary
  primary: main principal default
  featured: highlighted promoted spotlighted showcased
  favorite: favourite fave fav starred
  starred: favourite favorite bookmarked
  pinned: sticky stuck
  flagged: marked reported
  public: open visible
  private: confidential hidden personal
  confidential: private secret sensitive
  internal: in_house staff_only private
  visible: shown showing displayed
  locked: frozen locked_out
  read: seen opened viewed
  billable: chargeable
  taxable: vatable taxed
  tax_exempt: tax_free zero_rated no_vat
  refundable: money_back returnable
  recurring: repeating regular repeat ongoing
  auto_renew: renews_automatically rolling rolls_over evergreen
  autopay: auto_pay automatic_payment direct_debit
  subscribed: opted_in signed_up on_the_list
  opt_in: consent agreed subscribed signed_up
  consent: permission agreed opted_in
  vip: important key_account high_value
  admin: administrator superuser
  remote: wfh work_from_home home_based offsite
  two_factor: 2fa mfa two_step
  mfa: 2fa two_factor two_step multi_factor
  encrypted: secured scrambled
  fragile: breakable delicate handle_with_care
  hazardous: dangerous hazmat dg dangerous_goods
  perishable: fresh spoils
  refrigerated: chilled reefer cold_chain
  insured: covered
  signature_required: signed_for needs_signing
  furnished: with_furniture
  pets_allowed: pet_friendly dog_friendly takes_pets
  accessible: wheelchair_friendly step_free disabled_access ada
  smoker: smokes smoking
  vegetarian: veggie meat_free meatless
  vegan: plant_based
  gluten_free: gf coeliac celiac
  neutered: spayed fixed castrated desexed snipped
  vaccinated: jabbed vaxxed immunised immunized
  pregnant: expecting in_calf in_lamb
  deceased: dead died passed_away
  anonymous: anon unnamed nameless
  eligible: qualifies entitled
  compliant: conforming up_to_standard up_to_code
  certified: accredited qualified
  attended: came showed_up turned_up present
states:
  # life cycle
  active: live current running ongoing in_use in_force
  inactive: dormant disabled deactivated lapsed switched_off idle
  enabled: switched_on turned_on active live
  disabled: switched_off turned_off deactivated inactive
  new: fresh just_in brand_new untouched
  open: outstanding unresolved ongoing live active
  closed: done finished shut resolved wrapped_up
  draft: unsent unfinished wip rough unpublished
  pending: waiting awaiting outstanding in_the_queue undecided
  waiting: pending on_hold queued awaiting
  queued: waiting in_line in_the_queue lined_up
  submitted: sent_in handed_in filed lodged put_in turned_in
  requested: asked_for applied_for
  received: got arrived came_in come_in
  acknowledged: acked ack seen noted
  assigned: allocated given_out taken picked_up
  unassigned: unallocated unowned unclaimed up_for_grabs
  not_started: to_do todo unstarted yet_to_start
  todo: to_do not_started outstanding
  backlog: icebox unscheduled someday
  planned: scheduled upcoming lined_up pencilled_in
  scheduled: booked planned upcoming arranged lined_up
  upcoming: coming_up future forthcoming
  started: begun began underway kicked_off
  in_progress: underway under_way ongoing wip being_worked_on started on_the_go
  processing: in_progress being_processed underway in_hand
  running: going live up executing
  ongoing: continuing underway in_progress
  on_hold: paused parked held shelved on_ice on_the_back_burner
  paused: on_hold suspended halted frozen
  blocked: stuck held_up stalled barred
  deferred: postponed put_off pushed_back delayed
  postponed: put_off pushed_back deferred put_back
  rescheduled: moved rebooked rearranged
  delayed: late held_up behind running_late
  late: overdue behind tardy delayed
  overdue: late past_due behind in_arrears
  on_track: on_schedule on_time on_target green
  at_risk: slipping in_danger shaky amber
  in_review: being_reviewed under_review being_checked
  under_review: in_review being_reviewed being_looked_at being_considered
  pending_approval: awaiting_approval needs_sign_off waiting_for_sign_off unapproved
  reviewed: checked looked_at gone_over
  approved: okayed signed_off authorised authorized green_lit cleared granted
  accepted: agreed approved taken_up said_yes
  authorized: authorised approved okayed cleared
  confirmed: firm definite locked_in firmed_up
  tentative: provisional pencilled_in penciled_in maybe unconfirmed
  provisional: tentative pencilled_in temporary
  rejected: bounced turned_down knocked_back refused declined denied
  declined: refused rejected turned_down said_no bounced
  denied: refused rejected turned_down declined
  withdrawn: pulled pulled_out retracted dropped_out
  cancelled: canceled called_off scrapped axed binned pulled
  canceled: cancelled called_off scrapped axed binned pulled
  void: voided cancelled canceled annulled nullified
  voided: void cancelled canceled annulled
  abandoned: dropped given_up ditched deserted
  aborted: stopped killed cancelled canceled
  completed: done finished complete wrapped_up
  complete: done finished completed
  done: finished complete completed sorted
  finished: done complete over ended
  ended: over finished concluded
  resolved: fixed solved sorted dealt_with done
  solved: fixed resolved sorted
  fixed: repaired mended sorted resolved
  reopened: opened_again back_open
  escalated: bumped_up passed_up kicked_upstairs
  duplicate: dupe dup double repeat
  ready: good_to_go all_set prepared
  finalized: finalised final locked_in
  succeeded: successful worked went_through passed
  success: successful worked went_through ok
  failed: unsuccessful broke broken errored fell_over bombed flunked
  error: errored failed broken faulty
  passed: pass green cleared got_through
  skipped: missed passed_over left_out
  expired: lapsed out_of_date run_out ran_out
  lapsed: expired run_out ran_out
  renewed: extended rolled_over
  suspended: frozen on_hold paused barred
  frozen: locked suspended on_hold
  banned: barred blocked blacklisted kicked_out
  revoked: withdrawn pulled taken_away rescinded
  terminated: ended fired sacked let_go dismissed left
  archived: filed_away shelved put_away old
  deleted: removed binned trashed erased
  retired: decommissioned out_of_service mothballed
  obsolete: outdated superseded end_of_life
  deprecated: legacy sunset phased_out
  valid: good in_date current
  invalid: bad wrong no_good
  verified: checked confirmed validated
  unverified: unchecked unconfirmed
  unknown: unclear not_known undetermined
  partial: part partly half incomplete
  incomplete: unfinished partial half_done
  # money
  paid: settled paid_up cleared squared_up paid_off
  unpaid: outstanding owing owed due not_paid
  partially_paid: part_paid partly_paid half_paid
  past_due: overdue late in_arrears behind
  delinquent: in_arrears overdue behind late
  defaulted: in_default gone_bad stopped_paying
  outstanding: unpaid owing owed open
  settled: paid cleared squared
  refunded: paid_back money_back reimbursed repaid
  reimbursed: paid_back repaid refunded
  reversed: undone backed_out
  disputed: contested challenged charged_back queried
  written_off: bad_debt uncollectable uncollectible
  uncollectible: written_off bad_debt uncollectable
  invoiced: billed charged
  billed: invoiced charged
  issued: raised sent_out given_out
  posted: booked entered
  captured: charged taken collected
  reconciled: matched balanced ticked_off
  waived: let_off forgiven dropped
  funded: financed paid_out backed
  prepaid: paid_upfront paid_in_advance pay_as_you_go payg
  trial: trialing trialling free_trial trying_out
  trialing: on_trial trial trialling free_trial
  free: complimentary comp gratis no_charge foc freebie
  cash: notes coins readies
  card: credit_card debit_card plastic contactless
  credit_card: card cc visa mastercard amex plastic
  bank_transfer: wire transfer bacs ach eft
  wire: bank_transfer transfer swift chaps
  direct_debit: dd autopay auto_pay
  check: cheque chq
  cheque: check chq
  cash_on_delivery: cod pay_on_delivery
  debit: dr money_out outgoing
  credit: cr money_in incoming
  checking: current_account current
  income: revenue earnings money_in
  expense: cost spending money_out outgoing
  # goods
  placed: ordered put_in
  ordered: on_order placed
  backordered: on_back_order back_order awaiting_stock
  picked: pulled gathered
  packed: boxed boxed_up packaged
  shipped: sent dispatched despatched posted mailed gone_out sent_out
  dispatched: despatched sent shipped sent_out gone_out
  fulfilled: shipped filled sent completed
  unfulfilled: unshipped unsent unfilled to_ship
  in_transit: on_the_way on_its_way en_route on_the_road travelling
  en_route: on_the_way on_its_way in_transit heading_over
  out_for_delivery: on_the_van with_the_driver on_the_truck
  delivered: arrived dropped_off received signed_for
  picked_up: collected fetched
  collected: picked_up fetched
  returned: sent_back brought_back came_back given_back
  lost: missing mislaid gone_missing fell_through
  missing: lost mislaid unaccounted_for
  stolen: nicked pinched robbed
  damaged: broken smashed dented busted
  defective: faulty broken dud duff
  in_stock: available on_hand on_the_shelf
  out_of_stock: sold_out run_out ran_out oos none_left
  low_stock: running_low running_out nearly_out short
  sold_out: full fully_booked all_gone
  discontinued: dropped delisted no_longer_sold end_of_line
  sold: gone bought purchased
  used: second_hand secondhand pre_owned preowned
  refurbished: refurb reconditioned renewed
  quarantined: isolated held on_hold
  scrapped: junked binned written_off
  disposed: thrown_out thrown_away binned dumped
  express: expedited rush fast priority
  overnight: next_day
  standard: regular normal ordinary basic
  pickup: collection collect click_and_collect pick_up
  international: overseas abroad foreign intl
  domestic: national home inland
  inbound: incoming coming_in inward
  outbound: outgoing going_out outward
  wholesale: trade bulk b2b
  # places and bookings
  available: free open vacant spare empty
  unavailable: busy taken booked_up not_free
  reserved: booked held set_aside spoken_for
  booked: reserved taken scheduled
  occupied: taken in_use full let tenanted
  vacant: empty free unoccupied unlet void
  full: fully_booked at_capacity packed sold_out
  waitlisted: on_the_waiting_list wait_listed standby
  checked_in: arrived in_house signed_in here
  checked_out: left departed gone on_loan borrowed
  no_show: didn't_show didn't_turn_up dna missed never_came
  arrived: here turned_up showed_up got_in landed
  departed: left gone set_off took_off
  seated: sat sat_down at_the_table
  dirty: needs_cleaning unclean to_be_cleaned
  clean: cleaned made_up serviced
  leased: let rented tenanted
  rented: let hired on_hire leased
  under_offer: under_contract sale_agreed sstc
  listed: on_the_market advertised for_sale
  residential: domestic home housing
  commercial: business trade
  takeaway: takeout take_out to_go carry_out
  takeout: takeaway take_away to_go carry_out
  dine_in: eat_in sit_in for_here
  preparing: cooking being_made in_the_kitchen
  walk_in: drop_in off_the_street
  economy: coach standard_class
  round_trip: return both_ways
  one_way: single
  # levels and rhythm
  urgent: asap rush pressing critical top_priority emergency
  critical: urgent severe showstopper p1 sev1
  emergency: urgent crisis
  high: important hi top
  medium: med mid moderate normal middling
  normal: regular standard ordinary routine
  low: minor lo unimportant
  major: big serious significant
  minor: small slight trivial
  severe: serious bad acute
  warning: warn caution amber
  positive: good favourable favorable pos
  negative: bad unfavourable unfavorable neg
  premium: deluxe top_tier pro
  basic: starter entry_level standard
  beginner: novice newbie entry_level intro
  advanced: expert experienced
  daily: every_day per_day each_day
  weekly: every_week per_week each_week
  biweekly: fortnightly every_two_weeks every_other_week
  monthly: every_month per_month each_month pcm
  quarterly: every_quarter every_three_months
  annual: yearly annually every_year per_year
  yearly: annual annually every_year per_year
  one_time: one_off single once
  recurring: repeating regular repeat
  automatic: auto automated
  manual: by_hand manually
  # people
  full_time: ft fulltime full_timer
  part_time: pt parttime part_timer
  temporary: temp casual fixed_term short_term
  permanent: perm open_ended
  contractor: freelancer freelance self_employed consultant
  intern: trainee placement work_experience
  probation: trial_period probationary
  on_leave: away on_holiday on_vacation off_work
  vacation: holiday annual_leave pto hols
  sick: ill unwell poorly off_sick sickness
  parental: maternity paternity mat_leave
  bereavement: compassionate funeral
  remote: wfh from_home home_based virtual
  in_person: face_to_face on_site onsite f2f
  virtual: online remote video
  hired: taken_on recruited employed
  resigned: quit left handed_in_notice
  shortlisted: short_listed through_to_interview
  invited: asked invite_sent
  registered: signed_up enrolled
  enrolled: signed_up registered on_roll
  graduated: finished qualified
  present: here attended showed_up turned_up
  absent: away missing off_school not_in
  excused: authorised authorized let_off
  graded: marked scored
  admitted: inpatient in_hospital accepted
  discharged: sent_home released gone_home
  deceased: dead died passed_away
  injured: hurt crocked sidelined
  male: man men boy gent
  female: woman women girl lady
  individual: person personal private
  # sales, messages, law, machines
  won: closed_won landed clinched bagged
  closed_won: won landed signed
  closed_lost: lost fell_through dead
  qualified: vetted sales_ready
  contacted: reached spoken_to got_in_touch
  negotiation: negotiating haggling in_talks
  churned: left lost cancelled canceled
  sent: emailed mailed gone_out went_out
  bounced: undeliverable bounced_back returned
  unread: unopened unseen new
  unsubscribed: opted_out off_the_list
  spam: junk
  published: live posted released public
  hidden: invisible unlisted concealed
  signed: executed inked countersigned
  filed: lodged submitted
  dismissed: thrown_out struck_out dropped
  adjourned: postponed put_off continued
  online: up connected reachable
  offline: down disconnected unreachable
  healthy: ok fine up green
  degraded: slow flaky impaired struggling
  operational: working up running in_service
  out_of_service: out_of_order broken down off_the_road
  maintenance: being_serviced in_the_shop being_repaired under_repair
  idle: unused standing_by sitting
  stopped: halted shut_down powered_off
  triggered: firing fired gone_off tripped
  deployed: live rolled_out shipped released
  merged: landed combined
  production: prod live
  staging: stage preprod pre_prod uat
  development: dev
  preventive: preventative planned routine pm ppm
  corrective: reactive breakdown repair
  electric: ev battery_powered
  gasoline: petrol gas unleaded
opposites:
  active: inactive dormant lapsed deactivated disabled switched_off deactivate disable
  enabled: disabled switched_off turned_off disable switch_off turn_off mute muted silence silenced
  disabled: enabled switched_on turned_on enable switch_on turn_on
  available: unavailable taken busy booked_up spoken_for off away
  in_stock: sold_out run_out ran_out out_of_stock none_left oos
  open: closed shut
  closed: open unresolved outstanding reopen
  paid: unpaid owing outstanding owe still_to_pay
  settled: unsettled outstanding owing
  invoiced: uninvoiced unbilled yet_to_bill
  billed: unbilled uninvoiced
  billable: non_billable unbillable non_chargeable no_charge
  taxable: tax_free tax_exempt exempt non_taxable
  tax_exempt: taxable vatable
  refundable: non_refundable nonrefundable no_refunds
  reconciled: unreconciled unmatched
  posted: unposted unpost
  funded: unfunded
  free: paid chargeable paid_for
  discounted: full_price undiscounted
  overdue: on_time up_to_date not_yet_due
  late: on_time punctual
  on_time: late delayed behind tardy
  completed: incomplete unfinished outstanding undone still_to_do
  complete: incomplete unfinished partial
  done: undone unfinished outstanding to_do
  finished: unfinished ongoing
  started: unstarted yet_to_start untouched
  resolved: unresolved unsolved unfixed outstanding
  processed: unprocessed
  approved: unapproved unauthorised unauthorized unapprove
  authorized: unauthorized unauthorised
  confirmed: unconfirmed tentative provisional pencilled_in
  verified: unverified unconfirmed unchecked unverify
  reviewed: unreviewed unchecked
  acknowledged: unacknowledged unacked
  valid: invalid expired out_of_date invalidate
  expired: valid in_date unexpired still_good
  cancelled: going_ahead still_on uncancel reinstate
  canceled: going_ahead still_on uncancel reinstate
  assigned: unassigned unallocated unowned up_for_grabs unassign
  allocated: unallocated unassigned deallocate
  scheduled: unscheduled unplanned ad_hoc
  planned: unplanned unscheduled ad_hoc
  booked: unbooked free open
  occupied: vacant empty unoccupied free
  vacant: occupied taken let tenanted
  published: unpublished draft unpublish take_down taken_down
  draft: final finalised finalized
  public: private hidden unlisted
  private: public shared
  visible: hidden invisible hide
  hidden: visible shown unhide reveal
  listed: unlisted delisted off_the_market delist
  shared: unshared private unshare
  internal: external customer_facing public
  archived: unarchived unarchive restore
  deleted: undeleted undelete restore recover
  locked: unlocked unlock
  blocked: unblocked unblock
  banned: unbanned unban
  suspended: reinstated unsuspend reinstate
  frozen: unfrozen unfreeze thaw
  paused: resumed unpause resume
  on_hold: off_hold released resume
  muted: unmuted unmute
  pinned: unpinned unpin
  starred: unstarred unstar
  flagged: unflagged unflag
  featured: unfeatured unfeature
  favorite: unfavorite unfavourite
  read: unread unopened unseen
  opened: unopened
  sent: unsent
  answered: unanswered missed
  signed: unsigned awaiting_signature
  subscribed: unsubscribed opted_out unsubscribe opt_out
  opt_in: opt_out opted_out unsubscribed
  consent: opted_out refused withheld
  registered: unregistered deregistered deregister
  enrolled: unenrolled dropped_out withdrawn unenroll unenrol
  required: optional voluntary not_needed
  mandatory: optional voluntary elective
  optional: required mandatory compulsory
  recurring: one_off one_time once_only
  auto_renew: non_renewing manual_renewal
  automatic: manual by_hand
  primary: secondary backup alternate
  urgent: non_urgent routine can_wait no_rush
  shipped: unshipped unsent undispatched yet_to_ship
  delivered: undelivered yet_to_arrive
  fulfilled: unfulfilled unfilled
  returned: unreturned still_out
  collected: uncollected
  claimed: unclaimed
  redeemed: unredeemed unused unspent
  used: unused brand_new
  sold: unsold
  damaged: undamaged intact
  attended: absent missed no_show skipped
  present: absent away missing
  excused: unexcused unauthorised unauthorized
  passed: failed flunked
  success: failed unsuccessful failure
  graded: ungraded unmarked
  eligible: ineligible disqualified
  qualified: unqualified disqualified
  compliant: non_compliant noncompliant in_breach
  insured: uninsured no_cover
  licensed: unlicensed unlicenced
  employed: unemployed jobless out_of_work
  full_time: part_time part_timer
  permanent: temporary temp casual fixed_term
  remote: on_site onsite in_office office_based
  online: offline down unreachable
  connected: disconnected offline disconnect
  healthy: unhealthy sick failing
  operational: down broken out_of_order out_of_service
  encrypted: unencrypted plaintext decrypt
  secured: unsecured
  managed: unmanaged
  furnished: unfurnished
  smoking: non_smoking smoke_free no_smoking
  pets_allowed: no_pets pet_free
  clean: dirty unclean needs_cleaning
  vaccinated: unvaccinated unjabbed unvaxxed
  neutered: intact entire unneutered unspayed
  deceased: alive living
  anonymous: named identified
  restricted: unrestricted
  limited: unlimited uncapped
  hazardous: non_hazardous safe harmless
  alcoholic: non_alcoholic alcohol_free soft virgin
  domestic: international overseas foreign abroad
actions:
  # nearly every system
  create: add make new set_up raise open log enter put_in
  add: create put_in enter insert include stick_in
  update: change edit amend modify alter correct fix tweak
  edit: change update amend modify tweak
  modify: change edit amend alter adjust
  change: alter switch swap amend update
  set: make change put mark
  delete: remove erase bin trash scrap get_rid_of wipe drop
  remove: delete take_off take_out drop get_rid_of
  purge: wipe clear_out erase nuke
  clear: empty wipe blank reset
  get: show fetch look_up pull_up bring_up view
  list: show display pull_up bring_up
  search: find look_for look_up hunt_for
  view: see show look_at open
  count: tally how_many number_of
  calculate: work_out compute figure_out tot_up
  generate: create produce make run
  save: store keep
  record: log note enter write_down put_down
  log: record note enter jot_down
  copy: duplicate clone replicate
  duplicate: copy clone dupe
  clone: copy duplicate
  rename: retitle change_the_name call
  move: shift transfer relocate put
  transfer: move shift hand_over pass send wire
  merge: combine join consolidate dedupe land
  split: divide break_up separate
  replace: swap substitute switch swap_out
  convert: turn_into change_into
  link: connect attach associate tie hook_up
  unlink: disconnect detach separate
  attach: add upload clip link
  detach: remove unlink take_off
  tag: label mark
  flag: mark highlight report
  mark: flag set tick
  archive: file_away shelve put_away
  unarchive: restore bring_back
  restore: bring_back recover undelete reinstate put_back
  revert: undo roll_back put_back
  reset: clear start_over wipe
  upload: attach put_up add
  download: save grab pull_down
  import: load bring_in pull_in upload
  export: download extract dump pull_out
  print: print_out print_off run_off
  sync: synchronise synchronize refresh
  refresh: reload update
  share: give_access send pass_on
  preview: look_at dry_run
  # flow of work
  approve: okay ok sign_off green_light wave_through authorise authorize pass
  reject: turn_down refuse decline deny knock_back bounce veto
  decline: turn_down refuse reject say_no pass_on
  deny: refuse reject turn_down decline
  accept: agree take take_on say_yes okay
  authorize: authorise approve okay sign_off allow
  confirm: firm_up lock_in verify okay
  verify: check confirm validate
  validate: check verify
  review: check look_over go_over vet
  submit: send_in hand_in put_in turn_in file lodge
  request: ask_for apply_for put_in_for
  apply: put_in_for go_for use
  withdraw: pull pull_out take_back retract take_out
  cancel: call_off scrap axe drop kill scratch bin pull
  void: cancel annul nullify scrap
  abort: stop kill cancel bail
  assign: give allocate hand put_on delegate hand_to
  reassign: hand_over pass_to move_to give_to switch
  unassign: take_off remove free_up
  allocate: assign earmark set_aside allot
  delegate: hand_off pass_on farm_out
  claim: take grab pick_up
  start: begin began begun kick_off launch commence fire_up
  stop: halt end kill shut_down
  end: finish stop wrap_up
  pause: hold suspend freeze put_on_hold park
  hold: pause park reserve set_aside
  resume: continue restart unpause carry_on pick_back_up
  complete: finish done wrap_up tick_off check_off close_out handed_back handed_in
  finish: complete done wrap_up end
  finalize: finalise lock_in wrap_up firm_up
  close: shut finish wrap_up close_out
  reopen: open_again open_back_up revive
  resolve: fix solve sort sort_out deal_with close
  escalate: bump_up pass_up kick_upstairs raise
  prioritize: prioritise bump_up move_up
  expedite: rush hurry speed_up fast_track
  acknowledge: ack noted seen
  snooze: put_off remind_later defer
  defer: postpone put_off push_back delay
  postpone: put_off push_back put_back delay
  skip: miss pass_over leave_out
  dismiss: ignore clear wave_off
  process: handle deal_with put_through action
  retry: try_again rerun redo
  extend: prolong lengthen push_out give_more_time
  renew: extend roll_over re_up
  expire: lapse run_out ran_out time_out
  adjust: correct tweak change alter
  increase: raise put_up bump_up up hike
  decrease: reduce lower cut drop knock_down
  override: overrule bypass force
  # access
  activate: switch_on turn_on enable go_live
  deactivate: switch_off turn_off disable shut_off
  reactivate: switch_back_on turn_back_on reinstate bring_back
  enable: switch_on turn_on activate allow
  disable: switch_off turn_off deactivate mute silence
  suspend: freeze pause put_on_hold bar
  reinstate: restore bring_back reactivate
  freeze: froze frozen lock suspend pause
  unfreeze: unlock thaw reactivate
  lock: freeze secure lock_down
  unlock: open_up unblock let_back_in
  block: bar ban blacklist stop
  unblock: allow unban let_back_in
  ban: bar block kick_out blacklist
  grant: give allow award
  revoke: take_away withdraw pull rescind
  invite: ask send_an_invite bring_in
  register: sign_up enrol enroll join
  join: sign_up enter come_aboard
  leave: quit exit drop_out left
  login: log_in sign_in log_on
  logout: log_out sign_out log_off
  subscribe: sign_up opt_in follow join
  unsubscribe: opt_out unsub take_off_the_list
  follow: watch track keep_an_eye_on
  mute: silence quiet shush
  anonymize: anonymise scrub redact forget
  # messages and content
  send: sent email mail fire_off shoot send_out resend
  resend: send_again re_send
  notify: tell told inform alert let_know ping
  remind: nudge chase chase_up prod follow_up
  reply: answer respond write_back get_back_to
  respond: reply answer get_back_to
  forward: pass_on send_on fwd
  comment: note remark add_a_note
  call: ring rang phone dial
  contact: reach get_in_touch reach_out get_hold_of
  broadcast: blast announce send_to_everyone
  report: flag raise log call_in
  publish: post put_up go_live release put_live make_live
  unpublish: take_down pull take_offline
  post: publish put_up book
  hide: conceal hid hidden take_off
  pin: stick sticky
  rate: score review give_stars
  vote: upvote back
  sign: autograph countersign ink execute esign
  translate: localise localize
  # money
  pay: paid settle settle_up clear square_up cough_up
  charge: bill take_payment debit
  capture: take_payment collect charge
  refund: pay_back money_back reimburse repay give_back
  reimburse: pay_back repay refund
  repay: pay_back pay_off pay_down
  invoice: bill charge
  bill: invoice charge
  issue: raise give_out send_out hand_out
  settle: pay pay_off square_up clear
  deposit: pay_in put_in bank
  disburse: pay_out release
  payout: pay_out cash_out
  top_up: reload add_funds add_credit refill
  reverse: undo back_out take_back
  reconcile: match balance tick_off rec
  write_off: forgive give_up_on wrote_off written_off
  waive: let_off drop forgive comp
  discount: knock_off mark_down reduce take_off
  redeem: use cash_in spend claim
  dispute: contest challenge query
  quote: price price_up estimate
  estimate: quote price_up cost size
  collect: pick_up fetch gather
  donate: give gave given contribute chip_in
  pledge: promise commit
  upgrade: move_up bump_up step_up
  downgrade: move_down drop_down step_down
  purchase: buy bought order get
  buy: bought purchase
  sell: sold flog ring_up
  bid: offer put_in_an_offer
  # goods
  order: buy bought get_in purchase
  reorder: order_again order_more restock
  checkout: check_out pay ring_up
  fulfill: fulfil ship send_out fill
  ship: send sent dispatch despatch post mail send_out
  dispatch: despatch send send_out ship went_out
  deliver: drop_off hand_over dropped arrived
  receive: book_in take_in came_in arrived got turned_up
  return: send_back bring_back give_back brought_back came_back hand_back
  exchange: swap switch trade
  pick: pull gather
  pack: box box_up package wrap
  load: load_up put_on
  unload: offload tip take_off
  pickup: pick_up collect fetch
  restock: replenish refill top_up stock_up came_in
  replenish: restock refill top_up
  reserve: book hold set_aside put_aside save
  release: free_up let_go let_out
  track: trace follow locate
  scan: zap swipe read
  weigh: put_on_the_scales weigh_in
  consume: use use_up
  dispose: throw_out throw_away bin dump get_rid_of
  scrap: junk bin write_off throw_out
  discontinue: drop stop_selling delist phase_out
  recall: call_back pull
  quarantine: isolate hold set_aside
  reroute: divert redirect
  # bookings
  book: reserve schedule arrange pencil_in put_down slot_in
  schedule: book arrange plan set_up line_up pencil_in
  reschedule: move rebook rearrange push_back bring_forward shift
  check_in: arrive sign_in turned_up showed_up is_here checkin
  check_out: leave left depart sign_out borrow checkout
  no_show: didn't_show didn't_turn_up never_came dna missed
  attend: come came go_to turn_up show_up
  arrive: get_in turn_up show_up got_here land
  depart: leave left set_off take_off
  rsvp: reply respond
  seat: sit sat sit_down
  board: get_on embark
  rent: hire let lease
  lease: let rent rent_out
  vacate: move_out leave left
  evict: kick_out throw_out turf_out
  clean: tidy make_up turn_over service
  prepare: prep make get_ready cook
  lend: loan lent check_out issue
  borrow: take_out check_out
  # people
  hire: take_on recruit employ bring_on
  onboard: set_up induct bring_on
  offboard: exit let_go process_leaver
  terminate: end fire sack let_go dismiss kill
  resign: quit leave hand_in_notice step_down
  promote: move_up bump_up step_up
  demote: move_down bump_down
  advance: move_on move_forward progress
  shortlist: short_list put_through
  clock_in: punch_in clock_on sign_in start_shift
  clock_out: punch_out clock_off knock_off sign_out
  swap: switch trade exchange
  enroll: enrol sign_up register put_on
  enrol: enroll sign_up register put_on
  unenroll: unenrol drop withdraw take_off
  grade: mark score
  assess: evaluate appraise judge
  evaluate: assess appraise rate
  certify: accredit sign_off attest
  qualify: vet screen
  refer: send_on pass_on recommend
  admit: take_in bring_in let_in
  discharge: send_home release went_home let_out
  prescribe: put_on write_a_script write_up
  dispense: fill hand_out give_out
  administer: give gave given
  refill: repeat top_up renew
  vaccinate: jab immunise immunize inoculate
  triage: sort assess screen
  adopt: rehome take_home
  # law, works and land
  file: lodge submit put_in
  amend: change revise alter
  appeal: challenge contest
  adjourn: postpone put_off
  bind: put_on_cover put_on_risk bound
  inspect: check examine look_over survey
  audit: check inspect go_through
  test: check try try_out
  analyze: analyse test examine
  measure: gauge take_a_reading
  calibrate: cal zero tune
  repair: fix mend patch_up
  service: maintain overhaul tune_up
  install: fit put_in set_up
  uninstall: remove take_out
  assemble: build built put_together
  produce: make made manufacture
  rework: redo fix_up
  retire: decommission mothball take_out_of_service
  decommission: retire shut_down take_out_of_service
  connect: hook_up plug_in link
  disconnect: cut_off unplug shut_off
  refuel: fill_up gas_up tank_up
  plant: sow sown drill seed
  harvest: pick reap bring_in combine
  irrigate: water
  fertilize: fertilise feed
  # computing
  deploy: ship release roll_out push push_live
  rollback: roll_back revert undo back_out
  restart: reboot bounce power_cycle kick
  reboot: restart bounce power_cycle
  shutdown: shut_down power_off turn_off switch_off
  provision: spin_up spun_up set_up stand_up
  destroy: tear_down delete nuke kill
  scale: resize grow shrink
  run: ran execute kick_off launch
  execute: run ran carry_out
  trigger: fire kick_off set_off run
  build: built compile
  backup: back_up snapshot
  rotate: cycle roll regenerate
  configure: set_up config
  migrate: move port move_over
