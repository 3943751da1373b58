"""The model as its users see it."""

from typing import Any

from verbfit import roles
from verbfit._util.files import PathLike, cache_folder
from verbfit.model.queries import Queries
from verbfit.model.tools import Tools
from verbfit.query.signature import model_signature
from verbfit.store import cache
from verbfit.store import folder as store


class Model(Queries, Tools):
    """What the verbs of one corpus expect of their arguments. Get one from `load` or `build`."""

    def __repr__(self) -> str:
        identity, manifest = self.counts.identity, self.counts.manifest
        return f"<verbfit.Model {identity}: {manifest.language}, {manifest.tokens:,} tokens>"

    def export(
        self,
        output: PathLike | None = None,
        *,
        format: str | None = None,
        vectors: PathLike | None = None,
        force: bool = False,
    ) -> None:
        """Write the counts (`.csv`, `.tsv`, `.parquet`) or noun vectors (`.txt`, `.vec`, `.bin`).

        Args:
            output: The file; by default the counts go to standard output.
            format: One of those endings, if the file has another.
            vectors: The space to write; by default `svd`.
            force: Replace a file that is not as verbfit wrote it.
        """
        from verbfit.query.export import export

        export(self.resources, output, format, vectors, force=force)

    def info(self) -> dict[str, Any]:
        """What the model is: its identity, size, and arcs by relation. Every file is checked."""
        manifest = self.counts.manifest
        for entry in (manifest.files | manifest.derived | manifest.lexicon).values():
            store.table_path(self.counts.folder, entry)
        arcs: dict[str, int] = {}
        for relation, count in manifest.arcs.items():
            family = relation.partition(":")[0] + ":*" * (":" in relation)
            arcs[family] = arcs.get(family, 0) + count
        return {
            "signature": model_signature(self.counts.identity),
            "path": str(self.counts.folder),
            "format_version": manifest.format_version,
            "ready": bool(manifest.derived) and manifest.identity == self.counts.identity,
            "lexicon": bool(manifest.lexicon),
            "language": manifest.language,
            "roles": manifest.roles,
            "tokens": manifest.tokens,
            "sentences": manifest.sentences,
            "min_count": manifest.min_count,
            "verbs": int(self.counts.is_a(roles.VERB).sum()),
            "nouns": int(self.counts.is_a(roles.NOUN).sum()),
            "arcs": dict(sorted(arcs.items(), key=lambda pair: not roles.is_argument(pair[0]))),
            "skipped": manifest.skipped,
            "cache": str(cache_folder()),
            "cache_bytes": cache.size(),
        }


def load(model: PathLike | None = None) -> Model:
    """Open the model in a folder; by default, the bundled English one."""
    return Model(store.BUNDLED if model is None else model)
