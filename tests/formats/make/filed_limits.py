"""A model that was there before format 3, with the token limits that the upgrade wrote down for it."""

from tests.support.experiments import model_at
from workbench.store.migrations import earlier_limits


def fill(bench):
    bench.workspace.models.add("From format 2", model_at(bench.server, "earlier"))
    with bench.workspace.connection.writing() as db:
        db.table("filed_limits").drop()
        earlier_limits.upgrade(db)
