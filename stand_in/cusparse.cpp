// cuSPARSE's product of a matrix and a vector, which is the engine's to answer.
#include <cusparse.h>

#include "forward.h"

// It uses the macro.
#include "cusparse_exports.inc"
