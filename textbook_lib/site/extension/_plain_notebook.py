"""A page as a notebook for plain Jupyter, which knows no MyST.

The prose is taken from the page's HTML, where every number, reference and citation is resolved.
"""

import re
from pathlib import Path
from typing import Any

import nbformat

from ._markdown import CELL_MARK, VERBATIM, Markdown


def plain_notebook(html: str, source: Any, page: str, folder: Path, site_url: str) -> Any:
    """Convert the body of a page. `source` is its notebook, and `folder` holds the sources."""
    writer = Markdown(f"{site_url.rstrip('/')}/{page}.html" if site_url else "", folder)
    markdown = writer.convert(html)
    if writer.references:
        markdown += "\n\n## References\n\n" + "\n".join(f"- {r}" for r in sorted(writer.references))

    cells = []
    for position, part in enumerate(CELL_MARK.split(markdown)):
        if position % 2:
            cells.append(_code_cell(source.cells[int(part)]))
            continue
        for text in filter(str.strip, re.split(r"\n\n(?=#{2,3} )", part)):
            cells.append(nbformat.v4.new_markdown_cell(text.strip().replace(VERBATIM, "")))
            if used := {k: v for k, v in writer.images.items() if f"attachment:{k}" in text}:
                cells[-1].attachments = used
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    return nbformat.v4.new_notebook(cells=cells, metadata=metadata)


def _code_cell(original: Any) -> Any:
    tags = set(original.metadata.get("tags", ()))
    cell = nbformat.v4.new_code_cell(original.source)
    if "remove-output" not in tags:
        cell.outputs = original.outputs
    for output in cell.outputs:
        if "execution_count" in output:
            output.execution_count = None
    if tags & {"hide-input", "hide-cell", "remove-input"}:
        cell.metadata.jupyter = {"source_hidden": True}
    if "raises-exception" in tags:
        cell.metadata.tags = ["raises-exception"]
    return cell
