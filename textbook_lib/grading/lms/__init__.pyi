from ._archive import TooLarge as TooLarge, Unreadable as Unreadable, list_folder as list_folder
from ._download import (
    Download as Download,
    Submission as Submission,
    open_download as open_download,
)
from ._gradebook import Grade as Grade, Gradebook as Gradebook, read_gradebook as read_gradebook
from ._layouts import PLAIN as PLAIN, Upload as Upload
from ._notebooks import Contents as Contents, look_inside as look_inside, path_of as path_of
from ._table import (
    Table as Table,
    cell_name as cell_name,
    csv_line as csv_line,
    read_number as read_number,
    read_table as read_table,
    write_number as write_number,
)
