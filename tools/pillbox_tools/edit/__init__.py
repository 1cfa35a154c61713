"""`pillbox edit`: documents/ holds the files and what can be done to them, views/ shows them."""
