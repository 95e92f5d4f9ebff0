"""An import contract whose layers are the list in `app.py`, so that no other file has that list."""

from typing import Any

from importlinter.contracts.layers import LayersContract

from photosynthesis_server.app import FEATURES


class FeatureOrder(LayersContract):
    type_name = "feature_order"

    def __init__(
        self, name: str, session_options: dict[str, Any], contract_options: dict[str, Any]
    ) -> None:
        layers = {
            "containers": ["photosynthesis_server.features"],
            "layers": [*reversed(FEATURES)],
            "exhaustive": "true",
        }
        super().__init__(name, session_options, contract_options | layers)
