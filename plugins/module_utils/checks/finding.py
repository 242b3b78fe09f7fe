"""The result of reading one setting back."""

from dataclasses import dataclass

IN_FORCE = "in force"
PENDING = "pending"  # waits for a restart, which would cut downloads
NOT_SETTABLE = "not settable here"
NOTE = "note"  # worth knowing, and no fault
WARNING = "warning"  # the node serves, but needs attention
BEYOND_SITE = "beyond site"  # wrong, and only the operator can mend it
DRIFT = "drift"


@dataclass(frozen=True)
class Finding:
    status: str
    text: str


def compare(subject: str, live: object, wanted: object, if_different: str = DRIFT) -> Finding:
    if str(live) == str(wanted):
        return Finding(IN_FORCE, f"{subject} is {live}")
    return Finding(if_different, f"{subject} is {live}, and should be {wanted}")
