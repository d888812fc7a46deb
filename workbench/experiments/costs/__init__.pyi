from .budgets import Budget as Budget
from .budgets import proposed_budget as proposed_budget
from .estimates import Estimate as Estimate
