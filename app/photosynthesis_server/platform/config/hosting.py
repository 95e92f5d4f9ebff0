"""The hosting services that the image knows by their own variables."""

from typing import NamedTuple

from .container import service_variable

# Where their proxies connect from. Nothing on the internet has such an address.
PROXIES = "10.0.0.0/8,172.16.0.0/12,100.64.0.0/10"


class HostingService(NamedTuple):
    """Each can stop an idle server, and start it again for the next request."""

    variable: str
    # The service writes the visitor's address last in this header, whatever the visitor has sent.
    address_header: bytes
    deployment_variable: str
    # Whether a server that it stops may get no time to note that.
    kills_at_once: bool = False

    @property
    def deployment(self) -> str:
        """Changes with a deploy, and not when a stopped server is woken."""
        return service_variable(self.deployment_variable) or self.variable


_SERVICES = (
    HostingService("FLY_APP_NAME", b"fly-client-ip", "FLY_IMAGE_REF"),
    HostingService("RENDER", b"cf-connecting-ip", "RENDER_GIT_COMMIT"),
    HostingService("RAILWAY_PROJECT_ID", b"x-real-ip", "RAILWAY_DEPLOYMENT_ID", kills_at_once=True),
    HostingService("DYNO", b"x-forwarded-for", "HEROKU_RELEASE_VERSION"),
)


def hosting_service() -> HostingService | None:
    return next((service for service in _SERVICES if service_variable(service.variable)), None)
