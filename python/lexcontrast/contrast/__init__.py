"""Lexical contrast: the objectives, and the map from corpus vectors to vectors with contrast."""
