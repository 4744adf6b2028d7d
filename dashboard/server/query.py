"""Numbers in an address."""

import re
from collections.abc import Mapping

from starlette.exceptions import HTTPException
from starlette.requests import Request


def number_in(query: Mapping[str, str], name: str) -> int | None:
    text = query.get(name, "")
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else None


def optional_number(request: Request, name: str) -> int | None:
    return required_number(request, name) if request.query_params.get(name) else None


def required_number(request: Request, name: str) -> int:
    number = number_in(request.query_params, name)
    if number is None:
        raise HTTPException(400)
    return number
