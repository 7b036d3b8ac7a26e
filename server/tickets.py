"""A page vouches for its user with a ticket, which opens one board's connection for a minute."""

import secrets
from dataclasses import asdict, dataclass

from itsdangerous import BadData, URLSafeTimedSerializer

from store.database import User

_SECONDS = 60
# A browser stays with one replica, so the key need not leave this process.
_signer = URLSafeTimedSerializer(secrets.token_bytes(32))


@dataclass(frozen=True)
class Ticket:
    user: User
    board: str
    tab: str

    def signed(self) -> str:
        return _signer.dumps(asdict(self))


def ticket_from(signed: str) -> Ticket | None:
    """None for one that is forged or old."""
    try:
        fields = _signer.loads(signed, max_age=_SECONDS)
    except (BadData, UnicodeError):
        return None
    return Ticket(User(**fields["user"]), fields["board"], fields["tab"])
