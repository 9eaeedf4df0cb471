"""What passes between devices, and how two copies of a campaign meet."""
