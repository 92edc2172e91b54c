"""Readers of coded labels, one for each family of label. grammars.naming chooses among them."""
