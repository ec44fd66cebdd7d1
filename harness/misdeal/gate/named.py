"""Whether the misreadings that a baseline names give an answer."""

from misdeal.checking.predicting import Names, misses
from misdeal.model.answer import Answer
from misdeal_oracles import Rules
from misdeal_strategies import Case
from misdeal_strategies.writing import Draft


def misreadings_giving(answer: Answer, asked: Draft | Case, names: Names, rules: Rules) -> Names:
    """As few of `names` as give this very answer. Empty if they do not."""

    def gives(some: Names) -> bool:
        return bool(some) and not misses(some, asked, answer, rules)

    alone = [frozenset([name]) for name in sorted(names)]
    # In a real parser one bug can shut another out.
    choices = dict.fromkeys((*alone, names, *(names - each for each in alone)))
    found = next(filter(gives, choices), frozenset[str]())
    for each in alone if len(found) > 1 else ():
        found = found - each if gives(found - each) else found
    return found
