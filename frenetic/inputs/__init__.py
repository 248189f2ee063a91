"""Everything that a request carries is bounded here, before any view or consumer reads it.

Code further in may take it that a value is short, is quick to normalise, and can be stored in
either database. It still judges whether the value makes sense.
"""
