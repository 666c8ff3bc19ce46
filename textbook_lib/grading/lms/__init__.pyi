from ._archive import TooLarge as TooLarge, Unreadable as Unreadable, list_folder as list_folder
from ._download import (
    Download as Download,
    Submission as Submission,
    open_download as open_download,
)
from ._gradebook import Grade as Grade, Gradebook as Gradebook, read_gradebook as read_gradebook
from ._lists import read_roster as read_roster
from ._notebooks import Contents as Contents, look_inside as look_inside, path_of as path_of
from ._reply import reply as reply
from ._roster import (
    EMAIL as EMAIL,
    LOGIN as LOGIN,
    UNKNOWN as UNKNOWN,
    Person as Person,
    Roster as Roster,
    folded as folded,
    full_name as full_name,
    lasting_ids as lasting_ids,
    looks_like_a_group as looks_like_a_group,
    name_forms as name_forms,
    tidy as tidy,
)
from ._table import (
    Table as Table,
    cell_name as cell_name,
    csv_file as csv_file,
    csv_line as csv_line,
    read_number as read_number,
    read_table as read_table,
    write_number as write_number,
)
from ._uploads import MOODLE as MOODLE, PLAIN as PLAIN, Upload as Upload
