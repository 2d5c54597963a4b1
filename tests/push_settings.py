"""The real settings, for a server whose only push service is a test's stand-in."""

import os
import re

from config.settings import *  # noqa: F403

PUSH_SERVICES = [re.escape(os.environ["TEST_PUSH_SERVICE"])]
