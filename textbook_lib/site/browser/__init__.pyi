from ._setup import setup as setup
