"""Mitogen's strategy, at a path that is the same wherever Mitogen is installed."""

from ansible_mitogen.plugins.strategy.mitogen_linear import StrategyModule

__all__ = ["StrategyModule"]
