"""The rules that let the API grow without breaking, and let bindings call it without glue."""

from collections.abc import Iterator

from model import Alias, Api, Callback, Declaration, Handle, Signature, Struct, Type

NUMBERS = {"int32_t", "uint32_t", "uint64_t", "float"}


def types_in(declaration: Declaration) -> Iterator[tuple[str, Type]]:
    if isinstance(declaration, Struct):
        yield from ((member.name, member.type) for member in declaration.members)
    elif isinstance(declaration, Signature):
        yield "its result", declaration.result
        yield from ((each.name, each.type) for each in declaration.parameters)
    elif isinstance(declaration, Alias):
        yield "its type", declaration.type


def type_faults(api: Api) -> Iterator[str]:
    own = {d.name for d in api.declarations if isinstance(d, (Alias, Callback, Handle, Struct))}
    structs = {struct.name for struct in api.structs}
    for declaration in api.declarations:
        for name, kind in types_in(declaration):
            is_plain = kind.name == "void" or (kind.name == "char" and kind.pointers)
            if not is_plain and kind.name not in NUMBERS | own:
                yield f"{declaration.name}: {name} is a {kind.name}, which has no fixed width"
            if isinstance(declaration, Signature) and kind.name in structs and not kind.pointers:
                yield f"{declaration.name}: {name} is a struct by value"


def struct_faults(struct: Struct, function_names: set[str]) -> Iterator[str]:
    if sum(member.size for member in struct.members) != struct.size:
        yield f"{struct.name}: has padding"
    is_sized = struct.members[0].name == "size"
    if struct.name.endswith("_def") and not (is_sized and f"{struct.name}_init" in function_names):
        yield f"{struct.name}: must start with `size` and have an _init function"
    if not is_sized and "never grows" not in struct.doc and "may grow" not in struct.doc:
        yield f'{struct.name}: its comment must say that it "never grows" or "may grow"'


def faults(api: Api) -> Iterator[str]:
    """One line for each breach."""
    for declaration in api.declarations:
        if not declaration.name.startswith("scree_"):
            yield f"{declaration.name}: must start with scree_"
        if not declaration.doc:
            yield f"{declaration.name}: has no /// comment"
    yield from type_faults(api)
    function_names = {function.name for function in api.functions}
    for struct in api.structs:
        yield from struct_faults(struct, function_names)
