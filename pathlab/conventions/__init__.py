"""The many ways in which people call a search and return its answer, and how to tell which."""

from pathlab.conventions.answers import Answer, Reading
from pathlab.conventions.calling import Conventions
from pathlab.conventions.inferring import infer, takes_successors
from pathlab.conventions.spelling import cell_of

__all__ = ["Answer", "Conventions", "Reading", "cell_of", "infer", "takes_successors"]
