# The only words that a literal request may hold beside the catalog's own. None of them can change which rows
# are meant. `_` joins the words of a phrase.
polite: the please pls can_you could_you thanks
joining: a an 's all our of for in on at with that is are was were has have
showing: show show_me give_me get get_me find look_up pull_up display details details_of details_on details_for
asking: list tell_me what whats which any there do does did we got still currently right_now
# Each of these only where the task does as it says.
listing: and or both
counting: how_many number_of count
adding: total sum how_much altogether
who: who whose
when: when what_time what_day what_date
how_much: how_much how_many
mine: my mine
ordering: to as
updating: set change update mark make move new is_now
