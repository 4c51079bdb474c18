"""The labs. `LABS` maps each link name to its class, in teaching order."""

from .course.lda_vs_logistic import LdaVsLogistic
from .kit import Lab

_COURSE: list[type[Lab]] = [
    LdaVsLogistic,
]
LABS = {lab.link_name: lab for lab in _COURSE}

__all__ = [
    "LABS",
    "Lab",
    "LdaVsLogistic",
]
