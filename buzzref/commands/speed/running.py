"""Running a job's heats from a terminal."""

from buzzref.commands.speed.speed_rig import SpeedRig
from buzzref.terminal import attended, confirm, say
from common.errors import BadInput
from controller.board.speed.jobs import Job, JobResult, Wanted
from controller.board.speed.pace import Heat


def run(job: Job, table: SpeedRig) -> JobResult:
    try:
        wanted = next(job)
        while True:
            _tell(wanted.so_far)
            try:
                if wanted.optional and not confirm("Try another setting? If so, turn the screw now."):
                    return wanted.so_far
                heat = _heat(wanted, table)
            except BadInput as spoilt:
                wanted = job.throw(spoilt)
            else:
                wanted = job.send(heat)
    except StopIteration as end:
        result: JobResult = end.value
        _tell(result)
        return result


def _heat(wanted: Wanted, table: SpeedRig) -> Heat:
    """A nudged switch should not cost the heats before it."""
    while True:
        try:
            return table.heat(wanted.level, wanted.lineup, wanted.seconds)
        except BadInput as spoilt:
            if not (attended() and confirm(f"{spoilt}\nRun this heat again?")):
                raise


def _tell(result: JobResult) -> None:
    if result.last_heat:
        say(result.last_heat)
