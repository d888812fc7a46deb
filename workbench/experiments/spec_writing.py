"""A design as an experiment file that someone else can run."""

import json
from pathlib import Path
from typing import Any

import yaml

from workbench.experiments.design import Design
from workbench.experiments.settings import Settings
from workbench.phrasing import distinct_names
from workbench.saving import replacing, save_text
from workbench.store import Workspace


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", data, style="|" if "\n" in data else None)


_Dumper.add_representer(str, _Dumper.represent_str)


def write_experiment(workspace: Workspace, name: str, design: Design, path: Path) -> list[Path]:
    """Unless the data is a public set, it is written beside the file. Gives the files that were written."""
    design, written = design.followed(workspace), [path]
    document: dict[str, Any] = {"name": name, "task": design.task}
    if entry := workspace.datasets.find(design.dataset):
        dataset = entry.body
        source = {"catalogue": dataset.catalogue}
        if not dataset.catalogue:
            written.append(data := path.with_name(f"{path.stem} data.jsonl"))
            source = {"file": data.name}
            with replacing(data) as draft, draft.open("w", encoding="utf-8") as file:
                for row in workspace.datasets.rows(entry.id):
                    print(json.dumps(dict(zip(dataset.columns, row, strict=True)), ensure_ascii=False), file=file)
        document["dataset"] = source | dataset.roles.model_dump(mode="json")
    elif design.wanted_set:
        document["dataset"] = {"catalogue": design.wanted_set}
    document["variants"] = [
        {"name": name, "template": each.template.user}
        | each.template.model_dump(exclude={"user"}, exclude_defaults=True)
        for each, name in zip(design.variants, distinct_names(each.name for each in design.variants), strict=True)
    ]
    document["models"] = [each.model.model_dump(exclude_defaults=True, exclude={"key_name"}) for each in design.models]
    document |= design.model_dump(include=set(Settings.model_fields), exclude_defaults=True)
    save_text(path, yaml.dump(document, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=1000))
    return written
