"""At 16,000 tools: indexing, the index's size and a warm query."""

import time
from itertools import islice
from statistics import median

import psutil

from benchmarks import data
from plancanvas.catalog.loading import joined
from plancanvas.domain.tools.tool import Catalog
from plancanvas.retrieval.text import clauses

TOOLS = 16_000


def large_catalog() -> Catalog:
    """`pooled`, filled up from the other sets."""
    parts = [(name, data.catalog(name)) for name in ("pooled", "sealtools", "toolsense")]
    return Catalog(islice(joined(parts).catalog.values(), TOOLS))


def searching(catalog: Catalog) -> None:
    engine, process = data.engine(), psutil.Process()
    cache = engine.vectors()
    memory, start = process.memory_info().rss, time.perf_counter()
    engine.keywords(catalog)
    print(f"Keyword search is ready after {time.perf_counter() - start:.1f} s")
    index = engine.index(catalog)
    print(f"Indexed after {time.perf_counter() - start:.1f} s, in {(process.memory_info().rss - memory) / 1e6:.0f} MB")
    print(f"On disk: {sum(path.stat().st_size for path in cache.folder.iterdir()) / 1e6:.0f} MB")
    start = time.perf_counter()
    engine.index(catalog.redescribed({next(iter(catalog)): f"Changed at {start}."}))
    print(f"Indexed again after one change in {time.perf_counter() - start:.1f} s")
    bare, full = [], []
    for case in data.cases("pooled")[::5]:
        # Each way gets a text of its own, as the embedder remembers those that it has seen.
        start = time.perf_counter()
        index.vectors @ index.embedder.embed([f"{text} " for text in dict.fromkeys([case.goal, *clauses(case.goal)])]).T
        middle = time.perf_counter()
        index.search(case.goal, 20)
        bare.append(middle - start)
        full.append(time.perf_counter() - middle)
    print(
        f"Query: {median(full) * 1000:.1f} ms; bare: {median(bare) * 1000:.1f} ms; in all {sum(full) / sum(bare):.2f}×"
    )


def main() -> None:
    searching(large_catalog())


if __name__ == "__main__":
    main()
