from ._judge import Hearing as Hearing, judge as judge
from ._launch import Launcher as Launcher, Plain as Plain, run_job as run_job
from ._passes import MAY_BE_THE_GRADERS as MAY_BE_THE_GRADERS, undefined as undefined
from ._sandbox import Sandbox as Sandbox, safest as safest
