"""Synsets and similes from knowledge graphs, stored in Neo4j and served over GraphQL.

Start from `Synograph`. The names in `__all__` are the public ones; the modules are not.
"""

import lazy_loader

# __init__.pyi lists the names. Each is imported on first use, because some of them bring torch.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
