"""The privacy page and the terms: the texts that come with the site, and the owner's own."""
