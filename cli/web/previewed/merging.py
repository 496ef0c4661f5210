"""The merge of a copy that a synchronised folder left beside the campaign."""

from pathlib import Path

from edad.cli.files.backups import put_with_backups
from edad.cli.language.finding import copies_of
from edad.cli.web.previewed.form import Outcome, PreviewedForm
from edad.ledger.campaign import Campaign
from edad.ledger.core.parameters import Parameter
from edad.ledger.merging.merge import Misfit, merge
from edad.ledger.messages import Joined, Message
from edad.ledger.refusal import Refusal
from edad.ledger.store.sqlite import SqliteFile
from edad.projections.story.log import Log
from edad.projections.view import View

_COPY = Parameter("web.settings.copy", "choice", required=True)
_FORCE = Parameter("web.settings.force", "text")
_WITHOUT = "without:"


def copies_beside(campaign: Campaign, *, certain: bool = False) -> list[Path]:
    database = campaign.database
    return copies_of(database.path, certain=certain) if isinstance(database, SqliteFile) else []


class MergeForm(PreviewedForm):
    route = "merge"

    def carry_out(self, campaign: Campaign) -> Outcome:
        if (file := self._chosen(campaign)) is None:
            return Outcome([Message("web.settings.no-copy")])
        with Campaign.open(file, read_only=True) as copy:
            try:
                force = self.values.get(_FORCE.id)
                merged = merge(campaign, copy, without=self._unwanted, force=force)
            except Misfit as misfit:
                told = Log(View(copy)).tell(misfit.entry.records).lines
                misfit.message.values["file"] = file.name
                misfit.advice = [Message("merge.it-reads", text=Joined(told))]
                raise
        lines = merged.summary(file.name, dry_run=True)
        done = merged.summary(file.name, dry_run=False)[1:]
        if self._is_stray(campaign, file):
            lines.append(Message("web.settings.will-put-away"))
        elif not merged.entries:
            done = []
        return Outcome(lines, merged.remarks(dry_run=True), done, merged.remarks(dry_run=False))

    def parameters(self, campaign: Campaign, refusal: Refusal | None) -> list[Parameter]:
        names = tuple((file.name, file.name) for file in copies_beside(campaign))
        misfit = refusal if isinstance(refusal, Misfit) else None
        asked = [_COPY._replace(options=names, default=names[0][0])] if names else []
        for entry in [*self._unwanted, *([misfit.entry.id] if misfit else [])]:
            title = Message("web.settings.ask.without", entry=entry)
            asked.append(Parameter(f"web.settings.{_WITHOUT}{entry}", "yes-no", name=title))
        may_force = _FORCE.id in self.values or (misfit and misfit.breaks_rule)
        return [*asked, _FORCE] if may_force else asked

    def finish(self, campaign: Campaign) -> list[Message]:
        file = self._chosen(campaign)
        stray = file and self._is_stray(campaign, file)
        return put_with_backups(campaign.database, file) if file and stray else []

    @property
    def _unwanted(self) -> list[str]:
        return [id.removeprefix(_WITHOUT) for id in self.values if id.startswith(_WITHOUT)]

    def _chosen(self, campaign: Campaign) -> Path | None:
        """A page names no path: only one of the files that were found."""
        name = self.values.get(_COPY.id)
        return next((file for file in copies_beside(campaign) if name in (None, file.name)), None)

    def _is_stray(self, campaign: Campaign, file: Path) -> bool:
        """One that the GM may have named on purpose is left where it is."""
        return file in copies_beside(campaign, certain=True)
