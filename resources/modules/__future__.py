"""The features that a `from __future__` statement may name."""

__all__ = [
    "absolute_import",
    "all_feature_names",
    "annotations",
    "barry_as_FLUFL",
    "division",
    "generator_stop",
    "generators",
    "nested_scopes",
    "print_function",
    "unicode_literals",
    "with_statement",
]


class _Feature:
    pass


all_feature_names = [name for name in __all__ if name != "all_feature_names"]
absolute_import = annotations = barry_as_FLUFL = division = generator_stop = generators = _Feature()
nested_scopes = print_function = unicode_literals = with_statement = _Feature()
