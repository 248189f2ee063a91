"""What pages and sockets show: words and HTML, made only from views and sightings."""
