"""The parsers that these files were written for."""

import zoo

KNOWN = ["half_raise_reopens", "allin_extra_left_out", "uncalled_bet_kept"]

parse = zoo.parser(KNOWN, rules={"odd_chips": "first_winner"})
fixed = zoo.parser(rules={"odd_chips": "first_winner"})
worse = zoo.parser([*KNOWN, "heads_up_postflop_order_swapped"], rules={"odd_chips": "first_winner"})
