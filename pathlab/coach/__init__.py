"""Checks of a learner's search, heuristic and exercise answers, which say why they are wrong."""

from pathlab.coach.exercises import check, hint, load_exercises, solution
from pathlab.coach.faults import Fault
from pathlab.coach.heuristic_check import HeuristicReport, check_heuristic
from pathlab.coach.report import Report
from pathlab.coach.reviewing import review
from pathlab.coach.search_check import check_search
from pathlab.coach.search_report import SearchReport

__all__ = [
    "Fault",
    "HeuristicReport",
    "Report",
    "SearchReport",
    "check",
    "check_heuristic",
    "check_search",
    "review",
    "hint",
    "load_exercises",
    "solution",
]
