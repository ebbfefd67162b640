"""A request that is answered by a worker."""

from collections.abc import Callable

from fastapi import Request, Response

from ..sender import unless_gone
from ..wire import answer
from ..workers import Priority


async def errand(
    request: Request, priority: Priority, work: Callable[..., object], *arguments: object
) -> Response:
    """The job ends if its sender goes away."""
    job = request.state.workers.submit(request.state.client.address, priority, work, *arguments)
    return answer(await unless_gone(job, request.receive))
