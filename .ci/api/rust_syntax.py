"""Turns the types, bounds and generics of rustdoc's JSON back into Rust."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

Json = Any


def tagged(node: Json) -> tuple[str, Json]:
    """The variant and content of one of rustdoc's enums."""
    return (node, None) if isinstance(node, str) else next(iter(node.items()))


def angled(items: Iterable[str]) -> str:
    listed = ", ".join(items)
    return f"<{listed}>" if listed else ""


@dataclass(frozen=True)
class Syntax:
    path_of: Callable[[int], str]
    """The path by which a user names an item."""
    this: str = "Self"
    """What to write for `Self`."""
    elided: str = ""
    """What to write for an elided lifetime."""

    def lifetime(self, name: str | None) -> str:
        return (name or "") if not self.elided or name not in (None, "'_") else self.elided

    def type(self, node: Json) -> str:
        match tagged(node):
            case "generic", "Self":
                return self.this
            case "primitive", "never":
                return "!"
            case "generic" | "primitive", name:
                return str(name)
            case "resolved_path", path:
                return self.path(path)
            case "tuple", members:
                return "(" + "".join(f"{self.type(member)}," for member in members) + ")"
            case "slice", element:
                return f"[{self.type(element)}]"
            case "array", array:
                return f"[{self.type(array['type'])}; {array['len']}]"
            case "borrowed_ref", to:
                prefix = f"{self.lifetime(to['lifetime'])} {'mut' * to['is_mutable']}".strip()
                return f"&{prefix}{' ' * bool(prefix)}{self.type(to['type'])}"
            case "raw_pointer", to:
                return f"*{'mut' if to['is_mutable'] else 'const'} {self.type(to['type'])}"
            case "impl_trait", bounds:
                return f"(impl {self.bounds(bounds)})"
            case "dyn_trait", dyn:
                bounds = [self.trait(it) for it in dyn["traits"]]
                bounds += [self.lifetime(dyn["lifetime"])] if dyn["lifetime"] else []
                return f"(dyn {' + '.join(bounds)})"
            case "qualified_path", path:
                return f"{self.type(path['self_type'])}::{path['name']}"
            case "function_pointer", pointer:
                inputs = [kind for _, kind in pointer["sig"]["inputs"]]
                call = self.call(inputs, pointer["sig"]["output"])
                return f"{self.binder(pointer)}{header(pointer['header'])}fn{call}"
        raise NotImplementedError(node)

    def call(self, inputs: Json, output: Json) -> str:
        """The signature of a closure or function pointer, whose elided lifetimes are its own."""
        inner = replace(self, elided="")
        return f"({', '.join(map(inner.type, inputs))}){inner.returning(output)}"

    def returning(self, output: Json) -> str:
        return f" -> {self.type(output)}" if output else ""

    def path(self, path: Json, extra: Iterable[str] = ()) -> str:
        name, (kind, args) = self.path_of(path["id"]), tagged(path["args"] or "none")
        if kind == "parenthesized":
            return name + self.call(args["inputs"], args["output"])
        listed = []
        for kind, arg in map(tagged, args["args"] if args else []):
            if kind == "const":
                listed.append(arg["expr"])
            else:
                listed.append(self.lifetime(arg) if kind == "lifetime" else self.type(arg))
        for it in args["constraints"] if args else []:
            listed.append(f"{it['name']} = {self.type(it['binding']['equality']['type'])}")
        return name + angled([*listed, *extra])

    def binder(self, node: Json) -> str:
        names = angled(param["name"] for param in node["generic_params"])
        return f"for{names} " if names else ""

    def trait(self, bound: Json) -> str:
        return (
            self.binder(bound)
            + ("?" if bound.get("modifier") == "maybe" else "")
            + self.path(bound["trait"])
        )

    def bounds(self, bounds: Json) -> str:
        listed = []
        for kind, bound in map(tagged, bounds):
            if kind == "use":
                listed.append(f"use<{', '.join(tagged(it)[1] for it in bound)}>")
            else:
                listed.append(self.lifetime(bound) if kind == "outlives" else self.trait(bound))
        return " + ".join(listed)

    def generics(self, *lists: Json, extra: Iterable[str] = ()) -> tuple[str, str]:
        """Lists of generics as one declaration, and its `where` clause."""
        declared, clauses = list(extra), []
        for generics in lists:
            for param in named(generics):
                kind, about = tagged(param["kind"])
                if kind == "const":
                    declared.append(f"const {param['name']}: {self.type(about['type'])}")
                    continue
                bounds = (
                    " + ".join(about["outlives"])
                    if kind == "lifetime"
                    else self.bounds(about["bounds"])
                )
                declared.append(param["name"] + (f": {bounds}" if bounds else ""))
            for kind, it in map(tagged, generics["where_predicates"]):
                if kind == "lifetime_predicate":
                    clauses.append(f"{it['lifetime']}: {' + '.join(it['outlives'])}")
                else:
                    clauses.append(
                        f"{self.binder(it)}{self.type(it['type'])}: {self.bounds(it['bounds'])}"
                    )
        declared.sort(key=lambda param: not param.startswith("'"))
        return angled(declared), f" where {', '.join(clauses)}" if clauses else ""


def named(generics: Json) -> list[Json]:
    """The parameters but those that stand for an argument's `impl Trait`."""
    return [it for it in generics["params"] if not tagged(it["kind"])[1].get("is_synthetic")]


def header(about: Json) -> str:
    abi = "" if about["abi"] == "Rust" else f'extern "{tagged(about["abi"])[0]}" '
    return "".join(f"{word} " for word in ("const", "unsafe") if about[f"is_{word}"]) + abi
