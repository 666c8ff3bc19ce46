from ._launch import Launcher as Launcher, Plain as Plain
from ._sandbox import Sandbox as Sandbox
from ._session import (
    MAY_BE_THE_GRADERS as MAY_BE_THE_GRADERS,
    Session as Session,
    judge as judge,
    undefined as undefined,
)
