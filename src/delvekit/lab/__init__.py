"""The balance lab: many fights on the one resolver, and what can be learnt from them."""

from delvekit.lab.bench import Lab
from delvekit.lab.checking import Verdict
from delvekit.lab.comparison import Comparison, Weights
from delvekit.lab.estimates import Estimate
from delvekit.lab.runner import Progress
from delvekit.lab.search import Sweep, Tuning
from delvekit.lab.simulation import Simulation, forecast

__all__ = [
    "Comparison",
    "Estimate",
    "Lab",
    "Progress",
    "Simulation",
    "Sweep",
    "Tuning",
    "Verdict",
    "Weights",
    "forecast",
]
