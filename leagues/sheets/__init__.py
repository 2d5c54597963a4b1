"""Reading rosters, results and grids of points, however they were saved. No Django."""
