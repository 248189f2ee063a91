"""Breaking a production site while scripted players play on it. `make drill` runs it.

Players use the pages' own sockets, choose among the buttons that they are sent, and repeat an order
until it is answered. Of every nine tables, six play through Caddy, and three go round it so as to
be split between the Daphnes. Three are rated, and two have spectators. One each has sealed claims,
a bot, a program on the API's socket, or days for a turn. At two, slow players move with 10 s left
of a 30 s clock. The others take 0.2 to 1 s.
"""
