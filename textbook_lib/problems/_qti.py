"""A quiz as a QTI 1.2 package, in the dialect that Canvas exports.

Canvas has one numeric box to a question, so each part of a problem is a group, from which it picks
one version. Its importer gives full marks to every number listed, so wrong ones are left out.
"""

from jinja2 import Environment, PackageLoader

from .._files import digest, zipped
from ._paper import Paper
from ._question import Choice
from ._reading import Reading
from ._writing import as_html, lms_form, lms_html, plain

_MANIFEST = """\
<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="{name}_manifest" xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1">
<metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata>
<organizations/>
<resources><resource identifier="{name}" type="imsqti_xmlv1p2">
<file href="{name}/{name}.xml"/>
</resource></resources>
</manifest>
"""


def qti_zip(paper: Paper, title: str, reading: Reading) -> bytes:
    environment = Environment(
        loader=PackageLoader(__package__, "."), autoescape=True, trim_blocks=True
    )
    environment.filters.update(html=as_html, block=lms_html, form=lms_form, plain=plain)
    environment.tests["choice"] = lambda part: isinstance(part, Choice)
    # Canvas replaces what it imported under the same identifier, so each paper has its own.
    name = f"quiz_{digest(paper.seed, 16)}"
    quiz = environment.get_template("qti.xml").render(
        name=name, title=title, questions=paper.questions, reading=reading
    )
    manifest = _MANIFEST.format(name=name)
    return zipped({"imsmanifest.xml": manifest.encode(), f"{name}/{name}.xml": quiz.encode()})
