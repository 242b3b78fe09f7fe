"""A plan, and its problems, as the operator reads them."""

from ipaddress import ip_address

from ...module_utils.host.facts import Host
from ...module_utils.units import human
from .plan import Node, Outcome

LABELS = ("URL", "Health", "Metrics", "Storage", "Origin", "Capacity")


def plan_lines(node: Node, host: Host) -> list[str]:
    link = f", a {host.link_mbit:,} Mbit/s link" if host.link_mbit else ""
    lines = [f"{host.platform['PRETTY_NAME']}, {human(host.memory)} of RAM, {host.cores} cores{link}"]
    for planner in node.planners:
        rows = [f"  {f'{name} = {value}':<46}  # {reason}" for name, value, reason in planner.values]
        rows += [f"  To do: {step}" for step in planner.to_do]
        rows += [f"  Advice: {text}" for text in planner.advice]
        if rows:
            lines += ["", planner.role, *rows]
    return lines


def summary_lines(node: Node) -> list[str]:
    rows = [row for planner in node.planners for row in planner.summary]
    return [f"{label:<9} {text}" for label, text in sorted(rows, key=lambda row: LABELS.index(row[0]))]


def refusal(problems: list[str]) -> str:
    count = "1 problem" if len(problems) == 1 else f"{len(problems)} problems"
    return "\n".join([f"{count} to put right first:", *(f"- {problem}" for problem in problems)])


def records(host: Host, outcome: Outcome) -> list[str]:
    """The DNS records of a host that serves, as a zone file has them."""
    if "web" not in outcome.plans:
        return []
    return [
        f"{outcome.plans['web']['name']}. 300 IN {'AAAA' if ':' in address else 'A'} {address}"
        + ("" if ip_address(address).is_global else "  ; private: publish the address that leads to it")
        for address in host.addresses
    ]
