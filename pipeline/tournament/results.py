"""The old home of the seating list's types."""

from pipeline.tournament.seating_list import SeatedTable as SeatedTable
from pipeline.tournament.seating_list import SeatingList as SeatingList
