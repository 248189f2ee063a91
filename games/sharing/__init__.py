"""What people outside the site may see: shared results, and previews of links."""
