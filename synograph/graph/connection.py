"""Reach the store that the settings name: the user's own server, or else a local one."""

from synograph.core.progress import Progress
from synograph.core.settings import Settings
from synograph.graph.database import Database
from synograph.graph.local.server import LocalServer


def connect(settings: Settings, progress: Progress, *, create: bool) -> Database:
    if settings.neo4j_uri:
        password = settings.neo4j_password
        auth = (settings.neo4j_username, password.get_secret_value()) if password else None
        remedy = "Check that it is running, and that SYNOGRAPH_NEO4J_URI is right."
        return Database(settings.neo4j_uri, auth, settings.neo4j_database, remedy)
    server = LocalServer(settings, progress)
    if not create:
        server.status()  # fails if there is no store
    return server.connect()
