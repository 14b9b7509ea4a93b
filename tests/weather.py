"""What can go wrong between the bot and Discord, for the loopback stand-in."""

import time
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatch


class Refused(Exception):
    def __init__(self, status, code=0, **more):
        self.status, self.body = status, {"code": code, "message": f"HTTP {status}", **more}


@dataclass
class _Fault:
    method: str
    pattern: str
    status: int
    code: int = 0
    times: int = 1
    seconds: float = 0
    everywhere: bool = False
    lands: bool = False


class Weather:
    def __init__(self):
        self.upload_seconds = 0
        self.gateway_is_down = False
        self.refusals = []  # each one's path and status
        self._faults = []
        self._limited = {}  # until when, by path; None is every route

    def fail(self, method, pattern, status, code=0, *, times=1):
        self._faults.append(_Fault(method, pattern, status, code, times))

    def lose_response(self, method, pattern, *, status=None):
        """The request lands, but the bot hears a `status` such as 502, or else the connection drops."""
        self._faults.append(_Fault(method, pattern, status, lands=True))

    def rate_limit(self, method, pattern, seconds, *, everywhere=False):
        """From the next such request on. A limit `everywhere` spares only the answers to interactions."""
        self._faults.append(_Fault(method, pattern, 429, seconds=seconds, everywhere=everywhere))

    @contextmanager
    def around(self, request, path):
        fault = self._next_fault(request.method, path)
        try:
            if fault and fault.seconds:
                self._limited[None if fault.everywhere else path] = time.monotonic() + fault.seconds
            self._refuse_if_limited(path)
            if fault and not fault.lands:
                raise Refused(fault.status, fault.code)
            yield
            if fault and fault.status:
                raise Refused(fault.status)
            if fault:
                request.transport.close()
        except Refused as refusal:
            self.refusals.append((path, refusal.status))
            raise

    def _next_fault(self, method, path):
        for fault in self._faults:
            if fault.times and fault.method == method and fnmatch(path, fault.pattern):
                fault.times -= 1
                return fault
        return None

    def _refuse_if_limited(self, path):
        exempt = path.startswith(("/interactions/", "/webhooks/"))
        for key in [path] if exempt else [None, path]:
            if (wait := self._limited.get(key, 0) - time.monotonic()) > 0:
                raise Refused(429, retry_after=wait, **{"global": key is None})
