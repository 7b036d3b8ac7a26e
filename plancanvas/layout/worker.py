"""Fits UMAP in a process of its own: its import is slow, and two fits in one process can abort it."""

import sys

import numpy as np

from plancanvas.children import end_with

_NEIGHBOURS = 12
_BLOCK = 1024


def main() -> None:
    end_with(int(sys.argv[3]))
    import umap

    vectors = np.load(sys.argv[1])
    count = max(3, min(_NEIGHBOURS, len(vectors) // 8))
    # Exact neighbours by matrix product are several times faster than UMAP's own search at these sizes.
    indices, distances = [], []
    for start in range(0, len(vectors), _BLOCK):
        apart = np.maximum(1 - vectors[start : start + _BLOCK] @ vectors.T, 0)
        apart[np.arange(len(apart)), np.arange(start, start + len(apart))] = 0
        nearest = np.argpartition(apart, count, axis=1)[:, : count + 1]
        nearest = np.take_along_axis(nearest, np.argsort(np.take_along_axis(apart, nearest, 1), axis=1), 1)
        indices.append(nearest)
        distances.append(np.take_along_axis(apart, nearest, 1))
    neighbours = (np.concatenate(indices).astype(np.int32), np.concatenate(distances).astype(np.float32))
    reducer = umap.UMAP(
        n_neighbors=count + 1,
        min_dist=0.3,
        metric="cosine",
        init="pca",
        n_epochs=200,
        random_state=0,
        precomputed_knn=neighbours,
    )
    np.save(sys.argv[2], reducer.fit_transform(vectors))


if __name__ == "__main__":
    main()
