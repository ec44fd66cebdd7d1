"""The account of one request by itself, with no target to dispute it."""

from misdeal.explaining import betting, chips
from misdeal.explaining.layout import fitted
from misdeal.explaining.objections import fault_of
from misdeal.explaining.story import Story
from misdeal_oracles.pots import Dealer


def explain_ruling(story: Story, hint: str | None = None) -> list[str]:
    """The table, the action, and then what may happen next, who is paid, or what is wrong."""
    blocks = [story.seating(), story.action()] if story.steps else []
    ruling, hand = story.ruling, story.ruling.hand
    if hand is None or ruling.status != "ok":
        fault = fault_of(story)
        blocks += [fault.why, [fault.rule] if fault.rule else []]
    elif ruling.op == "settle":
        blocks += [chips.layers(hand, ruling), chips.stack_sums(hand, ruling, hand.table.seats)]
        blocks.append([chips.knockouts(hand, ruling)] if ruling.settlement.knockouts else [])
    else:
        why = [betting.right_to_raise(hand)] if not hand.may_raise or hand.actor in hand.acted_at else []
        why += [betting.minimum(hand)] if hand.may_raise else []
        why += [betting.pot_limit(hand)] if hand.may_raise and hand.limit else []
        blocks.append(chips.layers(hand, ruling) if len(Dealer(hand).pots_so_far()) > 1 else [])
        blocks.append([" ".join(why), betting.legal_moves(hand)])
    return fitted([*blocks, [f"Hint: {hint}"] if hint else []])
