from ._judge import Hearing as Hearing, judge as judge
from ._launch import Launcher as Launcher, Plain as Plain, run_job as run_job
from ._panel import panel as panel
from ._passes import MAY_BE_THE_GRADERS as MAY_BE_THE_GRADERS, undefined as undefined
from ._sandbox import (
    NoSandbox as NoSandbox,
    Sandbox as Sandbox,
    any_sandbox as any_sandbox,
    safest as safest,
)
from ._webassembly import WebAssembly as WebAssembly
