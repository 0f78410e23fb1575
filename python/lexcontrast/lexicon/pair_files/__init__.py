"""Users' files of word pairs: lexicons, and pairs with ratings.

`formats` turns any file into sheets of rows, `layout` finds which column holds what, `terms` takes
the words out of a cell, and `reading` makes links of them.
"""
