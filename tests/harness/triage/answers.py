"""Answers and groups that are built by hand."""

from dataclasses import replace

from misdeal.model.answer import Answer
from misdeal.model.judgement import Judgement
from misdeal.model.outcome import Outcome
from misdeal.triage import Namer, Retests, group_of
from misdeal_oracles import Rules
from misdeal_oracles.comparing import differences
from misdeal_oracles.misreadings import misread
from misdeal_strategies.hands import ruled
from misdeal_strategies.stream import Mix
from misdeal_strategies.writing import Draft
from shorthand import RUN_OUT, examiner_of, hand


def case_of(*arguments, **fields):
    return ruled(Draft("decide", hand(*arguments, **fields)), Rules())


def answered(case, verdict):
    return Outcome(case, Answer.of(verdict), differences(case.ruling, verdict))


def misread_by(names, case):
    return answered(case, misread(frozenset(names)).judge(case.op, case.request, Rules()).verdict())


def group_for(seen):
    return replace(group_of(Judgement(seen), seen.differences[0]), shrunk=True)


def namer_asking(examine, spare=0):
    examiner = examiner_of(lambda case: examine(case).answer.verdict)
    return Namer(Retests(examiner=examiner, calls=9), Mix(), spare)


def acceptance(*arguments, **fields):
    return group_for(answered(case_of(*arguments, **fields), {"status": "ok"}))


def mispaid(stacks, moves, cards, gains):
    case = ruled(Draft("settle", hand(stacks, f"{moves} {RUN_OUT}", cards)), Rules())
    paid = {seat: chips + gains.get(seat, 0) for seat, chips in case.ruling.field("stacks").items()}
    return group_for(answered(case, {"status": "ok", "stacks": paid}))
