"""The parts of `.ci/modules`."""
