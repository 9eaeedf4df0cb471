"""Sending to another device, and taking in what comes from one."""
