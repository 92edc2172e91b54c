"""Conversations into SOAP notes."""
