"""Where files are read and properties are mined."""

from pydantic import Field

from synograph.core.settings import SettingsGroup


class WorkerSettings(SettingsGroup):
    """Where a load or a build does its work."""

    heading = "Worker settings"

    workers: int | None = Field(
        None,
        ge=1,
        description="Read and mine in this many processes. The default is one for each core.",
    )
    scheduler: str | None = Field(
        None, description="Read and mine on this Dask cluster instead, as in tcp://host:8786."
    )
