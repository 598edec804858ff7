"""The peaks of a profile. SciPy's own finder would cost every start a quarter of a second to import."""

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import maximum_filter1d

from vision.lens import Floats


def peaks_of(profile: Floats, least: float, apart: int) -> NDArray[np.intp]:
    """Where it reaches `least`, and is the highest within less than `apart` steps."""
    highest = profile == maximum_filter1d(profile, 2 * apart - 1)
    return np.flatnonzero(highest & (profile >= least) & (np.diff(profile, prepend=np.inf) > 0))
