"""Reads and writes attributes."""

import ast

from pillbox_compiler import values
from pillbox_compiler.ir import WORD
from pillbox_compiler.lowering import annotations, boxing, direct, expressions, likely_floats, names
from pillbox_compiler.lowering.emitter import Emitter
from pillbox_compiler.marks import Declared
from pillbox_compiler.program import Class, Module
from pillbox_compiler.values import Boxed, Record, Value


def attribute(out: Emitter, node: ast.Attribute) -> Value:
    holder = out.meaning(node.value)
    if isinstance(holder, Module) and node.attr in holder.bindings and out.meaning(node):
        return names.load_global(out, holder, node.attr)
    value = load(out, node, expressions.value(out, node.value), node.attr)
    if names.is_known_float(out.meaning(node)):
        return annotations.checked(out, out.module, Declared("float"), value, node.attr)
    return value


def load(out: Emitter, node: ast.AST, holder: Value, name: str) -> Value:
    definition = values.known(holder)
    if isinstance(holder, Record) and name in (fields := _unchanged_fields(out, holder)):
        return holder.items[fields.index(name)]
    getter = direct.method_of(out, holder, name, decorator="property")
    if getter and (result := direct.call(out, node, getter, [holder])):
        return result
    word = boxing.box(out, holder)
    if name.startswith("__"):
        return Boxed(out.call_slow("mp.load_attribute", word, out.name_number(name)))
    owner = definition if isinstance(definition, Class) else None
    if out.unit.float_fields.has(owner or _class_of_self(out, node), name):
        finder = "quick_cell_of_field" if owner else "cell_of_attribute"
        return likely_floats.load(out, finder, word, name, lambda: _load(out, owner, word, name))
    return _load(out, owner, word, name)


def _unchanged_fields(out: Emitter, record: Record) -> list[str]:
    """One that is not frozen may be changed, once it has an object."""
    definition = record.definition
    if definition and (definition.record_fields or out.variables[record.key] == Boxed("0")):
        return list(definition.fields)
    return []


def _class_of_self(out: Emitter, node: ast.AST) -> Class | None:
    """For an attribute of `self`. It may be a subclass."""
    is_of_self = isinstance(node, ast.Attribute) and ast.unparse(node.value) == "self"
    return out.scope.function.owner if is_of_self else None


def _load(out: Emitter, definition: Class | None, word: str, name: str) -> Value:
    if not definition:
        return boxing.from_pair(out, out.call_slow("load_attribute", word, out.tables.name(name)))
    value = boxing.from_pair(out, out.call("load_field", word, out.tables.name(name)))
    if kind := class_of_field(out, definition, name):
        return annotations.instance_of(out, kind, value, name)
    return annotations.checked(out, definition.module, _field_type(definition, name), value, name)


def class_of_field(out: Emitter, owner: Class, name: str) -> Class | None:
    """A final class that the field is annotated with."""
    field = owner.fields.get(name)
    if field and isinstance(field.annotation, ast.Name):
        found = out.program.lookup(owner.module, field.annotation.id)
        return found if isinstance(found, Class) and out.program.is_final(found) else None
    declared = owner.module.marks.declared(field.annotation) if field else None
    return annotations.final_class(out, owner.module, declared)


def _field_type(definition: Class, name: str) -> Declared | None:
    """Bytecode may store an int in a float's field, unless the class is frozen."""
    if declared := (definition.record_fields or {}).get(name):
        return declared
    field = definition.fields.get(name)
    declared = definition.module.marks.declared(field.annotation) if field else None
    return declared if declared and not declared.is_class and len(declared.kind) == 1 else None


def store(out: Emitter, holder: Value, name: str, value: Value) -> None:
    word = boxing.box(out, holder)

    def by_helper() -> None:
        operands = word, out.tables.name(name), *boxing.pair(out, value)
        if isinstance(values.known(holder), Class):
            out.call("store_field", *operands)
        else:
            out.call_slow("store_attribute", *operands)

    likely_floats.store(out, word, name, value, by_helper)


def is_super(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and ast.unparse(node) == "super()"


def load_super_method(out: Emitter, name: str, call: str) -> None:
    """Sets the first two words of `call`, which must have a third."""
    marked = out.scope.function.marked
    assert marked.owner
    out.code.store(
        WORD, call, 4, boxing.box(out, names.load_global(out, out.module, marked.owner.name))
    )
    out.code.store(WORD, call, 8, boxing.box(out, names.load(out, marked.node.args.args[0].arg)))
    out.call_slow("mp.load_super_method", out.name_number(name), call)
