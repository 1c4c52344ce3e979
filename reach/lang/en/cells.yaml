# The names of fields that replies treat in their own way, as words.
# A row with such a label and a state is cited by its number.
subjects: subject title summary
currency_fields: currency currency_code
unit_fields: unit uom unit_name
# What a system keeps for itself. These are shown only when asked for.
bookkeeping: >-
  id uuid guid node_id etag sort sort_order sort_key pin_order display_order row_version lock_version
  del_flag tenant_id
# How the last word of an argument's name is said in a question.
last_words: {"no": number}
# In the name of a price that is for so much of a thing, and so does not add up.
rates: '\b(?:rate|unit|per|each|hourly|daily|nightly|list|asking)\b'
