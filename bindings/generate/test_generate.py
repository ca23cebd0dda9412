"""Tests of the parser and the rules, on small headers whose layouts were worked out by hand."""

import contextlib
import io
import tempfile
import unittest
from pathlib import Path

import headers
import main
import rules
from model import Api, Constant, Member, Parameter, Type


def parse(text: str, target: str = "x86_64") -> Api:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "part.h").write_text(f"// A part.\n#include <stdint.h>\n{text}\n")
        return headers.parse(target, Path(folder))


def struct(members: str, doc: str = "It never grows.", name: str = "scree_s") -> str:
    return f"/// {doc}\ntypedef struct {name} {{\n{members}\n}} {name};\n"


class Parsing(unittest.TestCase):
    def test_members_follow_the_target(self) -> None:
        text = struct("const char *name; ///< Static.\nfloat sides[4];")
        for target, pointer in ("x86_64", 8), ("wasm32", 4):
            name = Member("name", "Static.", Type("char", 1, const=True), 0, pointer)
            sides = Member("sides", "", Type("float", length=4), pointer, 16)
            self.assertEqual(parse(text, target).structs[0].members, (name, sides))

    def test_callbacks_keep_their_parameters_and_comments(self) -> None:
        api = parse("/// Two\n/// lines.\ntypedef void *(*scree_fn)(void **context);")
        callback = api.callbacks[0]
        self.assertEqual((api.headers[0].doc, callback.doc), ("A part.", "Two lines."))
        self.assertEqual(callback.result, Type("void", 1))
        self.assertEqual(callback.parameters, (Parameter("context", Type("void", 2)),))

    def test_values_do_not_inherit_the_comment_of_their_enum(self) -> None:
        api = parse("/// Limits.\nenum scree_limit { SCREE_NONE = -1 };")
        self.assertEqual(api.enums[0].constants, (Constant("SCREE_NONE", "", -1),))

    def test_what_no_binding_can_express_is_refused(self) -> None:
        for text in (
            "void scree_print(const char *format, ...);",
            "union scree_either { float f; };",
            "extern float scree_global;",
            struct("uint32_t bit : 1;"),
            "unknown scree_f(void);",
        ):
            with self.subTest(text), self.assertRaises(headers.HeaderError):
                parse(text)


class Rules(unittest.TestCase):
    def test_each_breach_is_named(self) -> None:
        for text, words in (
            (struct("uint32_t a; uint64_t b;"), "padding"),
            (struct("long a;"), "no fixed width"),
            ("/// E.\nenum scree_e { SCREE_A };\n" + struct("enum scree_e a;"), "no fixed width"),
            (struct("float a;", doc="Silent."), "may grow"),
            (struct("uint32_t size;", name="scree_s_def"), "_init"),
            (struct("float a;") + "/// F.\nvoid scree_f(scree_s s);", "by value"),
            ("void scree_f(void);", "no /// comment"),
            ("/// F.\nvoid f(void);", "scree_"),
        ):
            with self.subTest(text):
                (fault,) = rules.faults(parse(text))
                self.assertIn(words, fault)

    def test_padding_on_32_bit_targets_alone_is_found(self) -> None:
        text = struct("uint64_t a; void *b;")
        self.assertEqual(list(rules.faults(parse(text))), [])
        self.assertEqual(list(rules.faults(parse(text, "wasm32"))), ["scree_s: has padding"])


class Staleness(unittest.TestCase):
    def test_a_missing_or_edited_file_fails_the_check(self) -> None:
        output = io.StringIO()
        with contextlib.ExitStack() as stack:
            root = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            stack.enter_context(contextlib.redirect_stdout(io.StringIO()))
            stack.enter_context(contextlib.redirect_stderr(output))
            results = [main.main([action], root) for action in ("check", "write", "check")]
            (root / "docs/api.md").write_text("Edited.")
            results.append(main.main(["check"], root))
        self.assertEqual(results, [1, 0, 0, 1])
        self.assertTrue(output.getvalue().endswith("is stale; run bindings/generate/run.sh\n"))
