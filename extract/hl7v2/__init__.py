"""HL7 v2 messages: results (ORU), documents (MDM) and admissions (ADT)."""

from extract.hl7v2.messages import read, slices

__all__ = ["read", "slices"]
