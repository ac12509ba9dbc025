"""Models and pictures for the games that make their art at build time."""
