from ._desk import Desk as Desk
from ._queues import Share as Share
from ._server import Server as Server
