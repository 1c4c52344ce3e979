# Patterns for what a question asks. The English file says what each is for.
worth: '值多少钱?|货值|(?<=库存)(?:金额|价值)'
basis: '(?P<word>按照?)[^，,。按]{1,12}(?P<deed>算)'
valid: '(?:还|仍然?)?(?:在有效期内|有效(?!期)|在保修?期内)'
now: '(?<![到至止])(?:现在|目前|当前|眼下)(?!为止).*(?:谁|哪|手[上里])|谁(?:现在|目前)?正?在|谁手[上里]'
who_is_at_it: '谁(?:现在|目前)?正?在|谁手[上里]'
# It asks which kinds, and not how many.
which_kinds: '哪几[种类]'
# A verb that says no more than that the work is over: 装好了的.
finished: '(?<![没未])(?<!没有)[^没未最较很良友爱](?=[好完]了的)'
