// cuDNN's functions, which are all the engine's to answer.
#include <cudnn.h>

#include "forward.h"

// It uses the macro.
#include "cudnn_exports.inc"
