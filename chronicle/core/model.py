"""The base of every value that passes between steps."""

from pydantic import BaseModel, ConfigDict


class Value(BaseModel):
    # Validators are built on first use, so a command pays only for the types that it touches.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
