"""Reads include/scree/ with libclang."""

import functools
import itertools
import re
from dataclasses import replace
from pathlib import Path

from clang.cindex import Cursor, CursorKind, Index, TypeKind
from clang.cindex import Type as ClangType

from model import (
    Alias,
    Api,
    Callback,
    Constant,
    Declaration,
    Enum,
    Function,
    Handle,
    Header,
    Member,
    Parameter,
    Struct,
    Type,
)

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "include" / "scree"

# The order in which a reader meets them. A header that is not named here comes last.
READING_ORDER = (
    "base world spheres colliders fields bodies forces step contacts events queries export "
    "systems jobs lod snapshot stats inspect dynamic rigid"
).split()

# In place of each target's C library, which need not be installed.
STDINT = """#pragma once
typedef __INT32_TYPE__ int32_t;
typedef __UINT32_TYPE__ uint32_t;
typedef __UINT64_TYPE__ uint64_t;
"""


class HeaderError(Exception):
    """The headers do not compile, or hold something that no binding could express."""


def read_type(given: ClangType) -> Type:
    if given.kind == TypeKind.CONSTANTARRAY:
        return replace(read_type(given.element_type), length=given.element_count)
    if given.kind == TypeKind.POINTER:
        inner = read_type(given.get_pointee())
        return replace(inner, pointers=inner.pointers + 1)
    return Type(given.spelling.removeprefix("const "), const=given.is_const_qualified())


def read_doc(cursor: Cursor) -> str:
    """A declaration's `///` comment, on one line."""
    return " ".join(re.sub(r"///<?", "", cursor.raw_comment or "").split())


def read_parameters(cursor: Cursor) -> tuple[Parameter, ...]:
    return tuple(
        Parameter(child.spelling, read_type(child.type))
        for child in cursor.get_children()
        if child.kind == CursorKind.PARM_DECL
    )


def read_member(cursor: Cursor) -> Member:
    if cursor.is_bitfield():
        raise HeaderError(f"{cursor.spelling}: a bit field")
    offset = cursor.get_field_offsetof() // 8
    kind = read_type(cursor.type)
    return Member(cursor.spelling, read_doc(cursor), kind, offset, cursor.type.get_size())


def read_typedef(cursor: Cursor, about: tuple[str, str, str]) -> Declaration:
    target = cursor.underlying_typedef_type
    if target.kind == TypeKind.POINTER:
        result = read_type(target.get_pointee().get_result())
        return Callback(*about, result, read_parameters(cursor))
    record = target.get_canonical().get_declaration()
    if record.kind != CursorKind.STRUCT_DECL:
        return Alias(*about, read_type(target))
    if not record.is_definition():
        return Handle(*about)
    members = tuple(read_member(field) for field in record.type.get_fields())
    return Struct(*about, members, target.get_size())


def read_declaration(cursor: Cursor, header: str) -> Declaration:
    about = (cursor.spelling, read_doc(cursor), header)
    if cursor.kind == CursorKind.TYPEDEF_DECL:
        return read_typedef(cursor, about)
    if cursor.kind == CursorKind.FUNCTION_DECL and not cursor.type.is_function_variadic():
        return Function(*about, read_type(cursor.result_type), read_parameters(cursor))
    if cursor.kind == CursorKind.ENUM_DECL:
        # On one line, clang hands the enum's own comment to its values too.
        docs = [(each, read_doc(each)) for each in cursor.get_children()]
        own = [(each, "" if doc == about[1] else doc) for each, doc in docs]
        return Enum(*about, tuple(Constant(c.spelling, doc, c.enum_value) for c, doc in own))
    raise HeaderError(f"{header}: {cursor.spelling}: no binding can express this declaration")


def read_introduction(path: Path) -> str:
    """The comment at the top of a file, with its lines and indents."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return "\n".join(line[3:] for line in itertools.takewhile(lambda s: s[:2] == "//", lines))


def reading_rank(path: Path) -> tuple[int, str]:
    return ([*READING_ORDER, path.stem].index(path.stem), path.stem)


@functools.cache
def parse(target: str = "x86_64", folder: Path = FOLDER) -> Api:
    """The API, with the offsets and sizes of a clang target such as "wasm32"."""
    paths = sorted((p for p in folder.glob("*.h") if p.name != "scree.h"), key=reading_rank)
    unit = Index.create().parse(
        "api.c",
        args=[f"--target={target}", "-std=c17", "-nostdinc", f"-I{folder.parent}", "-I/"],
        unsaved_files=[
            ("api.c", "".join(f'#include "{path}"\n' for path in paths)),
            ("/stdint.h", STDINT),
        ],
    )
    for diagnostic in unit.diagnostics:
        raise HeaderError(str(diagnostic))
    found: dict[Path, list[Declaration]] = {path: [] for path in paths}
    for cursor in unit.cursor.get_children():
        path = Path(cursor.location.file.name)
        # A struct is read through its typedef.
        if path in found and cursor.kind != CursorKind.STRUCT_DECL:
            found[path].append(read_declaration(cursor, path.name))
    return Api(tuple(Header(p.name, read_introduction(p), tuple(found[p])) for p in paths))
