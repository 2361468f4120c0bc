// cuRAND's functions, which are all the engine's to answer.
#include <curand.h>

#include "forward.h"

// It uses the macro.
#include "curand_exports.inc"
