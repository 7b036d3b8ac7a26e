"""Recall of the retriever on each public set, beside its baselines and stage by stage."""

from benchmarks import data
from plancanvas.evaluation.retrieval import measure

_COLUMNS = ("bm25", "embeddings", "hybrid", "clauses", "tool2vec", "refiner", "domains", "classifier")


def main() -> None:
    print("| Set | k |", " | ".join(_COLUMNS), "|\n" + "| --- " * (len(_COLUMNS) + 2) + "|")
    for run, (name, usage, cut) in data.RUNS.items():
        metrics = measure(data.index(name, usage), data.cases(name)).metrics
        scores = (metrics["baselines"] | metrics["stages"]).get
        cells = [f"{own[f'recall@{cut}']} / {own[f'ndcg@{cut}']}" if own else "" for own in map(scores, _COLUMNS)]
        print(f"| {run} | {cut} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
