"""Sources into statements: one module or folder for each format."""
