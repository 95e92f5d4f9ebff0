"""Each folder owns its database tables, routes and jobs, and its `feature.py` declares them."""
