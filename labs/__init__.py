"""The labs. `LABS` maps each link name to its class, in teaching order."""

from .course.lda_vs_logistic import LdaVsLogistic
from .kit import Lab

LABS: dict[str, type[Lab]] = {
    lab.link_name: lab
    for lab in (
        LdaVsLogistic,
    )
}

__all__ = [
    "LABS",
    "Lab",
    "LdaVsLogistic",
]
