"""From a sheet's cells to entries: telling what someone has typed from what an old copy still says.

A cell is new unless its row was written with that text, or a sheet has given that value before.
It replaces what its row showed. A sheet with a name of its own is one marker's, who also replaces
what they said before. Beside anything else it stands as a second opinion.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime

from msgspec.structs import replace

from ..lms import read_number, write_number
from ._entries import COMMENT, Entry, Mark, Number, Shown, ShownCell, Slot, Text, Value, slot_of
from ._grid import POLICY_TITLES, without_guard
from ._log import new_entry
from ._record import Record, rescaled
from ._scores import joined
from ._sheets import FILE_NAME, WORKBOOK_NAME, Cell, Sheet, Sheets, stop_on

_FEW = 4  # cells to name in a notice


def take_in(record: Record) -> Sheets:
    """Enter all that is new in the folder's sheets, and return them with their notices."""
    read = Sheets(record, record.limits())
    for sheet in read.sheets:
        record.save(_new_entries(record, sheet))
    for sheet in read.sheets:
        read.notices += _notices(record, sheet)
    return read


def current(record: Record, slot: Slot, out_of: float) -> str:
    """Return what a cell should show."""
    entries = record.standing(slot)
    if slot[0] == "comment":
        return joined(entries)
    numbers = dict.fromkeys(write_number(record.worth(entry, out_of)) for entry in entries)
    return " or ".join(numbers) + "?" * (len(numbers) > 1)


def says(text: str, column: str, known: str) -> bool:
    """Tell whether a cell has a known text, allowing for what spreadsheets do to it."""
    if column != COMMENT:
        first, second = read_number(text), read_number(known)
        if first is None or second is None:
            return without_guard(text) == known
        return write_number(first) == write_number(second)
    text, known = (" ".join(each.split()) for each in (without_guard(text), known))
    # A narrow code page leaves a question mark for each letter that it lacks.
    return len(text) == len(known) and all(
        a == b or (a == "?" and not b.isascii()) for a, b in zip(text, known, strict=True)
    )


def stamp_of(entry: Entry) -> str:
    return f"s{entry.id[:10]}"


def as_shown(record: Record, row: str, stamp: str) -> dict[str, ShownCell]:
    """Return a row's cells as they were when it got this stamp."""
    for entry in record.ever(("shown", row, "")):
        if isinstance(entry.value, Shown) and stamp_of(entry) == stamp.lower():
            return entry.value.cells
    return {}


def _new_entries(record: Record, sheet: Sheet) -> list[Entry]:
    edited = [cell for cell in sheet.cells if cell.text and _is_new(record, cell)]
    if not edited:
        return []
    _check_not_sorted_alone(record, sheet)
    old_copy = _is_an_old_copy(record, sheet, edited)
    first: dict[Slot, Cell] = {}
    errors = []
    for cell in edited:
        other = first.setdefault(_slot(cell), cell)
        if _value(other) != _value(cell):
            errors.append(
                f"{cell.where} ({cell.student}, {cell.column}) holds '{cell.text}', which differs "
                f"from {other.where}. Clear one of them."
            )
    stop_on(errors, record.folder)
    entries, now = [], datetime.now(UTC)  # a sheet does not tell which cell was typed first
    for slot, cell in first.items():
        replaced = _replaced(record, sheet, cell, old_copy)
        entry = new_entry(slot, sheet.name, _value(cell), replaced, typed=cell.text)
        entries.append(replace(entry, when=now))
    return entries


def _is_new(record: Record, cell: Cell) -> bool:
    shown = _shown(record, cell)
    if cell.undecided or (shown and _repeats(cell, shown)):
        return False
    return not any(
        entry.typed and entry.id not in (shown.known if shown else ()) and _gave(cell, entry)
        for entry in record.ever(_slot(cell))
    )


def _repeats(cell: Cell, shown: ShownCell) -> bool:
    number = read_number(shown.text) if shown.out_of else None
    if number is None:
        return says(cell.text, cell.column, shown.text)
    return _has_mark(cell, number, shown.out_of)


def _has_mark(cell: Cell, points: float, out_of: float) -> bool:
    readings = {rescaled(points, out_of, each) for each in (cell.out_of, cell.stated)}
    return any(says(cell.text, cell.column, str(each)) for each in readings)


def _gave(cell: Cell, entry: Entry) -> bool:
    """Tell whether an entry could have come from this cell."""
    if _insists(cell):
        return _bare(entry.typed) == _bare(cell.text)
    match entry.value:
        case Mark(points, out_of):
            return _has_mark(cell, points, out_of)
        case Number(number):
            return says(cell.text, cell.column, str(number))
        case Text(text):
            return says(cell.text, COMMENT, text)
    return False


def _replaced(record: Record, sheet: Sheet, cell: Cell, old_copy: bool) -> list[Entry]:
    shown = _shown(record, cell)
    # Anyone may save under these names, so a changed mark may be another marker's, typed in an
    # older copy. Comments are exempt: both would reach the student, the retracted one too.
    is_shared = sheet.name in (FILE_NAME, WORKBOOK_NAME) and cell.column != COMMENT

    def was_seen(entry: Entry) -> bool:
        if _insists(cell) or entry.value is None or (shown and entry.id in shown.known):
            return True
        return entry.by == sheet.name and not (is_shared or old_copy)

    return list(filter(was_seen, record.latest(_slot(cell))))


