"""The Python API, which joins the steps. Programs import these names from `chronicle`."""
