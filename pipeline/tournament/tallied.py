"""A sheet as it stands among the others of its tournament."""

from dataclasses import dataclass, replace

from pipeline.verdict.judge import Verdict
from pipeline.verdict.record import Meeting, Placing, Question, State
from pipeline.verdict.result import Result


@dataclass
class TalliedSheet:
    """It starts as its verdict has it, and the tally adds its place, and the questions that other sheets raise."""

    id: int
    version: int
    verdict: Verdict
    placing: Placing
    state: State
    questions: list[Question]
    placed: bool = False

    @classmethod
    def alone(cls, id: int, version: int, verdict: Verdict) -> "TalliedSheet":
        questions = [replace(question, sheet=id, version=version) for question in verdict.questions]
        return cls(id, version, verdict, verdict.placing, verdict.state, questions)

    @property
    def first(self) -> Meeting:
        return self.placing.first

    @property
    def settled(self) -> bool:
        """Whether its results count unless another sheet claims them."""
        return self.placed and self.verdict.state in (State.VERIFIED, State.RULED)

    @property
    def turn(self) -> tuple[int, int, int]:
        """When it came to be where it is placed. Of two sheets that cannot both count, the earlier does."""
        return max(self.id, self.verdict.placed_after), self.verdict.placed_by, self.id

    @property
    def claimed(self) -> list[int]:
        """Its results for which no other sheet has been chosen."""
        return [index for index in range(len(self.verdict.results)) if index not in self.verdict.yielded]

    def ask(self, question: Question, state: State | None = None, *, first: bool = False) -> None:
        asked = replace(question, sheet=self.id, version=self.version)
        self.questions.insert(0 if first else len(self.questions), asked)
        if state and self.state is not State.DISCREPANCY:
            self.state = state

    def result(self, index: int) -> Result:
        """With as much of its round, table and players as is known."""
        meeting = self.placing.meetings[index] if index < len(self.placing.meetings) else Meeting()
        return replace(
            self.verdict.results[index],
            round=meeting.round or 0,
            table=meeting.table or 0,
            players=tuple(player or 0 for player in meeting.players),
            sheet=self.id,
            index=index,
        )