def _is_an_old_copy(record: Record, sheet: Sheet, edited: Sequence[Cell]) -> bool:
    """Tell whether the file lacks anything that was read from it before."""
    columns = {cell.column for cell in sheet.cells}
    cells, changed, rows = _by_slot(sheet), set(map(_slot, edited)), _current_rows(record)

    def has(cell: Cell, entry: Entry) -> bool:
        shown = _shown(record, cell)
        return _gave(cell, entry) or bool(shown and cell.text and entry.id in shown.known)

    return any(
        not any(has(cell, entry) for cell in cells[entry.slot])
        for entry in record.entries.values()
        if entry.by == sheet.name
        and (entry.name or COMMENT) in columns
        and (entry.row in rows or cells[entry.slot])
        and entry.slot not in changed
        and entry in record.standing(entry.slot)
    )


def _current_rows(record: Record) -> dict[str, str]:
    return {attempt.row: attempt.student for attempt in record.graded.attempts}


def _check_not_sorted_alone(record: Record, sheet: Sheet) -> None:
    """Refuse a column that has the marks that it had, but in order and so beside other names."""
    columns = defaultdict(list)
    for cell in sheet.cells:
        columns[cell.column].append(cell)
    for column, cells in columns.items():
        now = [write_number(c.number) if c.number is not None else c.text for c in cells]
        before = [current(record, _slot(cell), cell.out_of) for cell in cells]
        moved = sum(a != b for a, b in zip(now, before, strict=True))
        filled = cells[: sum(map(bool, now))]
        keys = [(cell.number or 0, cell.text.casefold() * (column == COMMENT)) for cell in filled]
        in_order = all(c.text for c in filled) and sorted(keys) in (keys, keys[::-1])
        if moved > 2 and in_order and len(set(keys)) > 1 and sorted(now) == sorted(before):
            problem = (
                f"{sheet.name}: the column {column} has the same entries as before, in order and "
                "beside other names. Was it sorted alone? Undo that, or move the file away: the "
                "marks that were read from it before are kept."
            )
            stop_on([problem], record.folder)


def _notices(record: Record, sheet: Sheet) -> list[str]:
    """Name the cells that say something else than what counts."""
    blank, outdated = [], []
    written = {COMMENT, *(item.column for item in record.graded.questions if item.written)}
    for slot, cells in _by_slot(sheet).items():
        cell = cells[-1]
        agrees = any(_is_current(record, each) for each in cells)
        if agrees or not _is_worth_naming(record, sheet, cell):
            continue
        counts = current(record, slot, cell.out_of) or "no mark"
        what = COMMENT if cell.column == COMMENT else f"{cell.column}: {counts}"
        about = f"{cell.where.split()[-1]} ({cell.student}, {what})"
        if cell.text:
            outdated.append(about)
        else:
            blank.append((cell.column in written, about))  # a forgotten override matters most
    notices = []
    if blank:
        notices.append(
            f"{sheet.name} lacks what was entered for {_few([about for _, about in sorted(blank)])}"
            ". Each is kept: an empty cell erases nothing. To take one away, type withdraw."
        )
    if outdated:
        notices.append(
            f"{sheet.name} has older entries than those that count, which are kept: "
            f"{_few(outdated)}. To go back to an older mark, add ! to it, as in 2!"
        )
    absent = _current_rows(record)
    for cell in sheet.cells:
        absent.pop(cell.row, None)
    own = {entry.row for entry in record.entries.values() if entry.by == sheet.name}
    if lost := [student for row, student in absent.items() if row in own]:
        notices.append(f"{sheet.name} has lost the rows of {_few(lost)}. Their marks are kept.")
    return notices


def _is_worth_naming(record: Record, sheet: Sheet, cell: Cell) -> bool:
    """Tell whether whoever saved a cell may believe in it, as opposed to not having heard yet."""
    standing, shown = record.standing(_slot(cell)), _shown(record, cell)
    if cell.column != COMMENT and current(record, _slot(cell), cell.out_of).endswith("?"):
        return False  # a disagreement is listed as such
    known = shown.known if shown else []
    if sheet.name != FILE_NAME:  # a marker's own sheet has never had the other markers' marks
        once_there = (e.by in (sheet.name, FILE_NAME) or e.id in known for e in standing)
        return bool(cell.text) or any(once_there)
    if shown:
        as_written = _repeats(cell, shown)
    else:  # an entry in a row that has never had a stamp was typed here, and then overruled
        as_written = not cell.text or not record.ever(("shown", cell.row, ""))
    return not as_written or any(e.by == FILE_NAME and e.id not in known for e in standing)


def _is_current(record: Record, cell: Cell) -> bool:
    text = "" if cell.withdraws else cell.text
    counts = current(record, _slot(cell), cell.out_of)
    return says(text.rstrip("! ") if _insists(cell) else text, cell.column, counts)


def _value(cell: Cell) -> Value | None:
    if cell.withdraws:
        return None
    if cell.number is None:
        return Text(without_guard(cell.text))
    return Number(cell.number) if cell.column in POLICY_TITLES else Mark(cell.number, cell.out_of)


def _insists(cell: Cell) -> bool:
    """Tell whether a cell is to replace everything: it is a withdrawal, or a number with a `!`."""
    return cell.withdraws or (cell.number is not None and cell.text.endswith("!"))


def _bare(text: str) -> str:
    return text.lower().replace(" ", "").replace(",", ".")


def _slot(cell: Cell) -> Slot:
    return slot_of(cell.row, cell.column)


def _by_slot(sheet: Sheet) -> dict[Slot, list[Cell]]:
    cells = defaultdict(list)
    for cell in sheet.cells:
        cells[_slot(cell)].append(cell)
    return cells


def _shown(record: Record, cell: Cell) -> ShownCell | None:
    return as_shown(record, cell.row, cell.stamp).get(cell.column)


def _few(names: Sequence[str]) -> str:
    more = f" and {len(names) - _FEW} more" if len(names) > _FEW else ""
    return ", ".join(names[:_FEW]) + more
