"""The library of models."""

from functools import partial

from ui.desk import Desk
from ui.screens.models.add_dialog import AddModelDialog
from ui.screens.models.settings import ModelSettings
from ui.screens.screen import LibraryScreen
from ui.widgets.basics import button
from ui.widgets.notices import empty_state
from workbench.providers import BUILTIN, Listed, Model, Preset, discover
from workbench.starters import builtin_entry
from workbench.store import Entry
from workbench.system import count


class ModelsScreen(LibraryScreen):
    """Lists the workspace's models, and shows the settings of the chosen one."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Models", desk.workspace.models, lambda model: model.preset.name)
        self.library.setFixedWidth(280)
        self.settings = ModelSettings(desk)
        text = "Use a provider with your own key, a server on this computer, or the small built-in model."
        first = (
            button("Choose a provider", partial(self._add, "openai"), "primary"),
            button("Use the built-in model", self._builtin),
        )
        self.arrange_library(
            [button("Add models", self._add, "primary", "plus")],
            empty_state("chip", "No models yet", text, *first),
            [button("", self.library.duplicate, "quiet", "content-copy", "Duplicate, to try other settings")],
            self.settings,
        )

    def enter(self, id: int) -> None:
        super().enter(id)
        self.desk.jobs.start(self, partial(discover, self.desk.services.gateway), self._offer, replaces="discover")

    def show_entry(self, entry: Entry[Model]) -> None:
        self.settings.load(entry.id)

    def _add(self, provider: str = BUILTIN) -> AddModelDialog:
        dialog = AddModelDialog(self, self.desk, lambda ids: self.library.reload(ids[-1]), provider)
        dialog.open()
        return dialog

    def _builtin(self) -> None:
        self.library.reload(builtin_entry(self.workspace).link or 0)

    def _offer(self, running: list[tuple[Preset, list[Listed]]]) -> None:
        used = {entry.body.preset.key for entry in self.workspace.models.all()}
        if new := [(preset, names) for preset, names in running if names and preset.key not in used]:
            said = " ".join(
                f"{preset.name} is running here, with {count(len(names), 'model')}." for preset, names in new
            )
            self.banner.note(said, *((f"Use {preset.name}", partial(self._use, preset)) for preset, _ in new))

    def _use(self, preset: Preset) -> None:
        self._add(preset.key).test()
