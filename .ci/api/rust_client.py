"""Writes a Rust program that uses every public item of a release as strictly as a user could.

It builds every struct, matches every enum, implements every trait and calls every function with its
exact types, so it compiles for as long as nothing is broken. Hidden items are left out.

Usage: rust_client.py BARE DEFAULT, which are folders of rustdoc's JSON for the crates without their
default features and with them.
"""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from rust_syntax import Json, Syntax, angled, header, named, tagged

CRATES = ["ludogen_core", "ludogen_ffi", "ludogen_sdk"]
UNSTABLE_TRAITS = {"Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"}

# These are generic over unsized types. A release's `walker.rs` uses them in full.
BY_HAND = {"ludogen_sdk::Game", "ludogen_sdk::PerTile", "ludogen_sdk::Tiled"}


class Hidden(Exception):
    """A signature has a type that users cannot name."""


class Api:
    def __init__(self, folder: Path) -> None:
        self.crates = {name: json.loads((folder / f"{name}.json").read_bytes()) for name in CRATES}
        self.by_origin = {
            self.origin(name, int(key)): (name, item)
            for name, crate in self.crates.items()
            for key, item in crate["index"].items()
            if key in crate["paths"] and item["crate_id"] == 0
        }
        self.paths: dict[str, list[str]] = {}
        """Each item's public paths, by its origin."""
        for name, crate in self.crates.items():
            self.export(name, crate["root"], name)

    def item(self, crate: str, key: int) -> Json:
        return self.crates[crate]["index"].get(str(key))

    def origin(self, crate: str, key: int) -> str:
        """The path at which an item is defined, which may be private."""
        return "::".join(self.crates[crate]["paths"][str(key)]["path"])

    def export(self, crate: str, key: int, path: str) -> None:
        item = self.item(crate, key)
        # A private module whose items are all exported has no path.
        if not (item and item["inner"].get("module", {}).get("is_stripped")):
            origin = self.origin(crate, key)
            self.paths.setdefault(origin, []).append(path)
            crate, item = self.by_origin.get(origin, (crate, None))
        for inner in item["inner"].get("module", {}).get("items", []) if item else []:
            member = self.item(crate, inner)
            if use := member["inner"].get("use"):
                self.export(crate, use["id"], path if use["is_glob"] else f"{path}::{use['name']}")
            else:
                self.export(crate, inner, f"{path}::{member['name']}")

    def path_of(self, crate: str, key: int) -> str:
        origin = self.origin(crate, key)
        match origin.split("::"):
            case ["core" | "alloc" | "std", module, *_, name]:
                return f"std::{module}::{name}"
            case [first, *_, name] if first not in CRATES:
                return f"{first.removesuffix('_core')}::{name}"
        if origin not in self.paths:
            raise Hidden(origin)
        return self.paths[origin][0]

    def uses(self) -> Iterator[str]:
        for origin, paths in self.paths.items():
            yield from (f"use {path};" for path in paths)
            if origin in self.by_origin:
                crate, item = self.by_origin[origin]
                yield from Client(self, crate).item(item, paths)


