# Words that lead up to personal data and secrets. Patterns are matched in any letter case.

before_phone: \b(?:phone|mobile|cell|tel|call me|reach me|text me)\b
before_id_number: \b(?:passport|ssn|social security|id card|id number|driver'?s licen[cs]e)\b
before_card: \bcard\b
before_secret: 'password is '
# A text in plain ASCII with no number and none of `@:=_` is looked at only if it holds one of these.
signs: password address
# After these, digits name a record.
before_record: >-
  \b(?:order|tracking|invoice|ticket|transaction|serial|sku|ref|reference)(?: (?:id|no|number))?
# Between a value's name and the value.
link: ' (?:is|was)(?: not|n''t)? '
# Before a value that replaces or rules out the one just given.
correction: \b(?:no|not|sorry|oops|actually|I meant?)\b[, ]+(?:(?:it's|it is|wait|I meant?)[, ]+)?
request: please|provide|enter|tell me
digits: {"0": zero, "1": one, "2": two, "3": three, "4": four, "5": five, "6": six, "7": seven, "8": eight, "9": nine}
# In an argument's name: its values are known by their shape, so "my phone is broken" hides nothing.
shaped_names: phone mobile tel email card address number
# In an argument's name: its values are digits.
numeric_names: pin code otp cvv cvc passcode
# The end of a field's name, in snake case, by what the field holds.
fields:
  secret: >-
    password|passwd|pwd|passphrase|passcode|secret(?:_value)?|token|api_?key|access_key|private_key|secret_key|authorization|cookie|credentials?|cvv|cvc|pin|otp
  phone: (?:phone|telephone|mobile|tel|fax)(?:_?(?:no|num|number))?s?
  email: e_?mail(?:_address)?
  id_number: (?:id_?card|passport|ssn|national_id|identity_card)(?:_?(?:no|num|number))?|^id_(?:no|number)
  card: card_?(?:no|num|number)|(?:credit|bank|debit)_?card|iban
  address: (?<!ip_)(?<!mac_)(?:address|addr|street)(?:_?line)?_?\d?
  record: id|ids|sku|(?:order|tracking|invoice|ticket|serial|transaction|trade)(?:_?(?:no|number))?
# A token with one of these in its name only turns a page.
paging_names: page next continuation pagination sync prev previous
# These name a secret in a result. As an argument, each may be the very thing that is agreed to.
vague_secrets: token cookie authorization credential
