#!/usr/bin/env python
"""Run a command, such as `serve`; `help` lists them all."""

from config.cli import main

if __name__ == "__main__":
    main()
