"""From counted results to standings: of entrants, teams, seasons and leagues."""
