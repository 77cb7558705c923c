"""An invented makers' space, for `askedbefore demo`."""
