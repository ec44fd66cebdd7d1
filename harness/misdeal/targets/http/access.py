"""What it takes to be let in: the URL, headers with their credentials, certificates and proxies."""

import base64
import contextlib
import ipaddress
import os
import re
import shlex
import ssl
import subprocess
from http.cookiejar import CookieJar

import httpx

from misdeal.config.settings import PLACEHOLDER, Settings, TargetSpec
from misdeal.errors import MisdealError
from misdeal.targets.secrets import SHORTEST, Secrets

_SECONDS_FOR_A_COMMAND = 60
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_PROXY_VARIABLES = ("https_proxy", "http_proxy", "all_proxy", "no_proxy")


class Access:
    def __init__(self, spec: TargetSpec, settings: Settings, secrets: Secrets) -> None:
        self.secrets, self._settings = secrets, settings
        self._templates = settings.headers_for(spec)
        self._folder = settings.config_found.parent if settings.config_found else None
        self.url = self._checked_url(spec)
        self.is_renewable = any(
            match[3] for each in self._templates.values() for match in PLACEHOLDER.finditer(each)
        )
        self.headers = self.fresh_headers()
        self._trusts_env = not _is_loopback(self.url.host)
        self._tls = _tls_context(settings, is_used=self.url.scheme == "https")
        self._cookies = CookieJar()

    def new_client(self) -> httpx.AsyncClient:
        """A client that follows no redirect, which could leak the credentials and hide a wrong URL."""
        try:
            return httpx.AsyncClient(
                verify=self._tls, trust_env=self._trusts_env, cookies=self._cookies, timeout=None
            )
        except (ValueError, ImportError, httpx.InvalidURL) as error:
            # The value is not repeated, as it may hold a password.
            names = ", ".join(name for name in os.environ if name.lower() in _PROXY_VARIABLES)
            is_socks = isinstance(error, ImportError)
            why = "SOCKS needs pip install socksio" if is_socks else "write http://HOST:PORT"
            raise MisdealError(f"the proxy in the environment ({names}) cannot be used: {why}") from None

    def fresh_headers(self) -> httpx.Headers:
        headers = httpx.Headers({"Content-Type": "application/json", "User-Agent": "misdeal"})
        for name, template in self._templates.items():
            value = self._filled(template, f"the header {name}").strip()
            if not PLACEHOLDER.search(template):
                # The shell may have filled it in before we saw it.
                self.secrets.add(value)
            if not (_HEADER_NAME.fullmatch(name) and value.isascii() and value.isprintable()):
                raise MisdealError(f"the header {name!r} has a character that HTTP does not allow")
            headers[name] = value
        return headers

    def _checked_url(self, spec: TargetSpec) -> httpx.URL:
        try:
            url = httpx.URL(self._filled(spec.value, "the URL"))
        except (httpx.InvalidURL, ValueError):
            url = httpx.URL()
        if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
            raise MisdealError(f"{spec.flags()} is not a URL that starts with http:// or https://")
        basic = base64.b64encode(f"{url.username}:{url.password}".encode()).decode() if url.username else ""
        for secret in (url.password, basic, *url.params.values()):
            self.secrets.add(secret)
        # A short step of the path, such as `parse`, is taken for a name.
        steps = [step for step in url.path.split("/") if len(step) >= SHORTEST]
        self.secrets.add_values([each for each in (url.raw_path.decode(), url.path, *steps) if each != "/"])
        self.secrets.add_values(
            [url.query.decode(), *(name for name, value in url.params.items() if not value)]
        )
        return url

    def _filled(self, template: str, where: str) -> str:
        """The text with each `${NAME}` and `$(COMMAND)` replaced by its value, which becomes a secret."""

        def value_of(match: re.Match[str]) -> str:
            if match[3]:
                value = self._output_of(match[3], where)
            elif not (value := os.environ.get(name := match[1] or match[2], "").strip()):
                raise MisdealError(f"{where} needs the environment variable {name}, which is not set")
            self.secrets.add(value)
            return value

        return PLACEHOLDER.sub(value_of, template)

    def _output_of(self, command: str, where: str) -> str:
        try:
            done = subprocess.run(
                shlex.split(command) or [""],
                cwd=None if "headers" in self._settings.flagged else self._folder,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=_SECONDS_FOR_A_COMMAND,
            )
        except (OSError, ValueError, subprocess.TimeoutExpired) as error:
            raise MisdealError(f"the command for {where} cannot be run: {error}") from None
        self.secrets.add(value := done.stdout.strip())
        if done.returncode or not value:
            what = f"exited with status {done.returncode}" if done.returncode else "printed nothing"
            said = self.secrets.hide(done.stderr.strip()).rpartition("\n")[2][:200]
            raise MisdealError(f"the command for {where} {what}" + (f": {said}" if said else ""))
        return value


def _tls_context(settings: Settings, *, is_used: bool) -> ssl.SSLContext:
    if settings.client_key and not settings.client_cert:
        raise MisdealError("--client-key needs --client-cert")
    variable = next((name for name in ("SSL_CERT_FILE", "SSL_CERT_DIR") if os.environ.get(name)), "")
    source = f"--ca-cert {settings.ca_cert}" if settings.ca_cert else f"{variable}={os.environ.get(variable)}"
    try:
        if settings.ca_cert and settings.ca_cert.is_dir():
            context = ssl.create_default_context(capath=settings.ca_cert)
        elif settings.ca_cert:
            context = ssl.create_default_context(cafile=settings.ca_cert)
        elif is_used or variable:
            context = httpx.create_ssl_context()
        else:
            # Loading the usual authorities takes longer than many a request.
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        if settings.client_cert:
            source = f"--client-cert {settings.client_cert}"
            source += f" with {settings.client_key}" if settings.client_key else ""
            # Without a password to try, OpenSSL would prompt for one.
            context.load_cert_chain(settings.client_cert, settings.client_key, password="")
    except ssl.SSLError:
        raise MisdealError(
            f"{source} cannot be used: it takes PEM, and a key that fits and has no password"
        ) from None
    except OSError as error:
        raise MisdealError(f"{source} cannot be read: {error.strerror}") from None
    return context


def _is_loopback(host: str) -> bool:
    with contextlib.suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"
