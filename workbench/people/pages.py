"""A web page for people that needs nothing else, and sends nothing anywhere."""

import jinja2

from workbench.people.foreword import Foreword
from workbench.system import paths


def page(template: str, mark: str, foreword: Foreword, **values: object) -> str:
    """`template` is a resource that extends people_page.html."""
    pages = jinja2.Environment(autoescape=True, loader=jinja2.FileSystemLoader(paths.resource("")))
    shown = {"consent": foreword.consent, "about": foreword.questions, "check": foreword.check}
    return pages.get_template(template).render(mark=mark, **shown, **values)
