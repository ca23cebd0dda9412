"""Writes docs/api.md."""

import re
import textwrap

import headers
from model import Alias, Callback, Declaration, Enum, Function, Header, Signature, Struct

WIDTH = 100
OPENING = """\
# C API reference

`#include <scree/scree.h>` gives everything but [rigid.h](#rigidh). [base.h](#baseh) states the
rules for units, ownership, threads and errors that hold for every function. This page is generated
from the headers by `bindings/generate/run.sh`.
"""


def prose(text: str) -> str:
    return textwrap.fill(text, WIDTH, break_long_words=False, break_on_hyphens=False)


def table(columns: list[str], rows: list[list[str]]) -> str:
    lines = [columns, ["---"] * len(columns), *rows]
    return "\n".join(f"| {' | '.join(c.replace('|', '&#124;') for c in line)} |" for line in lines)


def prototype(signature: Signature) -> str:
    opening = signature.result.declare(signature.name)
    if isinstance(signature, Callback):
        opening = "typedef " + signature.result.declare(f"(*{signature.name})")
    # Spaces that must not break are NULs until the lines are filled.
    parameters = ", ".join(p.type.declare(p.name).replace(" ", "\0") for p in signature.parameters)
    text = textwrap.fill(f"{opening}({parameters or 'void'});", WIDTH, subsequent_indent="    ")
    return "```c\n" + text.replace("\0", " ") + "\n```"


def thread_rule(function: Function) -> str:
    """What base.h's conventions mean for this function."""
    first = function.parameters[0].type if function.parameters else None
    if first is None or first.name != "scree_world":
        return ""
    return " *Shares the world.*" if first.const else " *Needs the world to itself.*"


def entry(declaration: Declaration) -> list[str]:
    """The paragraphs about one declaration."""
    title = f"### {declaration.name}"
    doc = prose(declaration.doc)
    if isinstance(declaration, Function):
        return [title, prototype(declaration), prose(declaration.doc + thread_rule(declaration))]
    if isinstance(declaration, Callback):
        return [title, prototype(declaration), doc]
    if isinstance(declaration, Struct):
        rows = [[f"`{m.name}`", f"`{m.type.declare()}`", m.doc] for m in declaration.members]
        return [title, doc, table(["member", "type", "meaning"], rows)]
    if isinstance(declaration, Enum):
        rows = [[f"`{c.name}`", str(c.value), c.doc] for c in declaration.constants]
        return [title, doc, table(["name", "value", "meaning"], rows)]
    if isinstance(declaration, Alias):
        return [title, prose(f"A `{declaration.type.name}`. {declaration.doc}")]
    return [title, doc]


def contents_row(header: Header) -> list[str]:
    first_sentence = re.split(r"\.(?:\s|$)", header.doc)[0]
    return [f"[{header.name}](#{header.name.replace('.', '')})", " ".join(first_sentence.split())]


def files() -> dict[str, str]:
    api = headers.parse()
    paragraphs = [table(["header", "topic"], [contents_row(header) for header in api.headers])]
    for header in api.headers:
        paragraphs += [f"## {header.name}", header.doc]
        paragraphs += [text for each in header.declarations for text in entry(each)]
    return {"docs/api.md": OPENING + "\n" + "\n\n".join(paragraphs) + "\n"}
