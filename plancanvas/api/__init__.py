"""What `import plancanvas` offers."""
