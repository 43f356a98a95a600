"""Writing a network for Gephi, Cytoscape, igraph or a spreadsheet."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from lexigrow.errors import OutputError, ParameterError
from lexigrow.files.tables import write_table
from lexigrow.files.writing import PathLike, replacing
from lexigrow.graph.network import Network

ENDINGS = (".graphml", ".gexf", ".csv", ".tsv")
TAKEN = ("id", "label", "name")  # readers keep the word under these names

_OUTSIDE_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
)

Column = tuple[str, str, list[str | None]]  # an attribute's name, its type, and its values as XML text


def write_graph(
    network: Network, path: PathLike, attributes: Mapping[str, Sequence[Any]] | None = None
) -> None:
    """Write `network` in the format that `path` ends in, replacing an earlier file only when whole.

    ``.graphml`` and ``.gexf`` hold every word, and each edge's ``similarity``, which is also its ``weight``.
    `attributes` gives a value for each word under each name: text, a number, a boolean, or None or NaN
    for none. ``.csv`` and ``.tsv`` hold the edges alone, as ``source``, ``target`` and ``similarity``.
    """
    ending = Path(path).suffix.lower()
    if ending not in ENDINGS:
        raise OutputError(f"{path}: the ending names no graph format. Use {', '.join(ENDINGS)}.")
    columns = [_column(name, values, len(network)) for name, values in (attributes or {}).items()]
    if ending in (".csv", ".tsv"):
        write_table(path, network.edges())
        return
    words = [_escape(word) for word in network.words]
    names = pl.Series(words, dtype=pl.String)
    edges = pl.DataFrame(
        {
            "source": names.gather(network.sources),
            "target": names.gather(network.targets),
            "similarity": network.similarities,
        }
    ).with_row_index("id")
    document = _graphml if ending == ".graphml" else _gexf
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n')
        file.writelines(f"{line}\n" for line in document(words, columns, edges))


def _graphml(words: list[str], columns: list[Column], edges: pl.DataFrame) -> Iterator[str]:
    # igraph and Cytoscape know a node by its `name`, and Gephi by its `label`.
    columns = [("name", "string", [*words]), ("label", "string", [*words]), *columns]
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for key, (name, kind, _) in enumerate(columns):
        yield f'<key id="d{key}" for="node" attr.name="{name}" attr.type="{kind}"/>'
    for name in ("weight", "similarity"):
        yield f'<key id="{name}" for="edge" attr.name="{name}" attr.type="double"/>'
    yield '<graph edgedefault="undirected">'
    for node, word in enumerate(words):
        data = (f'<data key="d{key}">{value}</data>' for key, value in _values(columns, node))
        yield f'<node id="{word}">{"".join(data)}</node>'
    edge = '<edge source="{}" target="{}"><data key="weight">{}</data><data key="similarity">{}</data></edge>'
    yield from _lines(edges, pl.format(edge, "source", "target", "similarity", "similarity"))
    yield "</graph>\n</graphml>"


def _gexf(words: list[str], columns: list[Column], edges: pl.DataFrame) -> Iterator[str]:
    yield '<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">'
    yield '<graph defaultedgetype="undirected" mode="static">\n<attributes class="node">'
    for key, (name, kind, _) in enumerate(columns):
        yield f'<attribute id="{key}" title="{name}" type="{kind}"/>'
    yield '</attributes>\n<attributes class="edge">'
    yield '<attribute id="similarity" title="similarity" type="double"/>\n</attributes>\n<nodes>'
    for node, word in enumerate(words):
        data = (f'<attvalue for="{key}" value="{value}"/>' for key, value in _values(columns, node))
        yield f'<node id="{word}" label="{word}"><attvalues>{"".join(data)}</attvalues></node>'
    yield "</nodes>\n<edges>"
    edge = (
        '<edge id="{}" source="{}" target="{}" weight="{}">'
        '<attvalues><attvalue for="similarity" value="{}"/></attvalues></edge>'
    )
    yield from _lines(edges, pl.format(edge, "id", "source", "target", "similarity", "similarity"))
    yield "</edges>\n</graph>\n</gexf>"


def _lines(edges: pl.DataFrame, line: pl.Expr) -> Iterator[str]:
    """A line for each edge, in blocks that stay small however many edges there are."""
    for block in edges.iter_slices(10_000):
        yield block.with_columns(pl.col("similarity").cast(pl.String)).select(line.str.join("\n")).item()


def _values(columns: list[Column], node: int) -> Iterator[tuple[int, str]]:
    return ((key, value) for key, (*_, values) in enumerate(columns) if (value := values[node]) is not None)


def _column(name: str, values: Sequence[Any], size: int) -> Column:
    if name in TAKEN:
        raise ParameterError(f"The attribute {name!r} would hide the words themselves. Give it another name.")
    if len(values) != size:
        raise ParameterError(f"The attribute {name!r} has {len(values):,} values. Give {size:,}, one a word.")
    plain = [value.item() if isinstance(value, np.generic) else value for value in values]
    plain = [value if value == value else None for value in plain]  # NaN alone differs from itself
    types = {type(value) for value in plain if value is not None}
    if types == {bool}:
        kind, plain = "boolean", [None if value is None else str(value).lower() for value in plain]
    else:
        kind = "long" if types == {int} else "double" if types <= {int, float} else "string"
    return _escape(name), kind, [None if value is None else _escape(str(value)) for value in plain]


def _escape(text: str) -> str:
    if _OUTSIDE_XML.search(text):
        raise OutputError(
            f"{text!r} holds a control character, which XML cannot. Remove it, or export to CSV."
        )
    return text.translate(_ESCAPES)
