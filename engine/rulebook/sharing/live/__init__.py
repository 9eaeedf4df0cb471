"""What the devices at a live table tell each other, and what each of them keeps."""
