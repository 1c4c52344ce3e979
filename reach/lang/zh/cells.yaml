# In the name of a price that is for so much of a thing, and so does not add up.
rates: '单价|售价|费率|每|日租'
