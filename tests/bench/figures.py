"""What a benchmark finds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    work: str
    value: float
    unit: str
    target: float
    detail: str = ""

    def is_missed(self) -> bool:
        return self.value > self.target

    def __str__(self) -> str:
        digits = 2 if self.value < 20 else 0
        found = f"{self.value:.{digits}f} {self.unit}"
        verdict = "MISSED" if self.is_missed() else "within"
        return f"{self.work:<44}{found:>12}  {verdict} {self.target:<5g} {self.detail}"


def ratio(work: str, seconds: float, baseline: float, target: float) -> Figure:
    detail = f"{seconds * 1000:.0f} ms against {baseline * 1000:.0f} ms"
    return Figure(work, seconds / baseline, "times", target, detail)
