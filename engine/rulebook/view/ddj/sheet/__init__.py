"""A DDJ character: playing, making, reading and editing the sheet."""
