"""What each kind of finding is called."""

from PySide6.QtCore import QObject

from kakiwake.check.finding import Finding, Kind


class Kinds(QObject):
    def name(self, kind: Kind) -> str:
        names = {
            "homophone": self.tr("Homophone"),
            "slip": self.tr("Slip"),
            "term": self.tr("Spelling"),
        }
        return names[kind]

    def reason(self, finding: Finding) -> str:
        if finding.kind == "term":
            return self.tr("This work prefers another spelling.")
        return self.tr("This looks like a slip in typing.")

    def suggestion(self, text: str) -> str:
        return text or self.tr("(delete)")

    def suggestions(self, finding: Finding) -> str:
        return "、".join(map(self.suggestion, finding.suggestions))
