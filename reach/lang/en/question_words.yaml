# Patterns for what a question asks. Where one has the group `word`, only that part is meant.

# It asks what money came to, with no "how much". The `deed` only says that it is money.
came_to: >-
  \b(?P<word>what|how much) (?:(?:have|has|did) (?:[\w'-]+ ){1,3}?|(?:[\w'-]+ ){1,3}?(?:have|has) )(?P<deed>spen[dt]|taken?|earn(?:ed|t)?|gross(?:ed)?|bill(?:ed)?|invoiced?|(?:bring|brought) in|(?<=we )ma[dk]e|(?<=we )(?:pay|paid))\b(?=\W*$| (?:on|in|by|for|from|at|across|with|so far|this|last|since|today|yesterday|altogether)\b)
adding_up: '\b(?:adding|totting|totall?ing) (?:(?:it|them) )?(?:all )?up\b'
# It asks what goods come to at their price.
worth: '\b(?:worth(?= (?:at|in|all|alto)|\W*$)|value(?= of\b)|(?<=stock )value|valuation)\b'
# A verb that only leads to a superlative.
before_a_superlative: '\b(?:done|made|run|taken|covered|clocked)(?= the (?:most|least|fewest)\b)'
# The field in it is what to count by, and no group.
basis: '\b(?P<word>going by|based on) [\w ]{1,30}'
# It has not run out.
valid: '\b(?:(?:still )?(?:valid|in date|unexpired)\b(?! (?:until|till|from|to|for|on|order))|(?:under|in) (?:warranty|guarantee))'
# What follows has not been done yet.
not_yet: '\b(?:(?:still )?(?:waiting (?:on|for)|awaiting|needs?(?: to)?))\b'
# It is about what goes on now, and not about all that has been.
now: '\b(?:at the (?:moment|minute)|right now|currently|at present|whoever(?:.s| is| has| rents)|who.*\bnow\b)'
# It asks who is busy with a thing.
who_is_at_it: '\bwho(?:.?s| is| are) \w+ing\b'
# It reads as news, and asks for a field.
wants_a_field: '\b(?:(?:of|for) whoever|(?:wants|needs) the)\b(?!.*\b(?:\w+ed|to|set|put|is now)\b)'
# It asks which of two periods had more.
more_in_one: '^\W*(?:did|do|have|were|are)\b.*?\b(?P<word>more|fewer|less)\b(?! than).*\b(?:or|than)\b'
