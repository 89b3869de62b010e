from tests.postgres import database_url, postgres  # noqa: F401
from tests.running_service import repo, service, start  # noqa: F401
from tests.site import open_site, site  # noqa: F401
