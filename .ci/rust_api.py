"""Prints the Rust crates' public items, a line each, from the pages that `cargo doc` wrote."""

import html
import re
import sys
from collections.abc import Iterator
from pathlib import Path

DECLARATION = re.compile(r'<pre class="rust item-decl">(.*?)</pre>', re.DOTALL)
HEADING = re.compile(r'<h([34]) class="code-header">(.*?)</h\1>', re.DOTALL)


def text(markup: str) -> str:
    markup = re.sub(r"<summary.*?</summary>", "", markup, flags=re.DOTALL)
    line = " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())
    # A limit may be raised, so its value is not promised.
    return re.sub(r"(const MAX_\w+: \w+) = \w+", r"\1", line)


def items(page: Path) -> Iterator[str]:
    """A struct, enum or trait gives a line for itself and one for each of its members."""
    markup = page.read_text(encoding="utf-8")
    markup = re.split(
        r'id="(?:blanket-implementations|implementors|foreign-impls|deref-methods)', markup
    )[0]
    for declaration in DECLARATION.findall(markup):
        head, _, body = text(declaration).partition("{")
        yield head.strip()
        if page.name.startswith(("struct.", "enum.")):
            members = re.split(r",\s+(?=pub |[A-Z]\w*[,({ ]|/\*)", body.rstrip("} ") + " ")
            yield from (member.strip(", ") for member in members if member.strip(", "))
    is_trait_impl = False
    for level, heading in HEADING.findall(markup):
        line = text(heading)
        if level == "3":
            is_trait_impl = " for " in line
            # Of the traits that the compiler implements, users can name only these.
            if is_trait_impl and not re.search(
                r"\b(Freeze|UnsafeUnpin|StructuralPartialEq|UnwindSafe|RefUnwindSafe|Unpin) for|!",
                line,
            ):
                yield line
        elif not is_trait_impl:
            yield line


def main() -> None:
    docs = Path(sys.argv[1])
    pages = (page for crate in sys.argv[2:] for page in (docs / crate).rglob("*.*.html"))
    lines = {
        f"{page.relative_to(docs).with_suffix('')}: {item}"
        for page in pages
        for item in items(page)
    }
    print(*sorted(lines), sep="\n")


if __name__ == "__main__":
    main()
