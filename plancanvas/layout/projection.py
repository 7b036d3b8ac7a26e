"""Projects vectors onto the plane, by PCA at once or by UMAP in a worker process."""

import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from plancanvas.errors import Cancelled, PlancanvasError
from plancanvas.models.embeddings import Vectors

Points = NDArray[np.float64]

FEWEST_FOR_UMAP = 8
MOST_SPREAD = 400

# Compiling UMAP takes over a minute the first time. Below this many points, plain Python is done sooner.
_WORTH_COMPILING = 250


def pca(vectors: Vectors) -> Points:
    centred = vectors.astype(np.float64) - vectors.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, :-3:-1]
    points: Points = centred @ axes
    return points


def umap(vectors: Vectors, cache: Path, cancel: threading.Event) -> Points:
    if len(vectors) < FEWEST_FOR_UMAP:
        return pca(vectors)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache / "numba")}
    if len(vectors) < _WORTH_COMPILING:
        environment["NUMBA_DISABLE_JIT"] = "1"
    with tempfile.TemporaryDirectory() as folder:
        given, fitted = Path(folder, "vectors.npy"), Path(folder, "points.npy")
        np.save(given, vectors)
        with subprocess.Popen(
            [sys.executable, "-m", "plancanvas.layout.worker", given, fitted, str(os.getpid())],
            cwd=Path(__file__).parents[2],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        ) as worker:
            while worker.poll() is None:
                if cancel.wait(0.1):
                    worker.kill()
                    raise Cancelled
        points: Points = np.load(fitted).astype(np.float64) if worker.returncode == 0 else np.array([np.nan])
    if not np.isfinite(points).all():
        raise PlancanvasError(f"UMAP could not fit the map (exit code {worker.returncode}), so the present one stays.")
    return points


def spread(points: Points, room: float, groups: Sequence[str]) -> Points:
    """Turned to lie wide, with about `room` between neighbours and more between groups.

    Past `MOST_SPREAD` points the land grows denser rather than larger, so that candidates on it stay apart on screen.
    """
    points = pca(points.astype(np.float32))
    side = room * np.sqrt(min(len(points), MOST_SPREAD)) * np.array([1.3, 0.75])
    if len(points) > MOST_SPREAD:  # UMAP flings a few islands far out, which would leave the rest a speck.
        points -= np.median(points, axis=0)
        reach = np.linalg.norm(points, axis=1, keepdims=True) / max(
            np.percentile(np.linalg.norm(points, axis=1), 85), 1e-9
        )
        points *= np.minimum(reach, 1 + np.log(np.maximum(reach, 1)) / 2) / np.maximum(reach, 1e-9)
    points *= side / np.maximum(np.ptp(points, axis=0), 1e-9)
    if len(points) > MOST_SPREAD:
        return points
    points += np.random.default_rng(0).normal(scale=room / 100, size=points.shape)  # Parts exact twins.
    alike = np.equal.outer(groups, groups)[..., None]
    wanted = room * np.where(alike, 0.85, 1.45)
    kin = alike[..., 0] / alike.sum(axis=1) if len(set(groups)) > 1 else np.eye(len(points))
    for turn in range(300):
        points += (kin @ points - points) * 0.3 * max(0, 1 - turn / 200)
        offsets = points[:, None] - points[None]
        distances = np.maximum(np.linalg.norm(offsets, axis=-1, keepdims=True), 1e-6)
        points += (offsets / distances * np.maximum(wanted - distances, 0)).sum(axis=1) / 4
    return points
