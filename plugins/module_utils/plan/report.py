"""A plan, and its problems, as the operator reads them."""

from ipaddress import ip_address

from ..host.facts import Host
from ..units import human
from .node import Node, Outcome


def plan_lines(node: Node, host: Host, outcome: Outcome) -> list[str]:
    link = f", a {host.link_mbit:,} Mbit/s link" if host.link_mbit else ""
    lines = [f"{host.platform['PRETTY_NAME']}, {human(host.memory)} of RAM, {host.cores} cores{link}"]
    for planner in node.planners:
        rows = [f"  {f'{name} = {value}':<46}  # {reason}" for name, value, reason in planner.values]
        rows += [f"  To do: {step}" for step in outcome.plans[planner.role].get("steps", [])]
        lines += ["", planner.role, *rows] if rows else []
    return lines


def refusal(problems: list[str]) -> str:
    count = "1 problem" if len(problems) == 1 else f"{len(problems)} problems"
    return "\n".join([f"{count} to put right first:", *(f"- {problem}" for problem in problems)])


def records(host: Host, outcome: Outcome) -> list[str]:
    """The DNS records of a host that serves, as a zone file has them."""
    names = [plan["name"] for plan in outcome.plans.values() if "server" in plan]
    return [
        f"{name}. 300 IN {'AAAA' if ':' in address else 'A'} {address}"
        + ("" if ip_address(address).is_global else "  ; private: publish the address that leads to it")
        for name in names
        for address in host.addresses
    ]
