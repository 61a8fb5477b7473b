"""Checks and describes the settings whose plain form is `Options`."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from host_sdk import Model, UserOnly

from .. import languages
from ..options import Options

_DEFAULT = Options()


class Settings(Model):
    engine: Literal["auto", "embedded", "command"] = Field(
        _DEFAULT.engine,
        description="auto runs the command if ocrCommand is set or the language needs it.",
    )
    ocr_command: Annotated[str, UserOnly] = Field(
        _DEFAULT.ocr_command, description="The OCR program. Empty means tesseract."
    )
    ocr_languages: str = Field(
        _DEFAULT.ocr_languages, description="In tesseract's spelling, such as eng+chi_sim."
    )
    detect_command: Annotated[str, UserOnly] = Field(
        _DEFAULT.detect_command, description="Your own detector. It wins over any model."
    )
    detect_model: Annotated[str, UserOnly] = Field(
        _DEFAULT.detect_model, description="A folder with a DETR-family ONNX model."
    )
    timeout_ms: int = Field(
        _DEFAULT.timeout_ms,
        ge=1,
        le=3_600_000,
        description="The limit on each program, and on one call of the embedded engine.",
    )
    max_output_chars: int = Field(
        _DEFAULT.max_output_chars, ge=1, description="The most text in one result."
    )

    @field_validator("ocr_languages")
    @classmethod
    def _spelt_for_tesseract(cls, value: str) -> str:
        languages.parse(value)
        return value
