"""A ladder: one text in five levels of politeness. Any experiment may use one; `studies.lans` builds them."""
