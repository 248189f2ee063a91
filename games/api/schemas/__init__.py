"""What programs send and are sent. Add to these, and remove nothing.

They repeat the engine's types field by field, so that those can change and these cannot.
"""

from pydantic import BaseModel, ConfigDict


class Sent(BaseModel):
    model_config = ConfigDict(from_attributes=True, use_attribute_docstrings=True)


class Received(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)