class Client:
    """Writes the uses of one crate's items."""

    def __init__(self, api: Api, crate: str) -> None:
        self.get = partial(api.item, crate)
        self.syntax = Syntax(partial(api.path_of, crate))

    def item(self, item: Json, paths: list[str]) -> Iterator[str]:
        path, (kind, inner) = paths[0], tagged(item["inner"])
        if path in BY_HAND:
            return
        if kind == "function":
            yield self.call(path, inner, self.syntax)
        elif kind == "constant":
            yield f"const _: {self.syntax.type(inner['type'])} = {path};"
            if value := inner["const"]["value"]:
                # A limit may be raised.
                yield f"assert!({path} {'>=' if '::MAX_' in path else '=='} {value});"
        elif kind == "trait":
            yield from self.trait(path, inner)
        elif kind in ("struct", "enum", "type_alias"):
            yield from self.type(item, paths)
        elif kind not in ("module", "macro"):
            raise NotImplementedError(path)

    def call(self, path: str, function: Json, syntax: Syntax, *outer: Json, extra: str = "") -> str:
        inputs, output = function["sig"]["inputs"], function["sig"]["output"]
        types = [syntax.type(kind) for _, kind in inputs]
        declared, result = [extra] if extra else [], syntax.returning(output)
        if inputs and inputs[0][0] == "self" and re.match("&(?!')", types[0]):
            borrowing = replace(syntax, elided="'this")
            types[0], result = borrowing.type(inputs[0][1]), borrowing.returning(output)
            declared.append("'this")
        generics, clause = syntax.generics(*outer, function["generics"], extra=declared)
        names = angled(it["name"] for it in named(function["generics"]) if it["name"][0] != "'")
        params = ", ".join(f"a{index}: {kind}" for index, kind in enumerate(types))
        args = ", ".join(f"a{index}" for index in range(len(types)))
        body = f"{path}{'::' * bool(names)}{names}({args})"
        return f"{header(function['header'])}fn f{generics}({params}){result}{clause} {{ {body} }}"

    def type(self, item: Json, paths: list[str]) -> Iterator[str]:
        path, (kind, inner) = paths[0], tagged(item["inner"])
        names = angled(param["name"] for param in inner["generics"]["params"])
        syntax = replace(self.syntax, this=path + names)
        generics, clause = syntax.generics(inner["generics"])

        def using(body: str) -> str:
            return f"fn f{generics}(mut it: {syntax.this}){clause} {{ {body} }}"

        yield from (using(f"same::<{other}{names}>(&raw mut it)") for other in paths[1:])
        if kind == "type_alias":
            yield using(f"same::<{syntax.type(inner['type'])}>(&raw mut it)")
            return
        impls = [self.get(key)["inner"]["impl"] for key in inner["impls"]]
        for impl in impls:
            yield from self.impl(impl)
        if kind == "struct":
            fields, is_closed = self.fields(item, inner["kind"])
            for name, field in fields.items():
                try:
                    yield using(f"same::<{syntax.type(field)}>(&raw mut it.{name})")
                except Hidden:
                    yield using(f"it.{name};")
            if is_closed:
                # The C ABI's tables grow at the end, so they are built from their `EMPTY`.
                members = {self.get(key)["name"] for impl in impls for key in impl["items"]}
                grows = item["name"].startswith("Ludo") and "EMPTY" in members
                values = (
                    f"..{path}::EMPTY" if grows else ", ".join(f"{it}: it.{it}" for it in fields)
                )
                yield using(f"{path} {{ {values} }};")
            return
        variants, number, arms = [self.get(key) for key in inner["variants"]], -1, []
        for variant in variants:
            name, about = f"{path}::{variant['name']}", variant["inner"]["variant"]
            fields, is_closed = self.fields(variant, about["kind"])
            values = ", ".join(
                f"{it}: any::<{syntax.type(field)}>()" for it, field in fields.items()
            )
            arms.append(f"{name} {{ .. }} => {{}}")
            if is_closed:
                yield using(f"it = {name} {{ {values} }};")
            if all(it["inner"]["variant"]["kind"] == "plain" for it in variants):
                number = (
                    int(about["discriminant"]["value"]) if about["discriminant"] else number + 1
                )
                yield f"assert!({name} as i64 == {number});"
        is_open = "non_exhaustive" in item["attrs"] or inner["has_stripped_variants"]
        yield using(f"match it {{ {' '.join(arms)}{' _ => {}' * is_open} }}")

    def fields(self, item: Json, shape: Json) -> tuple[dict[str, Json], bool]:
        """The public fields of a struct or a variant, and whether a user can build it from them."""
        _, about = tagged(shape)
        keys = about["fields"] if isinstance(about, dict) else about or []
        fields = [self.get(key) for key in keys if key is not None]
        is_open = None in keys or isinstance(about, dict) and about["has_stripped_fields"]
        types = {field["name"]: field["inner"]["struct_field"] for field in fields}
        return types, not is_open and "non_exhaustive" not in item["attrs"]

    def impl(self, impl: Json) -> Iterator[str]:
        if impl["blanket_impl"] or impl["is_negative"]:
            return
        syntax = replace(self.syntax, this=self.syntax.type(impl["for"]))
        members = [self.get(key) for key in impl["items"]]
        if not impl["trait"]:
            for member in members:
                yield from self.member(f"<{syntax.this}>", member, syntax, impl["generics"])
        elif impl["trait"]["path"].split("::")[-1] not in UNSTABLE_TRAITS:
            types = [(it["name"], it["inner"].get("assoc_type")) for it in members]
            try:
                equal = [f"{name} = {syntax.type(it['type'])}" for name, it in types if it]
                bound = replace(syntax, elided="'static").path(impl["trait"], equal)
            except Hidden:
                return
            generics, clause = syntax.generics(impl["generics"])
            yield f"fn f{generics}(it: {syntax.this}) -> impl {bound}{clause} {{ it }}"

    def member(
        self, owner: str, member: Json, syntax: Syntax, outer: Json, extra: str = ""
    ) -> Iterator[str]:
        path, (kind, inner) = f"{owner}::{member['name']}", tagged(member["inner"])
        generics, clause = syntax.generics(outer, extra=[extra] if extra else [])
        try:
            if kind == "function":
                yield self.call(path, inner, syntax, outer, extra=extra)
            elif kind == "assoc_const":
                type = replace(syntax, elided="'static").type(inner["type"])
                yield f"fn f{generics}() -> {type}{clause} {{ {path} }}"
            else:
                bounds = syntax.bounds(inner["bounds"]) or "Sized"
                yield f"fn f{generics}(it: {path}) -> impl {bounds}{clause} {{ it }}"
        except Hidden as hidden:
            print(f"only the name of {path} is checked, as {hidden} is hidden", file=sys.stderr)
            yield f"fn f{generics}(){clause} {{ {path}; }}"

    def trait(self, path: str, trait: Json) -> Iterator[str]:
        if trait["generics"]["params"]:
            raise NotImplementedError(path)
        members, syntax = [self.get(key) for key in trait["items"]], self.syntax
        caller, visible = replace(syntax, this="This"), []
        for bound in trait["bounds"]:
            with suppress(Hidden):
                visible.append(syntax.bounds([bound]))
        parents = " + ".join(visible)
        for member in members:
            yield from self.member("This", member, caller, trait["generics"], f"This: {path}")
        if parents:
            yield f"fn f(it: impl {path}) -> impl {parents} {{ it }}"
        if trait["is_dyn_compatible"]:
            yield f"fn f(it: &dyn {path}) {{}}"
        params, required, provided = {"Any": ""}, list[str](), list[str]()
        for member in members:
            name, (kind, inner) = member["name"], tagged(member["inner"])
            if kind == "assoc_type":
                params[f"My{name}"] = syntax.bounds(inner["bounds"])
                required.append(f"type {name} = My{name};")
            elif kind == "assoc_const":
                line = f"const {name}: {syntax.type(inner['type'])} = any();"
                (provided if inner["value"] else required).append(line)
            else:
                generics, clause = syntax.generics(inner["generics"])
                inputs = ", ".join(
                    f"{'self' if it == 'self' else '_'}: {syntax.type(kind)}"
                    for it, kind in inner["sig"]["inputs"]
                )
                result = syntax.returning(inner["sig"]["output"])
                line = f"{header(inner['header'])}fn {name}{generics}({inputs}){result}{clause} {{ any() }}"
                (provided if inner["has_body"] else required).append(line)
        generics = angled(f"{name}: {bounds}" for name, bounds in params.items())
        head = f"{'unsafe ' * trait['is_unsafe']}impl{generics} {path} for Mine<({', '.join(params)},)>"
        for body in (required, required + provided):
            yield f"struct Mine<T>(T); {head} where Self: {parents} {{ {' '.join(body)} }}"


def main() -> None:
    bare, default = (set(Api(Path(folder)).uses()) for folder in sys.argv[1:])
    print("// Written by .ci/api/rust_client.py. Each line is one promise.")
    for line in sorted(default):
        print('#[cfg(feature = "default")] ' * (line not in bare) + f"const _: () = {{ {line} }};")


if __name__ == "__main__":
    main()
