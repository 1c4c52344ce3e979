# For each dimension, the words for each size of unit. English words may end in -s too.
sizes:
  time:
    '0.001': 'ms millisecond'
    '1': 'second sec'
    '60': 'minute min'
    '3600': 'hour hr h'
    '86400': 'day night'
    '604800': 'week'
    '1209600': 'fortnight'
  months:
    '1': 'month'
    '12': 'year yr'
  length:
    '0.001': 'mm millimeter millimetre'
    '0.01': 'cm centimeter centimetre'
    '1': 'm meter metre'
    '1000': 'km kilometer kilometre'
    '0.0254': 'inch inches'
    '0.3048': 'ft foot feet'
    '1609.344': 'mile mi'
  mass:
    '0.001': 'mg milligram'
    '1': 'g gram'
    '1000': 'kg kilo kilogram'
    '1000000': 'tonne ton'
    '453.59237': 'lb pound'
    '28.349523125': 'oz ounce'
  volume:
    '0.001': 'ml milliliter millilitre'
    '1': 'l liter litre'
  speed:
    '3.6': 'm/s meter_per_second meters_per_second'
    '1': 'km/h kph kilometers_per_hour'
    '1.609344': 'mph miles_per_hour'
  acceleration:
    '1': 'm/s^2 m/s² m/s2 meters_per_second_squared'
  area:
    '1': 'square_meter square_metre sqm'
    '0.09290304': 'square_feet square_foot sq_ft sqft'
  bytes:
    '1': 'byte'
    '1024': 'kb'
    '1048576': 'mb'
    '1073741824': 'gb'
    '1099511627776': 'tb'
  power:
    '1000': 'kw kilowatt'
  percent:
    '1': '% percent per_cent percentage'
  degrees:
    '1': 'degree ° °c °f ℃'
  rating:
    '1': 'star'
  age:
    '1': 'years_old year_old year-old'
  money:
    '0.01': 'cent minor_unit pence'
    '5': 'fiver'
    '10': 'tenner'
# What a field may count in. In a request these words are a part of the number.
multiples:
  '1000': thousand thousands
  '1000000': million millions
currencies:
  usd: '$ usd dollar buck us_dollar'
  cny: '¥ cny rmb yuan'
  eur: '€ eur euro'
  gbp: '£ gbp quid'
  jpy: 'jpy yen'
  inr: '₹ inr rupee'
  hkd: 'hkd'
# Words that are more often something else in a schema's description.
ambiguous: star stars h l min
