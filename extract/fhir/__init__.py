"""FHIR JSON: R4, STU3 and DSTU2, as Bundles, arrays, single resources and bulk NDJSON."""

from extract.fhir.reading import read
from extract.fhir.slicing import slices, slices_of_json

__all__ = ["read", "slices", "slices_of_json"]
