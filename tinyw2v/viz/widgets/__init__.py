"""One widget for each idea. All are Panels, or build on one."""
