"""The parsers that these files were written for."""

import zoo

NAMED = ["half_raise_reopens", "no_minimum"]

named = zoo.parser(NAMED)
fixed = zoo.parser()


def miscounting(parser):
    def parse(op, request):
        verdict = parser(op, request)
        return {**verdict, "pot": verdict["pot"] + 7} if verdict.get("street") == "river" else verdict

    return parse


parse = miscounting(named)
worse = miscounting(zoo.parser([*NAMED, "straddle_ignored_in_order"]))
